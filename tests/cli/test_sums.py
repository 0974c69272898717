"""Sums over the graph, through the program, against NetworkX."""
import itertools
import math
from fractions import Fraction

import networkx as nx
import pytest

from peer_graphs import Case

CASES = [Case((8, 8)), Case((4, 4)), Case((3, 7)), Case((5, 6), wrap="torus"),
         Case((6, 6), holes=((0, 0), (2, 3))), Case((5, 4), piece="king")]


def indices(graph):
    degree = graph.degree
    distance = dict(nx.all_pairs_shortest_path_length(graph))
    pairs = [(u, v, distance[u][v]) for u, v in itertools.combinations(graph, 2)]

    def nearer(u, v):
        return sum(distance[w][u] < distance[w][v] for w in graph)

    return {"zagreb1": sum(degree[v] ** 2 for v in graph),
            "zagreb2": sum(degree[u] * degree[v] for u, v in graph.edges),
            "harary": sum(Fraction(1, d) for _, _, d in pairs),
            "hyper_wiener": sum(d + d * d for _, _, d in pairs) // 2,
            "gutman": sum(degree[u] * degree[v] * d for u, v, d in pairs),
            "szeged": sum(nearer(u, v) * nearer(v, u) for u, v in graph.edges)}


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_indices_are_those_of_networkx(knight, case):
    graph = case.graph()
    options = case.options(knight.folder)
    for name, value in indices(graph).items():
        assert Fraction(knight("eval", f"{name}()", *options).out.strip()) == value, name
    randic = sum((graph.degree[u] * graph.degree[v]) ** -0.5 for u, v in graph.edges)
    assert math.isclose(float(knight("eval", "randic()", *options).out), randic, rel_tol=1e-11)


def test_a_new_index_is_tabulated_guessed_and_proved(knight):
    let = ["--let", "sigma(n) = sum((degree(n,n,u) - degree(n,n,v))^2, (u,v) in edges(n,n))"]
    values = {}
    for n in range(1, 15):
        graph = Case((n, n)).graph()
        values[n] = sum((graph.degree[u] - graph.degree[v]) ** 2 for u, v in graph.edges)
    rows = knight("table", "sigma(n)", "--for", "n=1..14", *let).rows
    assert {int(row["n"]): int(list(row.values())[1]) for row in rows} == values
    lines = knight("guess", "sigma(n)", *let).out.splitlines()
    claim = next(line for line in lines if line.startswith("sigma"))
    formula = claim.split(" = ")[1].split(" for ")[0]
    assert [eval(formula, {"n": n}) for n in (12, 13, 14)] == [values[n] for n in (12, 13, 14)]
    assert knight("prove", claim, *let).rows[0]["verdict"] == "proved"


def test_a_sum_follows_a_swept_piece(knight):
    knight("check", "sum(degree(m,n,v), v in squares(m,n)) = 2*count(1, (u,v) in edges(m,n)) "
           "with piece = 1,b", "--for", "m,n=1..7", "--for", "b=1..3")


def test_a_disconnected_board_has_no_index_of_distances(knight):
    for name in ("harary", "hyper_wiener", "gutman", "szeged"):
        assert knight("eval", f"{name}(3,3)").out == "undefined\n"


@pytest.mark.parametrize("formula, saying", [
    ("sum(v, v in squares(8,8))", "v.x or v.y"), ("sum(1, e in edges(8,8))", "two squares"),
    ("sum(1, v in squares())", "board"), ("sum(v.x*v.y, v in squares(10^6,10^6))", "limit")])
def test_a_bad_sum_is_refused(knight, formula, saying):
    knight.refuses("eval", formula, saying=saying, timeout=20)
