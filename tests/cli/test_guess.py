"""knight guess."""
import re

import pytest


def doubled_ranges(out):
    """Ranges twice as long as those that a guess saw."""
    line, = [line for line in out.splitlines() if line.startswith("# terms:")]
    return [f"--for={name}={first}..{2 * int(last) - int(first) + 1}"
            for name, first, last in re.findall(r"(\w+)=(-?\d+)\.\.(-?\d+)", line)]


@pytest.mark.parametrize("arguments, form", [
    (["edges(m,n)"], "= 4*m*n - 6*m - 6*n + 8 for m"),
    (["cycles(n,n,4)"], "= 6*n^2 - 36*n + 52 for n >= 4"),
    pytest.param(["cycles(n,n,6)"], "= 136*n^2 - 1036*n + 1936 for n >= 6", marks=pytest.mark.slow),
    (["sphere(k)"], "= 28*k - 20 for k >= 5"),
    (["ball(k)"], "= 14*k^2 - 6*k + 5 for k >= 4"),
    pytest.param(["diameter(n,n)"], "= ceil(2*n/3) for n >= 5", marks=pytest.mark.slow),
    pytest.param(["wiener(n,n)"], "n^5", marks=pytest.mark.slow),
    (["distance(x,y) for 0 <= y <= x"], "x + y + 2*ceil((max(x/2, (x + y)/3) - x - y)/2)"),
    (["distance(x,y) for 0 <= y <= x", "--piece", "zebra"],
     "max(x/3 + if((2*x + 3*y) mod 12 = 6, 2, 0), (x + y)/5 + if((x + y) mod 5 = 3, 2, 0))"),
    (["diameter(m,n)", "--piece", "zebra"], "(m + n + 6)/5"),
    (["diameter(n,n)", "--wrap", "cylinder"], "= ceil((n + 1)/2) for n >= 5"),
    (["radius(3,n)"], "= ceil((n + 3)/4) for n >= 10"),
    (["walks(n,n,3)"], "= 512*n^2 - "),
    (["distance(x,0)", "--piece", "zebra"], "with piece = zebra"),
])
def test_a_guess_is_proved_and_holds_twice_as_far(knight, arguments, form):
    out = knight("guess", *arguments).out
    claim = out.splitlines()[0]
    assert form in claim
    assert "\n# proved: " in out
    assert int(re.search(r"confirmed on (\d+)", out)[1]) >= 4
    row, = knight("check", claim, *doubled_ranges(out)).rows
    assert row["verdict"] == "holds"


def test_wiener_takes_35_terms_and_has_order_13(knight):
    out = knight("guess", "wiener(n,n)", "--for", "n=4..38", "--timeout", 0).out
    assert "wiener(n - 13, n - 13)" in out and "n - 14" not in out


@pytest.mark.slow
def test_spanning_trees_have_no_form(knight):
    result = knight("guess", "spanning_trees(n,n)", code=3)
    assert result.out == ""
    assert "no polynomial, quasi-polynomial, quotient or linear recurrence fits" in result.err


@pytest.mark.slow
def test_the_spanning_trees_of_four_rows_have_a_proved_recurrence(knight):
    knight("guess", "spanning_trees(4,n)", "--timeout", 60, "--out", "found.claims", timeout=200)
    text = (knight.folder / "found.claims").read_text()
    assert "# form: linear recurrence of order 574\n" in text and "\n# proved: " in text
    # The graph's own values are determinants, which share nothing with the transfer matrix.
    first = int(re.search(r"for n >= (\d+)\n", text)[1])
    rows = knight("check", "--file", "found.claims", "--for", f"n={first}..{first}",
                  timeout=200).rows
    assert [row["verdict"] for row in rows] == ["holds", "holds"]
    rows = knight("prove", "--file", "found.claims", timeout=200).rows
    assert [row["verdict"] for row in rows] == ["proved", "proved"]


def test_a_matrix_that_is_out_of_reach_is_named(knight):
    result = knight("guess", "labellings(16,n,9, near(own) < 2)", code=3)
    assert "labellings on 16 rows is out of reach" in result.err


def test_the_output_is_a_claim_file(knight):
    knight("guess", "independent_sets(2,n)", "--for", "n=1..70", "--out", "found.claims")
    rows = knight("check", "--file", "found.claims", "--for", "n=1..140").rows
    assert [row["verdict"] for row in rows] == ["holds", "holds"]


