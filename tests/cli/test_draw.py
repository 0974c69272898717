"""`knight draw`. What the pictures show is tested in tests/picture/."""
import re
import shlex
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

KINDS = ["--board 5x5", "components --board 2x10", "cycles --board 5x5", "degrees --board 8x8",
         "distances --board 8x8 --from e4", "distances --board inf --radius 5 --piece camel",
         "eccentricities --board 8x8", "eigenvector --board 6x6 --matrix laplacian --index -2",
         "spectrum --board 8x8", "tour --board 5x5 --open", "walk --cutoff 2",
         "counterexamples 'distance(x,y) < 5' --for x,y=-9..9"]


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


def test_tikz_has_a_line_for_each_edge_and_keeps_text_as_text(knight, tmp_path):
    knight("draw", "--board", "4x5", "--title", r"50% \input{x} −1", "--out", "k.tex")
    picture = (tmp_path / "k.tex").read_text()
    assert r"{50\% \textbackslash{}input\{x\} $-$1}" in picture
    centres = re.findall(r"\(([\d.]+),([\d.]+)\) circle", picture)
    assert len(centres) == 20
    edges = {tuple(sorted((centres.index(line[:2]), centres.index(line[2:]))))
             for line in re.findall(r"\(([\d.]+),([\d.]+)\) -- \(([\d.]+),([\d.]+)\)", picture)}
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
