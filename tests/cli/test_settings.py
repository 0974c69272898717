"""Shapes, random holes, layers and the other settings, after `with` and as options."""
import shlex

import pytest


def value(knight, formula, *options):
    return knight("eval", formula, *options).out.strip()


def test_a_shape_is_the_board_that_a_file_draws(knight, tmp_path):
    (tmp_path / "stairs.txt").write_text("......\n.....#\n....##\n...###\n")
    expected = value(knight, "edges()", "--board-file", "stairs.txt")
    assert value(knight, "edges(4,6) with shape = (column + row < 6)") == expected
    assert value(knight, "edges(4,6)", "--shape", "column + row < n") == expected
    assert value(knight, "edges()", "--board", "4x6", "--shape", "column + row < m + 2") == expected
    assert (knight("degrees", "--board", "4x6", "--shape", "column + row < n").out
            == knight("degrees", "--board-file", "stairs.txt").out)


@pytest.mark.parametrize("claim, options", [
    ("squares(n,n) = n(n+1)/2 with shape = triangle", ""),
    ("squares(2n-1,2n-1) = 3n(n-1) + 1", "--shape hexagon"),
    ("squares(9,9) = 9n with shape = (column < n)", ""),
    ("squares(2n,2n) = n(2n+1)", "--shape 'column + row < n'"),
    ("squares(9,9) = 81 - n", "--holes n --seed 7"),
    ("squares(2,n) = 2n^2", "--layers n"),
    ("squares(n,n) = n with layers = n, shape = (column = layer and row = layer)", ""),
    ("(0-n)/2 + n/2 = 0", "--arithmetic c")])
def test_the_echoed_claim_means_the_same_without_the_options(knight, claim, options):
    first = knight("check", claim, "--for", "n=1..8", *shlex.split(options)).rows[0]
    assert first["cases"] == "8"
    assert knight("check", first["claim"], "--for", "n=1..8").rows[0] == first


def test_layers_make_a_box(knight):
    expected = value(knight, "box_diameter(3,4,5)")
    assert value(knight, "diameter(4,5) with layers = 3") == expected
    assert value(knight, "diameter()", "--board", "3x4x5") == expected
    assert value(knight, "diameter()", "--board", "4x5", "--layers", 3) == expected


def test_every_command_draws_the_same_holes(knight):
    options = ["--board", 6, "--holes", 5, "--seed", 3]
    cells = [row.split(",") for row in knight("degrees", *options).out.splitlines()]
    assert sum(row.count("") for row in cells) == 5
    rows = knight("table", "degree(6,6,x,y) with holes = 5, seed = 3", "--for", "y,x=0..5").rows
    assert [list(row.values())[2] for row in rows] == sum(cells, [])
    assert (value(knight, "wiener(9,9)", "--holes", 2, "--seed", "1e3")
            == value(knight, "wiener(9,9) with holes = 2, seed = 1000"))
    assert knight("degrees", *options[:-1], 4).out != knight("degrees", *options).out


def test_a_board_that_varies_is_undefined_where_it_has_no_square(knight):
    row = knight("check", "squares(n,n) = n^2 - 5 with holes = 5", "--for", "n=1..6").rows[0]
    assert (row["cases"], row["undefined"]) == ("4", "2")


@pytest.mark.parametrize("setting", [
    "shape = triangle", "holes = 1", "layers = 2", "shape = (column < n - 1)", "holes = n"])
def test_no_model_of_the_plain_board_is_used(knight, setting):
    claim = f"edges(n,n) = 4(n-1)(n-2) for n >= 3 with {setting}"
    assert knight("prove", claim, code=None).code in (1, 3)
    assert knight("check", claim, "--for", "n=30", code=1)


@pytest.mark.parametrize("line, cause", [
    ("eval 'edges(4,4) with shape = (row > 9)'", "no squares"),
    ("eval 'squares(4,4) with holes = 17'", "17 holes"),
    ("check 'edges(3,3) > 0 with holes = 10, seed = s' --for s=1..9", "10 holes"),
    ("eval 'edges(4,4) with holes = -1'", "holes cannot be"),
    ("eval 'edges(4,4) with holes = 1/2'", "holes cannot be"),
    ("eval 'edges(4,4) with shape = circle'", "not a shape"),
    ("eval 'edges(4,4) with shape = hexagon'", "odd sides"),
    ("eval 'edges(4,4) with shape = (row < ball(1))'", "cannot call"),
    ("eval 'edges(4,4) with piece = step(0,0)'", "0,0"),
    ("eval 'edges(4,4) with up_to = symmetry'", "not counted up to"),
    ("eval 'edges(4,4)' --up-to shifts", "symmetry"),
    ("eval 'edges(4,4) with layers = 2, wrap = torus'", "wrap"),
    ("eval 'ball(2) with piece = nightrider'", "infinite board"),
    ("eval 'ball(2) with holes = 2'", "no holes"),
    ("eval 'box_edges(2,3,3) with shape = triangle'", "no shape"),
    ("eval 'wiener(60000,60000) with shape = triangle'", "too large"),
    ("eval 'labellings(30,30,4, near(own) = 1)' --method reference",
     "labellings(30,30,4,RULE) is too large"),
    ("degrees --board 4 --shape 'row > k'", "variable"),
    ("degrees --board 4 --shape 'row > n'", "no squares"),
    ("degrees --board 4 --holes 17", "17 holes")])
def test_bad_settings_get_one_line(knight, line, cause):
    knight.refuses(*shlex.split(line), saying=cause)


def test_a_count_starts_at_zero_in_a_proof(knight):
    assert knight("prove", "ball(k) >= 1").rows[0]["claim"] == "ball(k) >= 1 for k >= 0"
    assert "k >= 0" not in knight("prove", "ball(k) >= 1 for k >= 3").rows[0]["claim"]
