"""knight spectrum and the spectral quantities, against NumPy and NetworkX."""
import itertools
import math

import networkx
import numpy
import pytest

HUGE = "1000000000x1000000000"


def knight_graph(*sides, holes=()):
    """Vertices are in row order, with the axes as in the board's name."""
    cells = [cell for cell in itertools.product(*map(range, sides)) if cell not in holes]
    leap = [0] * (len(sides) - 2) + [1, 2]
    graph = networkx.Graph()
    graph.add_nodes_from(cells)
    graph.add_edges_from((a, b) for a, b in itertools.combinations(cells, 2)
                         if sorted(abs(p - q) for p, q in zip(a, b)) == leap)
    return graph


def matrix_of(graph, kind="adjacency"):
    adjacency = networkx.to_numpy_array(graph)
    degrees = adjacency.sum(axis=1)
    laplacian = numpy.diag(degrees) - adjacency
    scale = 1 / numpy.sqrt(numpy.maximum(degrees, 1))
    return {"adjacency": adjacency, "laplacian": laplacian,
            "normalized": laplacian * numpy.outer(scale, scale)}[kind]


def repeated(rows):
    return [float(row["eigenvalue"]) for row in rows for _ in range(int(row["multiplicity"]))]


def test_the_table_has_a_row_a_value_and_a_plain_zero(knight):
    assert knight("spectrum", "--board", "3x3").out.splitlines() == [
        "eigenvalue,multiplicity", "2,1", "1.41421356237,2", "0,3", "-1.41421356237,2", "-2,1"]


@pytest.mark.parametrize("kind", ["adjacency", "laplacian", "normalized"])
@pytest.mark.parametrize("sides", [(1, 5), (2, 10), (3, 3), (4, 4), (9, 12), (13, 13), (3, 4, 4)])
def test_spectra_match_numpy(knight, sides, kind):
    arguments = ["spectrum", "--board", "x".join(map(str, sides)), "--matrix", kind]
    result = knight(*arguments)
    expected = numpy.linalg.eigvalsh(matrix_of(knight_graph(*sides), kind))[::-1]
    assert repeated(result.rows) == pytest.approx(expected, abs=1e-10)
    assert len(result.rows) == 1 + (numpy.diff(expected) < -1e-9).sum()
    assert knight(*arguments, "--method", "reference").out == result.out


def test_top_keeps_a_repeated_eigenvalue(knight):
    rows = knight("spectrum", "--board", "8x8", "--top", 3).rows
    assert [row["multiplicity"] for row in rows] == ["1", "2"]
    assert repeated(rows) == pytest.approx([6.01066058, 3.56617094, 3.56617094], abs=1e-8)


def test_top_and_bottom_are_the_ends_of_the_whole(knight):
    whole = knight("spectrum", "--board", "90x90").rows
    top = knight("spectrum", "--board", "90x90", "--top", 8).rows
    bottom = knight("spectrum", "--board", "90x90", "--bottom", 2).rows
    assert top == whole[:len(top)] and len(repeated(top[:-1])) < 8 <= len(repeated(top))
    assert bottom == whole[-2:]


def test_the_torus_formula_matches_the_blocks(knight):
    arguments = ["spectrum", "--board", "30x42", "--wrap", "torus", "--piece", "king+knight"]
    assert knight(*arguments).out == knight(*arguments, "--method", "search").out


def test_tiny_eigenvalues_counted_as_zero_are_pointed_out(knight, tmp_path):
    pattern = ["...", "#..", "...", "...", "##."]
    (tmp_path / "strip.txt").write_text("\n".join(row * 60 for row in pattern))
    result = knight("spectrum", "--board-file", "strip.txt")
    assert "2 eigenvalues that are tiny but not 0; the exact nullity is 0" in result.err
    assert knight("spectrum", "--board", "10x10").err == ""


def test_vectors_are_in_the_boards_shape(knight, tmp_path):
    (tmp_path / "board.txt").write_text("....\n.#..\n....\n")
    rows = knight("spectrum", "--board-file", "board.txt", "--vectors").rows
    assert list(rows[0]) == ["vector", "eigenvalue", "y", "x0", "x1", "x2", "x3"]
    assert [row["y"] for row in rows] == ["0", "1", "2"] * 11
    assert all((row["x1"] == "") == (row["y"] == "1") for row in rows)
    basis = numpy.array([float(row[f"x{x}"]) for row in rows for x in range(4)
                         if row[f"x{x}"]]).reshape(11, 11)
    values = [float(row["eigenvalue"]) for row in rows[::3]]
    matrix = matrix_of(knight_graph(3, 4, holes={(1, 1)}))
    assert basis @ matrix @ basis.T == pytest.approx(numpy.diag(values), abs=1e-10)
    assert basis @ basis.T == pytest.approx(numpy.eye(11), abs=1e-10)


def test_a_boxs_vectors_name_their_layers(knight):
    rows = knight("spectrum", "--board", "2x3x4", "--top", 1, "--vectors").rows
    assert [(row["z"], row["y"]) for row in rows] == list(itertools.product("01", "012"))
    assert "z" in knight("spectrum", "--board", "1x3x4", "--top", 1, "--vectors").rows[0]


def test_a_shape_and_a_one_handed_piece_match_numpy(knight):
    cells = [(x, y) for y in range(7) for x in range(y + 1)]
    graph = networkx.Graph()
    graph.add_nodes_from(cells)
    graph.add_edges_from((a, b) for a, b in itertools.permutations(cells, 2)
                         if (a[0] - b[0], a[1] - b[1]) in [(2, 1), (-1, 2)])
    rows = knight("spectrum", "--board", "7x7", "--shape", "triangle", "--piece", "turn(2,1)").rows
    assert repeated(rows) == pytest.approx(numpy.linalg.eigvalsh(matrix_of(graph))[::-1], abs=1e-10)


