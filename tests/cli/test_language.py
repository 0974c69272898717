"""Pasted lines and close reals, through the program."""
import pytest

EDGES = ["--let", "a(n) = edges(n,n)", "--for", "n=1..20"]


@pytest.mark.parametrize("line, spoiled", [
    ("G.f.: {}*x^3/(1 - x)^3.", 8),
    ("E.g.f.: 4*exp(x)*(x^2 - 2*x + {}) - 8.", 2),
    ("a(n) = 4*(n-1)*(n-2). a(n) = 3*a(n-1) - {}*a(n-2) + a(n-3) for n > 3.", 3),
    ("a(n) = 3*a(n-1) - 3*a(n-2) + a(n-3). a(n) = 4*(n-1)*(n-2) + (n = 1)*{}.", 0),
    ("Recurrence: a(n) = a(n-1) + 8*(n-2) for n > 1, with a(1) = {}.", 0),
    ("a(n) = a(n-1) + 8*(n-2) for n > 3; a(1) = a(2) = 0, a(3) = {}.", 8),
    ("Recurrence: {{a(1)=0, a(3)={}, (n-3)*a(n) = (n-1)*a(n-1)}}.", 8),
    ("a(n) = 0 for n < 3, and a(n) = {}*(n-1)*(n-2) for n >= 3.", 4),
    ("a(n) = 0 for n < 3; for n >= 3, a(n) = {}*(n-1)*(n-2).", 4),
    ("a(n) >= 0. - _A. Name_, Jan 01 2020. For n > 3, a(n) = {}*(n-1)*(n-2).", 4),
    ("a(n) >= 0. [A. Name, 2020] G.f.: {}*x^3/(1-x)^3.", 8),
    ("LinearRecurrence[{{3, -3, 1}}, {{0, 0, {}}}, 50] (* _A. Name_, Jan 01 2020 *)", 8),
    ("a[n_] := Piecewise[{{{{{}, n < 3}}}}, 4 (n - 1) (n - 2)]", 0),
    (r"a(n)=(n-1)*(n-2)<<{} \\ edges", 2)])
def test_a_line_holds_and_fails_with_one_number_changed(knight, line, spoiled):
    knight("check", line.format(spoiled), *EDGES)
    knight("check", line.format(spoiled + 1), *EDGES, code=1)


def test_a_list_starts_at_0_if_the_range_does(knight):
    knight("check", "LinearRecurrence[{2,-1}, {1,8,32,68,96,120,148}, 50]",
           "--let", "a(n) = sphere(n)", "--for", "n=0..30")


@pytest.mark.parametrize("term, definition, ranges", [
    ("cycles(n,n,4)", "a(n) = cycles(n,n,4)", "n=1..16"),
    ("sphere(k)", "a(n) = sphere(n)", "n=0..16"),
    ("distance(x,0)", "a(n) = distance(n,0)", "n=0..30"),
    ("edges(m,n)", "T(n,k) = edges(n,k)", "n,k=1..9")])
def test_what_guess_prints_for_the_oeis_reads_back(knight, term, definition, ranges):
    text = knight("guess", term, "--format", "oeis", "--timeout", "0").out
    (knight.folder / "lines.txt").write_text(text)
    options = ["--let", definition, "--for", ranges]
    knight("check", text, *options)
    assert len(knight("check", "--file", "lines.txt", *options).rows) == len(text.splitlines())


def test_logarithms_of_integers_need_no_tolerance(knight):
    result = knight("check", "floor(log2(2^n-1)) = n-1 and ceil(log2(2^n)) = n", "--for",
                    "n=1000..1030")
    assert (result.rows[0]["tolerance"], result.rows[0]["undecided"]) == ("", "0")
    assert knight("eval", "floor(log10(10^400-1))").out == "399\n"
