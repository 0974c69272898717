"""`knight draw`. What the pictures show is tested in tests/picture/."""
import itertools
import math
import re
import shlex
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

KINDS = ["--board 5x5", "components --board 2x10", "cycles --board 5x5", "degrees --board 8x8",
         "distances --board 8x8 --from e4", "distances --board inf --radius 5 --piece camel",
         "eccentricities --board 8x8", "eigenvector --board 6x6 --matrix laplacian --index -2",
         "spectrum --board 8x8", "tour --board 5x5 --open --to 4,4",
         "walk --cutoff 2",
         "counterexamples 'distance(x,y) < 5' --for x,y=-9..9",
         "optimum 'domination_number(6,6)'", "optimum 'chromatic_number(4,4) with piece = king'",
         "degrees --board 7x7 --shape hexagon --piece hex_knight", "--board 2x3x4",
         "cycles --board 5x5 --shape hexagon --piece hex_knight --length 3",
         "--board 5x5 --piece nightrider --wrap torus --holes 2 --seed 1",
         "distances --board inf --radius 4 --shape 'row >= 0' --piece 'turn(2,1)'"]


@pytest.mark.parametrize("arguments", KINDS)
def test_every_kind_is_a_repeatable_svg(knight, tmp_path, arguments):
    knight("draw", *shlex.split(arguments), "--out", "a.svg")
    assert ElementTree.parse(tmp_path / "a.svg").getroot().get("width") == "480pt"
    assert knight("draw", *shlex.split(arguments)).out == (tmp_path / "a.svg").read_text()


def test_the_extension_chooses_the_format(knight, tmp_path):
    for name, start in [("k.PNG", b"\x89PNG"), ("k.pdf", b"%PDF")]:
        knight("draw", "--board", "5x5", "--out", name)
        assert (tmp_path / name).read_bytes().startswith(start)
    assert re.findall(rb"CreationDate \(D:(\d{4})", (tmp_path / "k.pdf").read_bytes()) in (
        [], [b"1970"])


def shapes_of(tikz):
    """The centres of the discs, and the pairs of their numbers that a line joins."""
    spot = r"\((-?[\d.]+),(-?[\d.]+)\)"
    centres = [(float(x), float(y)) for x, y in re.findall(spot + " circle", tikz)]
    lines = [(tuple(map(float, line[:2])), tuple(map(float, line[2:])))
             for line in re.findall(f"{spot} -- {spot}", tikz)]
    return centres, {tuple(sorted(map(centres.index, line))) for line in lines
                     if set(line) <= set(centres)}


def test_on_hexagons_every_move_of_the_hexagonal_knight_is_as_long(knight):
    picture = knight("draw", "--board", "7x7", "--shape", "hexagon", "--piece", "hex_knight",
                     "--format", "tikz").out
    centres, edges = shapes_of(picture)
    assert len(centres) == picture.count("cycle;") == 37
    lengths = {pair: math.dist(*(centres[i] for i in pair))
               for pair in itertools.combinations(range(37), 2)}
    side = min(lengths.values())
    assert edges == {pair for pair, length in lengths.items()
                     if length / side == pytest.approx(math.sqrt(7), abs=0.01)}


def test_a_riders_edges_stop_at_a_hole(knight, tmp_path):
    (tmp_path / "b.txt").write_text("...#..\n")
    picture = knight("draw", "--board-file", "b.txt", "--piece", "rook", "--format", "tikz").out
    assert shapes_of(picture)[1] == {(0, 1), (0, 2), (1, 2), (3, 4)}


def test_the_plane_is_not_mirrored_for_a_one_handed_knight(knight):
    picture = knight("draw", "distances", "--board", "inf", "--radius", 2, "--piece", "turn(2,1)",
                     "--title", "", "--format", "tikz").out
    # The cells' numbers are the large text; y is drawn upwards.
    cells = re.findall(r"scale=1\.\d+, font=.* at \((.*),(.*)\) \{(\d+)\}", picture)
    (x0, y0), = [(float(x), float(y)) for x, y, moves in cells if moves == "0"]
    ones = [(float(x) - x0, y0 - float(y)) for x, y, moves in cells if moves == "1"]
    unit = max(ones)[0] / 2
    assert {(x / unit, y / unit) for x, y in ones} == {(2, 1), (-1, 2), (-2, -1), (1, -2)}


@pytest.mark.parametrize("formula, size, holds", [
    ("domination_number(6,6)", 8, lambda own, near: own or near),
    ("total_domination_number(6,6)", 8, lambda own, near: near),
    ("independence_number(6,6)", 18, lambda own, near: not (own and near)),
    ("least_total(6,6,2, own = 1 or near(1) >= 1)", 8, lambda own, near: own or near)])
