"""`knight prove --explain`: proofs carry the numbers of their own claim, and compile."""
import shutil
import subprocess

import pytest

EDGES = "edges(m,n) = (2m-3)(2n-3) - 1 for m,n >= 2"
KINDS = [
    EDGES,
    "distance(x,x) = 2*ceil(x/3) for x >= 0",
    "radius(n,n) <= diameter(n,n) for n >= 5",
    "sphere(k) = 28k - 20 for k >= 5",
    "placements(n,n,2) = (n-1)(n+4)(n^2-3n+4)/2",
    "edges(n,n) = 2(n-2)^2 for n >= 3 with shape = triangle",
    "edges(m,n) = 4mn for m,n >= 5 with wrap = torus",
    "edges(n,n) >= 0 for b >= 2 with piece = 1,b",
    "wiener(4,n) = 4*ceil((2n^3+9n^2+46n-33)/6) for n >= 5",
    "independent_sets(2,2n) = coefficient(1/(1-x-x^2), x, n+1)^4 for n >= 1",
    "independence_number(3,n) = ceil(3n/2)",
    "sum(k^3, k=1..n) = coefficient(x*(1+4x+x^2)/(1-x)^5, x, n) for n >= 0",
    "x%2 = (x & 1) with arithmetic = c",
    "x^3 + y^3 != z^3 for x,y,z >= 1",
]


def test_the_numbers_are_those_of_the_claim(knight):
    assert "2*max(m-1,0)*max(n-2,0) + 2*max(m-2,0)*max(n-1,0)" in knight(
        "prove", EDGES, "--explain").out
    text = knight("prove", "edges(n,n) = 4(n-2)(n-3) for n >= 3", "--piece", "zebra",
                  "--explain").out
    assert "2*max(m-2,0)*max(n-3,0) + 2*max(m-3,0)*max(n-2,0)" in text
    assert "    4*n^2 - 20*n + 24\n" in text


def test_a_false_claim_gets_its_path_and_its_correction(knight):
    text = knight("prove", "distance(x,x) = 2*ceil(x/3) for x >= 0", "--explain", code=1).out
    listed = text.split("A shortest path is ")[1].split(".")[0]
    path = [tuple(map(int, square.strip("()").split(","))) for square in listed.split(", ")]
    assert (path[0], path[-1], len(path)) == ((0, 0), (2, 2), 5)
    assert all(abs((a - c) * (b - d)) == 2 for (a, b), (c, d) in zip(path, path[1:]))
    assert "false exactly where\n\n    x = 2\n" in text


def test_a_false_optimum_gets_its_set(knight):
    text = knight("prove", "independence_number(2,2) = 2", "--explain", code=1).out
    assert "One such set is (0,0), (1,0), (0,1), (1,1)." in text


def test_an_undecided_claim_has_no_proof(knight):
    text = knight("prove", "pi > 3", "--explain", code=3).out
    assert "Undecided" in text and "Proof" not in text


def test_a_title_stays_text(knight, tmp_path):
    (tmp_path / "a.claims").write_text("title: <b>50%</b> of \\input\n1 = 1\n")
    assert "<h2>&lt;b&gt;50%&lt;/b&gt;" in knight(
        "prove", "--file", "a.claims", "--explain", "--format", "html").out
    latex = knight("prove", "--file", "a.claims", "--explain", "--format", "latex").out
    assert "50\\%" in latex and "\\input" not in latex


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_every_kind_compiles_within_its_margins(knight, tmp_path):
    (tmp_path / "a.claims").write_text("\n".join(KINDS))
    knight("prove", "--file", "a.claims", "--explain", "--format", "latex", "--out", "a.tex",
           code=1)
    assert (tmp_path / "a.tex").read_text().count("Undecided") == 1
    log = subprocess.run(["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "a.tex"],
                         cwd=tmp_path, capture_output=True, timeout=120, check=True).stdout
    assert b"Overfull \\hbox" not in log