def test_a_let_keeps_its_name_and_is_written_out(knight):
    knight("guess", "T(n)", "--let", "T(k) = edges(k,k)/2", "--out", "found.claims")
    lines = (knight.folder / "found.claims").read_text().splitlines()
    assert lines[:2] == ["let T(k) = edges(k,k)/2", "T(n) = 2*n^2 - 6*n + 4 for n >= 1"]
    assert "T(n) = 3*T(n - 1) - 3*T(n - 2) + T(n - 3) for n >= 4" in lines
    rows = knight("check", "--file", "found.claims", "--for", "n=1..140").rows
    assert [row["verdict"] for row in rows] == ["holds"] * 3


@pytest.mark.parametrize("arguments", [
    ["T(2)", "--let", "T(k) = k*n^2"],
    ["(n - 50)/3 for n >= 0", "--for", "n=60..100"],
    ["n^2/3 with arithmetic = c"],
])
def test_every_form_means_what_the_formula_meant(knight, arguments):
    knight("guess", *arguments, "--timeout", 0, "--out", "found.claims")
    rows = knight("check", "--file", "found.claims", "--for", "n=0..140").rows
    assert [row["verdict"] for row in rows] == ["holds"] * 3


def test_the_domination_number_of_a_strip_keeps_to_the_budget(knight):
    assert "period 6" in knight("guess", "domination_number(3,n)", timeout=50).out


def test_the_mean_distance_is_a_quotient(knight):
    out = knight("guess", "mean_distance(3,n)", "--for", "n=4..70", "--timeout", 0).out
    assert "# form: quotient" in out
    assert knight("check", out.splitlines()[0], "--for", "n=4..140").rows[0]["verdict"] == "holds"


def test_boards_without_an_edge_are_pointed_out(knight):
    result = knight("guess", "edges(n,n)", "--piece", "1,5000", code=3)
    assert "no board at n=1..384 has an edge" in result.err
    assert knight("guess", "edges(n,n)").err == ""


def test_exceptions_are_listed(knight):
    out = knight("guess", "diameter(n,n)", "--for", "n=1..30", "--timeout", 0).out
    assert "# exceptions: 0 at n=1; undefined at n=2; undefined at n=3; 5 at n=4\n" in out
    assert "# not proved: " in out


def test_oeis_lines_say_whether_they_are_proved(knight):
    lines = ["a(n) = 2*ceiling(n/3) for n >= 3.", "a(n) = a(n-1) + a(n-3) - a(n-4) for n >= 7."]
    guess = ("guess", "distance(x,x)", "--format", "oeis")
    proved = knight(*guess).out.splitlines()
    assert proved[:2] == lines and proved[2].startswith("G.f.: 2*x*(1 + x - ")
    assert knight(*guess, "--timeout", 0).out.splitlines() == [
        "Conjecture: " + line for line in proved]
    assert knight("guess", "edges(m,n)", "--format", "oeis").out == (
        "T(n,k) = 4*n*k - 6*n - 6*k + 8 for n >= 2, k >= 2.\n")


def test_latex(knight):
    out = knight("guess", "distance(x,x)", "--format", "latex").out
    assert out.count("\n") == 1 and "\\lceil" in out and "\\frac{x}{3}" in out


def test_threads_change_no_byte(knight):
    guess = ("guess", "paths(n,n,3)", "--threads")
    assert knight(*guess, 1).out == knight(*guess, 2).out


def test_too_few_terms_are_no_guess(knight):
    assert "longer range" in knight("guess", "edges(n,n)", "--for", "n=1..7", code=3).err


@pytest.mark.parametrize("arguments, saying", [
    (["edges(8,8)"], "variable"),
    (["cycles(m,n,k)"], "one or two"),
    (["energy(n,n)"], "exact"),
    (["edges(n,n)", "--for", "n=1..10^9"], "at most"),
    (["wiener(n,n)", "--for", "n=10^9..10^9+20"], ""),
    (["edges(n,n)", "--format", "csv"], "oeis"),
])
def test_refusals(knight, arguments, saying):
    knight.refuses("guess", *arguments, saying=saying, timeout=20)
