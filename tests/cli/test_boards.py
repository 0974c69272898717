"""Shapes, random holes, boxes and the new pieces as users type them, beside NetworkX."""
import itertools
import re

import networkx as nx
import pytest


def hexagon_graph(radius):
    """In cube coordinates, which the program does not use."""
    cells = [c for c in itertools.product(range(-radius, radius + 1), repeat=3) if sum(c) == 0]
    return graph_of(cells, lambda gap: sorted(gap) == [1, 2, 3])


def graph_of(cells, is_move):
    graph = nx.empty_graph(list(cells))
    graph.add_edges_from((a, b) for a, b in itertools.combinations(graph, 2)
                         if is_move([abs(p - q) for p, q in zip(a, b)]))
    return graph


def cells(*sides):
    return itertools.product(*map(range, sides))


def is_knight_move(gap):
    return sorted(gap)[-2:] == [1, 2] and sum(gap) == 3


@pytest.mark.parametrize("options, graph", [
    ("--board 7x7 --shape hexagon --piece hex_knight", hexagon_graph(3)),
    ("--board 3x3x4", graph_of(cells(3, 3, 4), is_knight_move)),
    ("--board 3x4 --layers 3 --piece rook", graph_of(cells(3, 3, 4), lambda g: g.count(0) == 2)),
    ("--board 4x5 --piece queen", graph_of(cells(4, 5), lambda g: 0 in g or g[0] == g[1])),
    ("--board 7x7 --shape triangle",
     graph_of((c for c in cells(7, 7) if c[0] <= c[1]), is_knight_move))])
def test_quantities_agree_with_networkx(knight, options, graph):
    expected = {"squares()": len(graph), "edges()": graph.number_of_edges(),
                "components()": nx.number_connected_components(graph),
                "cycles(3)": sum(nx.triangles(graph).values()) // 3,
                "matching_number()": len(nx.max_weight_matching(graph)),
                "edge_connectivity()": nx.edge_connectivity(graph)}
    if nx.is_connected(graph):
        expected |= {"wiener()": int(nx.wiener_index(graph)), "radius()": nx.radius(graph)}
    for formula, value in expected.items():
        assert knight("eval", formula, *options.split()).out == f"{value}\n", formula


def test_the_generator_in_the_manual_draws_the_holes(knight, root):
    names = {}
    exec(re.search(r"```python\n(.*?)```", (root / "docs/boards.md").read_text(), re.S)[1], names)
    squares = [(x, y) for y in range(7) for x in range(7) if x <= y]
    for count, seed in [(1, 0), (5, 1), (27, 2), (9, 2**63 - 1)]:
        drawn = {squares[index] for index in names["random_holes"](len(squares), count, seed)}
        rows = knight("degrees", "--board", "7x7", "--shape", "triangle", "--holes", count,
                      "--seed", seed).out.splitlines()
        assert {(x, y) for x, y in squares if rows[y].split(",")[x] == ""} == drawn


def test_a_hole_stops_a_rider_only_where_it_lands(knight, tmp_path):
    (tmp_path / "row.txt").write_text(".#...\n")
    for piece, degrees in [("rook", "0,,2,2,2"), ("rider(0,2)", "2,,2,0,2")]:
        assert knight("degrees", "--board-file", "row.txt", "--piece", piece).out == degrees + "\n"
    assert knight("distance", "4,0", "--board-file", "row.txt", "--piece", "rook").out == (
        "unreachable\n")


def test_paths_keep_to_a_shape_of_the_infinite_board(knight):
    rows = knight("distance", "1,1", "--shape", "row >= 0 and column >= 0", "--path").rows
    path = [(int(row["x"]), int(row["y"])) for row in rows]
    assert (path[0], path[-1], len(path)) == ((0, 0), (1, 1), 5)
    assert min(map(min, path)) == 0
    assert all(is_knight_move([abs(a[0] - b[0]), abs(a[1] - b[1])]) for a, b in zip(path, path[1:]))
    # Where the shape is a wedge, the finite board holds every shortest path.
    wedge = "with shape = (0 <= row <= column)"
    for name in ["distance", "shortest_paths"]:
        knight("check", f"{name}(x,y) = {name}(40,40,x,y) for 0 <= y <= x <= 12 {wedge}")
    assert knight("eval", f"distance(1000,0) {wedge}").out == "500\n"


@pytest.mark.parametrize("arguments, saying", [
    (["eval", "edges(8,8) with shape = (row > 9)"], "no squares"),
    (["eval", "edges(8,8) with shape = hexagon"], "odd"),
    (["eval", "edges(8,8) with holes = 65, seed = 1"], "0 to 63"),
    (["eval", "edges(8,8) with piece = step(0,0)"], "0,0"),
    (["eval", "ball(2) with piece = nightrider"], "infinite board"),
    (["distance", "1,0", "--piece", "queen"], "infinite board"),
    (["distance", "1,-1", "--shape", "row >= 0"], "outside the shape"),
    (["distance", "1,0", "--holes", "3"], "finite board"),
    (["distances", "--board", "3x3x3", "--piece", "turn(2,1)"], "symmetries"),
    (["distances", "--board", "3x3x3", "--wrap", "torus"], "box")])
def test_bad_boards_and_pieces_get_one_line(knight, arguments, saying):
    knight.refuses(*arguments, saying=saying)