def test_the_polynomial_in_each_format(knight):
    arguments = ["spectrum", "--board", "3x3", "--charpoly"]
    assert knight(*arguments).out == "x^3 * (x - 2) * (x + 2) * (x^2 - 2)^2\n"
    assert knight(*arguments, "--format", "latex").out == \
        "$x^{3} (x - 2) (x + 2) (x^{2} - 2)^{2}$\n"
    assert knight(*arguments, "--format", "csv").rows[-1] == \
        {"factor": "x^2 - 2", "degree": "2", "multiplicity": "2"}


@pytest.mark.parametrize("arguments, saying", [
    ([], "board"),
    (["--board", "inf"], ""),
    (["--board", "8x8", "--top", "0"], "--top"),
    (["--board", "8x8", "--top", "1", "--bottom", "1"], "top and bottom"),
    (["--board", "8x8", "--matrix", "hessian"], "laplacian"),
    (["--board", "8x8", "--format", "bfile"], "csv"),
    (["--board", "8x8", "--charpoly", "--top", "2"], "--charpoly"),
    (["--board", "8x8", "--charpoly", "--matrix", "normalized"], "normalized"),
    (["--board", HUGE], "too large"),
    (["--board", HUGE, "--top", "1"], "too large"),
    (["--board", HUGE, "--wrap", "torus"], "too large"),
    (["--board", "1x1000000000000", "--top", "1"], "too large"),
    (["--board", "3000x3000", "--charpoly"], "too large"),
    (["--board", "1000x1000", "--vectors"], "too large"),
    (["--board", "150x150x150"], "too large"),
])
def test_refusals(knight, tmp_path, arguments, saying):
    knight.refuses("spectrum", *arguments, "--out", "out.csv", saying=saying, timeout=30)
    assert not list(tmp_path.iterdir())


def test_the_quantities_match_numpy(knight):
    graph = knight_graph(5, 6)
    adjacency, laplacian = matrix_of(graph), matrix_of(graph, "laplacian")
    values = numpy.linalg.eigvalsh(adjacency)
    expected = {
        "spectral_radius(5,6)": values[-1],
        "energy(5,6)": abs(values).sum(),
        "estrada(5,6)": numpy.exp(values).sum(),
        "algebraic_connectivity(5,6)": numpy.linalg.eigvalsh(laplacian)[1],
        "kirchhoff(5,6)": 30 * numpy.linalg.pinv(laplacian, 1e-9).trace(),
        "nullity(5,6)": 30 - numpy.linalg.matrix_rank(adjacency),
        "spanning_trees(5,6)": numpy.linalg.det(laplacian[1:, 1:]),
        "closed_walks(5,6,8)": numpy.linalg.matrix_power(adjacency, 8).trace(),
    }
    for formula, value in expected.items():
        assert float(knight("eval", formula).out) == pytest.approx(value, rel=1e-11), formula


@pytest.mark.parametrize("formula, value", [
    ("kirchhoff(3,3)", "undefined"), ("kirchhoff(1,1)", "0"), ("spanning_trees(3,3)", "0"),
    ("algebraic_connectivity(3,3)", "0"), ("algebraic_connectivity(1,1)", "undefined"),
    ("spectral_radius(1,7)", "0"), ("estrada(1,7)", "7"), ("closed_walks(4,4,0)", "16"),
    ("closed_walks(4,4,-1)", "undefined"),
])
def test_the_quantities_at_their_edges(knight, formula, value):
    assert knight("eval", formula).out == value + "\n"


def test_the_nullity_is_not_always_the_side(knight, tmp_path):
    knight("check", "nullity(n,n) = n", "--for", "n=3..12", "--counterexamples", "f.csv", code=1)
    assert len((tmp_path / "f.csv").read_text().splitlines()) == 3
    rows = knight("table", "nullity(n,n)", "--for", "n=3..12").rows
    assert [row["n"] for row in rows if row["n"] != row["nullity(n,n)"]] == ["6", "10"]


def test_the_nullity_formula_holds_to_sixty(knight):
    row, = knight("check", "nullity(n,n) = n + if(n mod 4 = 2, 2, 0)", "--for", "n=1..60").rows
    assert (row["verdict"], row["cases"]) == ("holds", "60")


def test_the_moments_of_128x128_count_closed_walks(knight):
    rows = knight("spectrum", "--board", "128x128").rows
    values = repeated(rows)
    assert len(values) == 128 * 128
    assert values.count(0) == int(knight("eval", "nullity(128,128)").out)
    for power in (2, 4, 6):
        walks = int(knight("eval", f"closed_walks(128,128,{power})").out)
        assert round(math.fsum(value ** power for value in values)) == walks


@pytest.mark.parametrize("formula, value", [
    ("sign(algebraic_connectivity(3,300000))", "1"),
    ("sign(spectral_radius(3,3001) - spectral_radius(3,3000))", "1"),
    ("floor(spectral_radius(3,3))", "2"), ("sign(energy(1,9))", "0"),
    ("ceil(spectral_radius(40,40)) with wrap = torus", "8"),
    ("floor(algebraic_connectivity(4,4)) with wrap = torus", "2"),
])
def test_signs_and_integer_parts_are_certain(knight, formula, value):
    result = knight("eval", formula)
    assert (result.out, result.err) == (value + "\n", "")


@pytest.mark.parametrize("name", ["spectral_radius", "algebraic_connectivity", "energy", "estrada",
                                  "kirchhoff"])
def test_a_printed_value_is_never_refuted(knight, name):
    printed = knight("eval", f"{name}(8,8)").out.strip()
    assert knight("check", f"{name}(n,n) = {printed}", "--for", "n=8..8", code=None).code in (0, 3)