def test_the_witness_of_an_optimum_obeys_its_rule(knight, formula, size, holds):
    squares = shapes_of(knight("draw", "--board", "6x6", "--title", "", "--format", "tikz").out)[0]
    discs = shapes_of(knight("draw", "optimum", formula, "--title", "", "--format", "tikz").out)[0]
    chosen = {divmod(squares.index(disc), 6) for disc in discs}
    assert len(chosen) == size
    for y, x in itertools.product(range(6), repeat=2):
        assert holds((y, x) in chosen, sum(abs((y - v) * (x - u)) == 2 for v, u in chosen))


@pytest.mark.parametrize("formula, moves", [("longest_path(4,4)", 14), ("longest_cycle(4,4)", 14),
                                            ("matching_number(4,4)", 8), ("girth(4,4)", 4)])
def test_a_witness_of_moves(knight, formula, moves):
    centres, edges = shapes_of(knight("draw", "optimum", formula, "--format", "tikz").out)
    lengths = {round(math.dist(centres[u], centres[v])) for u, v in edges}
    assert len(edges) == moves and len(lengths) == 1


def test_a_witness_in_a_box(knight):
    formula = "domination_number(3,4) with layers = 2"
    discs = shapes_of(knight("draw", "optimum", formula, "--format", "tikz").out)[0]
    assert len(discs) == int(knight("eval", formula).out)


def test_an_optimum_with_no_witness(knight):
    assert "undefined" in knight("draw", "optimum", "total_domination_number(3,3)", code=1).err
    knight.refuses("draw", "optimum", "edges(8,8)", saying="domination_number")
    knight.refuses("draw", "optimum", "domination_number(n,n)", saying="n")


def test_tikz_has_a_line_for_each_edge_and_keeps_text_as_text(knight, tmp_path):
    knight("draw", "--board", "4x5", "--title", r"50% \input{x} −1", "--out", "k.tex")
    picture = (tmp_path / "k.tex").read_text()
    assert r"{50\% \textbackslash{}input\{x\} $-$1}" in picture
    centres, edges = shapes_of(picture)
    assert len(centres) == 20
    assert edges == {(u, v) for v in range(20) for u in range(v)
                     if abs((u % 5 - v % 5) * (u // 5 - v // 5)) == 2}
    knight.refuses("draw", "--board", "100x100", "--out", "big.tikz", saying="PDF")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex with TikZ")
def test_latex_takes_every_kind_of_picture_and_the_dotted_matrix(knight, tmp_path):
    parts = [knight("draw", *shlex.split(kind), "--format", "tikz").out for kind in KINDS]
    parts.append("\\[" + knight("degrees", "--board", "MxN", "--format", "latex").out + "\\]")
    (tmp_path / "all.tex").write_text(
        "\\documentclass{article}\\usepackage{tikz}\\parindent0pt\\begin{document}\n"
        + "\n".join(parts) + "\\end{document}\n")
    done = subprocess.run(["pdflatex", "-halt-on-error", "all.tex"], cwd=tmp_path, text=True,
                          stdin=subprocess.DEVNULL, capture_output=True, timeout=120)
    assert done.returncode == 0 and "Overfull" not in done.stdout, done.stdout[-2000:]


def test_a_saved_tour_is_drawn_like_a_found_one(knight, tmp_path):
    knight("tour", "--board", "6x6", "--matrix", "--out", "tour.csv")
    assert knight("draw", "tour", "--file", "tour.csv").out == knight(
        "draw", "tour", "--board", "6x6").out
    (tmp_path / "bad.txt").write_text("a1 b2")
    assert "step 2" in knight("draw", "tour", "--file", "bad.txt", code=1).err


def test_failures_leave_no_file(knight, tmp_path):
    for arguments, saying in [("--board 5x5 --out k.jpg", ".svg"),
                              ("tuor --board 5x5 --out k.svg", "tour"),
                              ("--board 5x5 --cutoff 6 --out k.svg", "draw walk"),
                              ("walk --board 5x5 --out k.svg", "--board"),
                              ("--board 5x5 --width 99999 --out k.png", "--width"),
                              ("tour --board 1000000000 --out k.svg", "at most"),
                              ("counterexamples --out k.svg", "claim"),
                              ("--board 5x5 --out missing/k.svg", "missing")]:
        knight.refuses("draw", *arguments.split(), saying=saying)
    assert "Schwenk" in knight("draw", "tour", "--board", "5x5", "--out", "k.svg", code=1).err
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("name", ["walk.svg", "walk.pdf", "walk.png"])
def test_the_long_walk_is_under_5_mb(knight, tmp_path, name):
    knight("draw", "walk", "--cutoff", 6, "--out", name)
    assert 50_000 < (tmp_path / name).stat().st_size < 5_000_000
