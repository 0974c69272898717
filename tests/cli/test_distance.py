"""knight distance and knight distances."""
import collections
import csv
import io
import resource

import networkx
import pytest

MOST = 2**63 - 1
LEAST = -2**63


def matrix(result):
    return [[int(cell) if cell else None for cell in row]
            for row in csv.reader(io.StringIO(result.out))]


def knight_graph(squares):
    graph = networkx.empty_graph(squares)
    graph.add_edges_from((p, q) for p in squares for q in squares
                         if abs((p[0] - q[0]) * (p[1] - q[1])) == 2)
    return graph


@pytest.mark.parametrize("method", ["auto", "search", "reference"])
@pytest.mark.parametrize("arguments, answer", [
    ("3,2", "3"),
    ("-1,-1", "2"),
    ("-4,3 --from -5,3", "3"),
    ("0,0", "0"),
    ("b2 --from a1 --board 8x8", "4"),
    ("1,1 --board quadrant", "4"),
    ("1,1 --board 3x3", "unreachable"),
    ("1,0 --piece camel", "unreachable"),
    ("1,0 --piece zebra", "5"),
    ("7,2 --board 3x8 --wrap cylinder", "1"),
    ("1,1 --board 8x8 --wrap torus", "2"),
    ("0,1,2 --board 3x3x3", "1"),
    ("1,1,1 --board 3x3x3", "unreachable"),
])
def test_every_method_gives_the_distance(knight, arguments, answer, method):
    assert knight("distance", *arguments.split(), "--method", method).out == answer + "\n"


def test_distances_may_pass_64_bits(knight):
    ends = [f"{MOST},{MOST}", "--from", f"{LEAST},{LEAST}"]
    assert int(knight("distance", *ends).out) == (2**64 - 1) // 3 * 2
    assert int(knight("distance", *ends, "--piece", "wazir").out) == 2**65 - 2
    assert int(knight("distance", *ends, "--piece", "zebra").out) == (2**64 - 1) // 5 * 2


def test_a_very_long_leaper_is_answered(knight):
    a, b, count = 617_281, 1_000_000, 10**12
    square = f"{(a + b) * count},{(a + b) * count}"
    assert int(knight("distance", square, "--piece", f"{a},{b}").out) == 2 * count


def test_a_path_is_made_of_moves(knight):
    rows = knight("distance", "h8", "--board", "8x8", "--path").rows
    path = [(int(row["x"]), int(row["y"])) for row in rows]
    assert [row["step"] for row in rows] == list("0123456")
    assert (path[0], path[-1]) == ((0, 0), (7, 7))
    assert networkx.is_path(knight_graph([(x, y) for x in range(8) for y in range(8)]), path)
    assert knight("distance", "1,1", "--board", "3x3", "--path").out == "unreachable\n"
    assert knight("distance", "0,1,2", "--board", "3x3x3", "--path").out == (
        "step,x,y,z\n0,0,0,0\n1,0,1,2\n")


@pytest.mark.parametrize("method", ["auto", "reference"])
def test_a_board_with_holes_agrees_with_networkx(knight, tmp_path, method):
    drawing = ["#......", "...#...", ".......", ".....#.", "......."]
    (tmp_path / "board.txt").write_text("\n".join(drawing) + "\n")
    graph = knight_graph([(x, y) for y in range(5) for x in range(7) if drawing[y][x] == "."])

    def run(*arguments):
        return knight("distances", "--board-file", "board.txt", "--method", method, *arguments)

    def shaped(values):
        return [[values.get((x, y)) for x in range(7)] for y in range(5)]

    lengths = dict(networkx.all_pairs_shortest_path_length(graph))
    assert matrix(run("--from", "2,1")) == shaped(lengths[2, 1])
    assert matrix(run("--eccentricities")) == shaped(networkx.eccentricity(graph))
    pairs = collections.Counter(lengths[p][q] for p in graph for q in graph if p < q)
    assert {int(row["distance"]): int(row["pairs"]) for row in run("--histogram").rows} == pairs
    assert {int(row["distance"]): int(row["squares"])
            for row in run("--histogram", "--from", "2,1").rows} == (
        collections.Counter(lengths[2, 1].values()))
    summary, = run("--summary").rows
    assert [int(summary[name]) for name in ["diameter", "radius", "wiener"]] == [
        networkx.diameter(graph), networkx.radius(graph), networkx.wiener_index(graph)]
    knight.refuses("distances", "--board-file", "board.txt", saying="--from")


def test_what_cannot_be_reached_is_an_empty_cell(knight):
    assert knight("distances", "--board", "3x3").out == "0,3,2\n3,,1\n2,1,4\n"
    assert knight("distances", "--board", "3x3", "--histogram").out.endswith("4,4\n,8\n")
    assert knight("distances", "--board", "3x3", "--summary").out.endswith("\n,,,,8\n")
    result = knight("distances", "--board", "3x3", "--eccentricities")
    assert result.out == ",,\n" * 3 and "disconnected" in result.err


def test_a_box_lists_its_layers_in_turn(knight, published):
    rows = matrix(knight("distances", "--board", "3x4x5", "--from", "0,0,2"))
    assert (len(rows), len(rows[0]), rows[8][0], rows[0][1]) == (12, 5, 0, 1)
    offset, terms = published["A359740"]
    summary, = knight("distances", "--board", "5x5x5", "--summary").rows
    assert int(summary["diameter"]) == terms[5 - offset]


@pytest.mark.parametrize("formula, answer", [
    ("sphere(5)", "120"),
    ("diameter(3,3)", "undefined"),
    ("wiener(60,60)", "100743112"),
    ("mean_distance(4,4)", "12/5"),
])
def test_quantities_work_in_formulas(knight, formula, answer):
    assert knight("eval", formula, "--method", "search").out == answer + "\n"


@pytest.mark.parametrize("arguments, saying", [
    ("distance", "square is missing"),
    ("distance 8,0 --board 8x8", "8,0"),
    ("distance -1,0 --board quadrant", "quadrant"),
    ("distance 1,1 --wrap torus", "finite board"),
    ("distance 1,1 --format xml", "--format"),
    (f"distance {MOST + 1},0", ""),
    (f"distance {MOST},0 --path", "too large"),
    (f"distance {MOST},0 --method search", "nearer"),
    (f"distance {MOST},0 --piece knight+100,101", "cone table"),
    ("distance 5,5 --board 1000000000x1000000000 --method search", "too large"),
    ("distances --board inf", "finite board"),
    ("distances --board 8x8 --from 9,9", "9,9"),
    ("distances --board 8x8 --summary --from 0,0", "--from"),
    ("distances --board 8x8 --summary --histogram", "only one"),
    ("distances --board 1000000000x1000000000 --out d.csv", "too large"),
    ("distances --board 1000000000x1000000000 --summary", "too large"),
    ("distances --board 2000x2000x2000 --summary", "too large"),
])
def test_bad_input_is_refused(knight, tmp_path, arguments, saying):
    knight.refuses(*arguments.split(), saying=saying)
    assert not list(tmp_path.iterdir())


@pytest.mark.resources
def test_a_search_of_400_million_squares_fits_in_a_gigabyte(knight):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))

    result = knight("distance", "19999,19999", "--board", "20000x20000", "--method", "search",
                    preexec_fn=limit)
    assert result.out == "13334\n"


def test_a_hole_at_the_default_start_asks_for_another_start(knight, tmp_path):
    (tmp_path / "board.txt").write_text("#..\n...\n...\n")
    knight.refuses("distance", "2,1", "--board-file", "board.txt", saying="--from")
