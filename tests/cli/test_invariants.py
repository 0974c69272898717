"""The counts and the catalogue as the program gives them, beside NetworkX and igraph."""
import itertools
import math

import igraph
import networkx as nx
import numpy
import pytest
from peer_graphs import Case

CASES = [Case((1, 1)), Case((1, 5)), Case((2, 7)), Case((3, 3)), Case((3, 4)), Case((3, 7)),
         Case((4, 4)), Case((5, 5)), Case((4, 4), wrap="torus"), Case((5, 5), wrap="torus"),
         Case((4, 5), wrap="cylinder"), Case((4, 5), "camel"), Case((4, 5), "zebra", "torus"),
         Case((3, 4), "king"), Case((4, 4), "king+knight"),
         Case((5, 5), holes=((1, 2), (2, 2), (4, 4))),
         Case((4, 5), "king", "cylinder", holes=((0, 1), (1, 1), (2, 1), (3, 1)))]


def domination_number(graph):
    covers = [sum(1 << other for other in [vertex, *graph[vertex]]) for vertex in graph]
    unions, pieces = {0}, 0
    while (1 << len(graph)) - 1 not in unions:
        unions = {union | cover for union in unions for cover in covers
                  if cover & ~union & (union + 1)}
        pieces += 1
    return pieces


def peer_values(graph):
    other = igraph.Graph(len(graph), list(graph.edges()))
    sets = [(), *other.independent_vertex_sets()]
    girth = other.girth()
    return {
        "squares()": len(graph),
        "edges()": graph.size(),
        "components()": nx.number_connected_components(graph),
        "degree(0,0)": graph.degree(0),
        "degree_count(2)": sum(degree == 2 for _, degree in graph.degree()),
        "paths(4)": other.count_subisomorphisms_vf2(igraph.Graph.Ring(4, circular=False)),
        "cycles(4)": other.count_subisomorphisms_vf2(igraph.Graph.Ring(4)) // 8,
        "cycles(5)": other.count_subisomorphisms_vf2(igraph.Graph.Ring(5)) // 10,
        "girth()": int(girth) if 0 < girth < math.inf else "",
        "bipartite()": int(nx.is_bipartite(graph)),
        "planar()": int(nx.check_planarity(graph)[0]),
        "matching_number()": len(nx.max_weight_matching(graph, maxcardinality=True)),
        "independence_number()": max(map(len, sets)),
        "edge_connectivity()": nx.edge_connectivity(graph) if len(graph) > 1 else 0,
        "bridges()": len(list(nx.bridges(graph))),
        "cut_squares()": len(list(nx.articulation_points(graph))),
        "placements(3)": sum(len(members) == 3 for members in sets),
        "placements(7)": sum(len(members) == 7 for members in sets),
        "independent_sets()": len(sets),
        "domination_number()": domination_number(graph),
    }


@pytest.mark.parametrize("case", CASES, ids=str)
def test_every_method_agrees_with_the_peers(knight, tmp_path, case):
    expected = {formula: str(value) for formula, value in peer_values(case.graph()).items()}
    for method in ("auto", "search", "reference"):
        (row,) = knight("table", *expected, "--for", "t=0..0", *case.options(tmp_path),
                        "--method", method).rows
        assert dict(zip(expected, list(row.values())[1:])) == expected


def test_planar_boards(knight):
    rows = knight("table", "planar(m,n)", "--for", "m=1..6", "--for", "n=1..12").rows
    for m, n, planar in (map(int, row.values()) for row in rows):
        assert planar == nx.check_planarity(Case((m, n)).graph())[0], (m, n)
    assert len(rows) == 72


@pytest.mark.parametrize("piece", ["knight", "king"])
def test_boxes(knight, piece):
    rows = knight("table", "box_edges(l,m,n)", "box_diameter(l,m,n)", "--for", "l=1..3",
                  "--for", "m=2..4", "--for", "n=3..5", "--piece", piece).rows
    expected = []
    for sides in itertools.product(range(1, 4), range(2, 5), range(3, 6)):
        graph = Case(sides, piece).graph()
        diameter = nx.diameter(graph) if nx.is_connected(graph) else ""
        expected.append([*sides, graph.size(), diameter])
    assert [list(row.values()) for row in rows] == [list(map(str, row)) for row in expected]


def test_the_matrices_of_a_box_list_its_layers(knight):
    graph = Case((3, 4, 5)).graph()

    def entries(*arguments):
        lines = knight(*arguments, "--board", "3x4x5").out.split()
        assert len(lines) == 12
        return [int(entry) for line in lines for entry in line.split(",")]

    assert entries("degrees") == [graph.degree(vertex) for vertex in range(60)]
    lengths = nx.shortest_path_length(graph, (2 * 4 + 3) * 5 + 1)
    assert entries("distances", "--from", "1,3,2") == [lengths[vertex] for vertex in range(60)]
    result = knight("distance", "4,0,1", "--from", "(1, 3, 2)", "--board", "3x4x5")
    assert int(result.out) == lengths[24]
    top = knight("spectrum", "--board", "3x4x5").rows[0]["eigenvalue"]
    expected = numpy.linalg.eigvalsh(nx.to_numpy_array(graph))[-1]
    assert float(top) == pytest.approx(expected, abs=1e-9)
    knight.refuses("distance", "0,4,0", "--board", "3x4x5", saying="outside the box")
    knight.refuses("distance", "0,1,z", "--board", "3x4x5", saying="x,y,z")


@pytest.mark.parametrize("arguments, saying", [
    (["independent_sets(40,40)"], "too large"),
    (["independent_sets(10^9,10^9)"], "50000 squares"),
    (["independent_sets(12,12)", "--method", "reference"], "steps"),
    (["placements(100,100,14)"], "too large"),
    (["placements(10^9,10^9,10^15)"], "13 pieces"),
    (["independence_number(21,21)", "--wrap", "torus"], "too large"),
    (["independence_number(2001,2001)", "--piece", "king"], "50000 squares"),
    (["matching_number(2001,2001)", "--wrap", "torus"], "50000 squares"),
    (["domination_number(10^9,10^9)"], "50000 squares"),
    (["paths(100,100,300)"], "256 squares"),
    (["cycles(100,100,80)"], "steps"),
    (["components(10^9,10^9)", "--method", "search"], "memory"),
    (["girth(10^9,10^9)"], "memory"),
    (["edge_connectivity(2^63-1,2^63-1)"], "memory"),
    (["box_edges(10^6,10^6,10^6)", "--method", "reference"], "memory"),
    (["box_diameter(4,4,4)", "--wrap", "torus"], "wrap"),
])
def test_work_past_a_limit_is_refused(knight, arguments, saying):
    knight.refuses("eval", *arguments, saying=saying, timeout=20)
