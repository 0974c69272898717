"""Walk counts and the random knight, against published values and plain linear algebra."""
import itertools
from fractions import Fraction

import networkx
import numpy
import pytest


def knight_graph(rows, columns):
    """Its vertices are (x, y), in row order."""
    cells = [(x, y) for y in range(rows) for x in range(columns)]
    graph = networkx.Graph()
    graph.add_nodes_from(cells)
    graph.add_edges_from((a, b) for a, b in itertools.combinations(cells, 2)
                         if abs((a[0] - b[0]) * (a[1] - b[1])) == 2)
    return graph


def hitting_times(graph, goal):
    """Solves h(v) = 1 + the mean of h over v's neighbours, by elimination in fractions."""
    cells = [cell for cell in graph if cell != goal]
    rows = [[Fraction(graph.degree(a) if a == b else -graph.has_edge(a, b)) for b in cells]
            + [Fraction(graph.degree(a))] for a in cells]
    for place in range(len(cells)):
        pivot = [entry / rows[place][place] for entry in rows[place]]
        rows = [[a - row[place] * b for a, b in zip(row, pivot)] if row[place] else row
                for row in rows]
        rows[place] = pivot
    return {cell: row[-1] for cell, row in zip(cells, rows)}


def value(knight, formula):
    return Fraction(knight("eval", formula).out)


def test_the_time_to_cross_the_chessboard(knight):
    expected = hitting_times(knight_graph(8, 8), (7, 7))[0, 0]
    assert value(knight, "hitting_time(8,8,0,0,7,7)") == expected


def test_resistance_and_kemeny_match_numpy(knight):
    graph = knight_graph(5, 7)
    adjacency = networkx.to_numpy_array(graph)
    degrees = adjacency.sum(axis=1)
    inverse = numpy.linalg.pinv(numpy.diag(degrees) - adjacency, 1e-9)
    assert float(value(knight, "resistance(5,7,0,0,6,1)")) == pytest.approx(
        inverse[0, 0] + inverse[13, 13] - 2 * inverse[0, 13], rel=1e-11)
    chain = numpy.sort(numpy.linalg.eigvals(adjacency / degrees[:, None]).real)
    assert float(value(knight, "kemeny(5,7)")) == pytest.approx(
        (1 / (1 - chain[:-1])).sum(), rel=1e-11)


@pytest.mark.parametrize("formula, terms", [
    ("walks_from(8,8,k,0,0)", [1, 2, 12, 64, 404, 2352, 14396, 85608, 517796]),  # OEIS A025599
    ("walks_between(8,8,2k,0,0,0,0)", [1, 2, 16, 264, 6828, 218192, 7555444]),  # A025600
    ("walks_between(8,8,2k,0,0,7,7)", [0, 0, 0, 108, 5124, 198364, 7316404]),  # A025601
    ("walks_between(2k,0,0)", [1, 8, 168, 5840, 261800, 13180608, 702273264]),  # A254129
    ("walks_from(k)", [1, 8, 64, 512]),
])
@pytest.mark.parametrize("method", ["search", "reference"])
def test_published_counts(knight, formula, terms, method):
    rows = knight("table", formula, "--for", f"k=0..{len(terms) - 1}", "--method", method).rows
    assert [int(list(row.values())[1]) for row in rows] == terms


def test_the_ten_digits_of_a_keypad(knight, tmp_path):
    (tmp_path / "keypad.txt").write_text("...\n...\n...\n#.#\n")
    keys = knight_graph(4, 3)
    keys.remove_nodes_from([(0, 3), (2, 3)])
    matrix = networkx.to_numpy_array(keys, dtype=int)
    cube = numpy.linalg.matrix_power(matrix, 3)
    board = ("--board-file", "keypad.txt")
    assert int(knight("eval", "walks(3)", *board).out) == cube.sum() == 104
    assert int(knight("eval", "walks_from(6,0,0)", *board).out) == (cube @ cube)[0].sum() == 136


@pytest.mark.parametrize("formula, expected", [
    ("hitting_time(8,8,0,0,0,0)", "168"), ("walks_from(4,4,3,0,0)/8^3", "5/128"),
    ("hitting_time(3,3,1,1,1,1)", "undefined"), ("hitting_time(3,3,0,0,1,1)", "undefined"),
    ("hitting_time(3,3,0,0,2,2)", "16"), ("resistance(3,3,0,0,2,2)", "2"),
    ("resistance(3,3,1,1,1,1)", "0"), ("resistance(8,8,0,0,8,0)", "undefined"),
    ("kemeny(3,3)", "undefined"), ("kemeny(1,1)", "0"), ("kemeny(1,2) with piece = wazir", "1/2"),
    ("walks(4,4,0)", "16"), ("walks(4,4,-1)", "undefined"), ("walks(2,3,10^18)", "4"),
    ("walks_from(10^9,10^9,5,500,500)", "32768"), ("walks_between(3,10^18,0)", "0"),
    ("walks_from(2) with shape = (row >= 0 and column >= 0)", "12"),
    ("walks_between(2,0,-2) with shape = (row >= 0)", "undefined"),
])
def test_values_and_their_edges(knight, formula, expected):
    assert knight("eval", formula).out == expected + "\n"


@pytest.mark.parametrize("formula", [
    "walks(8,8,10^15)", "walks_between(10^6,0,0)", "kemeny(5000,5000)",
    "hitting_time(10^5,10^5,0,0,1,1)", "walks_from(3) with piece = nightrider"])
def test_refusals(knight, formula):
    knight.refuses("eval", formula, timeout=20)
