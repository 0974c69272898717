"""`knight eval` and `knight check`."""
import csv
import resource
import shlex

import pytest

DISTANCE = ["distance(x,y) = f(max(|x|,|y|), min(|x|,|y|))",
            "--let", "D(t) = 2*ceil(t/3)", "--let", "A(t) = 2*floor(t/4) + t mod 4",
            "--let", "f(x,y) = if(x = 1 and y = 0, 3, if(x = 2 and y = 2, 4, "
                     "if(2y > x, x - y + D(2y-x), y + A(x-2y))))"]


def read_csv(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("arguments, value", [
    ("'edges(1,5)'", "0"),
    ("'sphere(5)'", "120"),
    ("'edges(4,4)' --wrap torus", "32"),
    ("'diameter(3,3)'", "undefined"),
    ("'10^10*(10^10-1) - 2*edges(10^5,10^5)'", "99999999910002399984"),
    ("'1 - 2*floor((1-2*1)/3)'", "3"),
    ("-2^2", "-4"),
    ("'edges(8,8)' --format csv", "168"),
    ("'-floor(7/2)'", "-3"),
    ("'wiener()' --board 8x8", "5804"),
    ("'distance(1,1)' --board 8x8", "4"),
    ("'distance(1,1)' --board inf", "2"),
    ("'ball(1)' --piece king+knight", "17"),
    ("'edges(8,8) with piece = king' --piece zebra", "210"),
    ("'T(4)/4' --let 'T(k) = k(k+1)/2'", "5/2"),
    ("'spectral_radius(3,3)'", "2"),
])
def test_eval_prints_the_bare_value(knight, arguments, value):
    assert knight("eval", *shlex.split(arguments)).out == value + "\n"


def test_the_edge_formula_fails_on_one_row(knight):
    result = knight("check", "edges(m,n) = (2m-3)(2n-3)-1 for m,n >= 1", code=1)
    row, = result.rows
    assert list(row)[:5] == ["claim", "verdict", "cases", "failures", "first_counterexample"]
    assert (row["verdict"], row["first_counterexample"]) == ("false", "m=1, n=2")
    assert (row["left"], row["right"], row["holds_from"]) == ("0", "-2", "m,n >= 2")
    assert row["range"].startswith("m=1..")
    assert "m=1, n=2 (1x2): 0 vs -2" in row["counterexamples"]
    assert "(1x2)" in result.err


@pytest.mark.slow
@pytest.mark.parametrize("claim", [
    "edges(m,n) = (2m-3)(2n-3) - 1 for m,n >= 2",
    "edges(n,n) = 8*binomial(n-1,2)",
    "distance(x,x) = 2*ceil(x/3) for x >= 0, x != 2",
    "diameter(n,n) <= n for n >= 6",
    "edges(n,n) = 3*edges(n-1,n-1) - 3*edges(n-2,n-2) + edges(n-3,n-3) for n >= 4",
    "sum(sphere(k), k=0..n) = ball(n) for n >= 0",
    "edges(n,n) = coefficient(8x^3/(1-x)^3, x, n) for n >= 1",
    "ball(k) = 34k^2 - 38k + 13 for k >= 7 with piece = zebra",
    "distance(x,y) mod 2 = (x+y) mod 2",
    "sphere(n) = 28*n-20, n >= 5.",
])
def test_true_claims_hold_over_their_default_ranges(knight, claim):
    row, = knight("check", claim).rows
    assert (row["verdict"], row["failures"], row["undefined"]) == ("holds", "0", "0")
    assert int(row["cases"]) >= 50


@pytest.mark.slow
def test_the_distance_formula_holds_on_four_million_squares(knight):
    row, = knight("check", *DISTANCE, "--for", "x=-1000..1000", "--for", "y=-1000..1000").rows
    assert row["cases"] == str(2001 ** 2)


def test_the_reference_method_agrees(knight):
    arguments = ["check", *DISTANCE, "--for", "x,y=-12..12"]
    assert knight(*arguments, "--method", "reference").out == knight(*arguments).out


def test_every_counterexample_is_written(knight, tmp_path):
    knight("check", "nullity(n,n) = n", "--for", "n=3..12", "--counterexamples", "c.csv", code=1)
    assert read_csv(tmp_path / "c.csv") == [["n", "left", "right"], ["6", "8", "6"],
                                            ["10", "12", "10"]]


def test_no_case_left_is_undecided(knight):
    result = knight("check", "diameter(2,n) = n", "--for", "n=2..9", code=3)
    row, = result.rows
    assert (row["verdict"], row["undefined"], row["first_undefined"]) == ("undecided", "8", "n=2")
    assert "undefined in 8 cases, first at n=2" in result.err


def test_a_reversed_range_is_refused_but_an_empty_domain_is_undecided(knight, tmp_path):
    (tmp_path / "b.txt").write_text("3 8\n4 24\n")
    (tmp_path / "c.claims").write_text("range: n=9..3\nedges(n,n) > 0\n")
    for words in (["edges(n,n) > 0", "--for", "n=9..3"], ["--file", "c.claims"],
                  ["edges(n,n)", "--against", "b.txt", "--for", "n=9..3"]):
        knight.refuses("check", *words, saying="'n=9..3' has no case")
    knight("check", "edges(n,n) > 0 for n > 5, n < 3", code=3)


def test_the_piece_can_be_swept(knight):
    row, = knight("check", "edges(9,9) = 4(9-a)(9-b)", "--piece", "a,b", "--for", "a=1..6",
                  "--for", "b=a..6", code=1).rows
    assert (row["cases"], row["failures"], row["first_counterexample"]) == ("21", "6", "a=1, b=1")


def test_an_unused_range_is_pointed_out(knight):
    assert "range of N is not used" in knight("check", "n < 9 for 0 < n < 9", "--for", "N=1..5").err


def test_a_claim_cannot_run_in_a_spreadsheet(knight, tmp_path):
    knight("check", "-n < 0", "--for", "n=1..3", "--out", "r.csv")
    assert read_csv(tmp_path / "r.csv")[1][0] == "'-n < 0"
    assert knight("check", "--file", "r.csv").out == (tmp_path / "r.csv").read_text()


def test_a_file_gives_a_row_a_claim(knight, root, tmp_path):
    sample = root / "tests/claim/samples/version1.claims"
    rows = knight("check", "--file", sample, "--counterexamples", "c.csv", code=1).rows
    assert [(row["verdict"], row["cases"]) for row in rows] == [
        ("holds", "12"), ("false", "18"), ("holds", "1")]
    assert rows[0]["title"] == "Edges, by triangular numbers"
    assert read_csv(tmp_path / "c.csv")[1][1:] == ["rows=1, cols=2", "0", "-2"]
    rows = knight("check", "--file", sample, "--for", "rows=2..3").rows
    assert rows[1]["range"] == "rows=2..3, cols=rows..6"


def test_a_refusal_names_the_line_and_leaves_no_file(knight, tmp_path):
    (tmp_path / "a.claims").write_text("1 = 2\nedges(1) = 0\n")
    knight.refuses("check", "--file", "a.claims", "--counterexamples", "c.csv", saying="line 2")
    assert [path.name for path in tmp_path.iterdir()] == ["a.claims"]


def test_a_shifted_b_file_is_recognised(knight, published, tmp_path):
    offset, terms = published["A033996"]
    (tmp_path / "b.txt").write_text("".join(f"{offset + i} {t}\r\n" for i, t in enumerate(terms)),
                                    encoding="utf-16")
    result = knight("check", "edges(n,n)", "--against", "b.txt", code=1)
    assert result.rows[0]["shift"] == "2"
    assert "shifted offset of +2" in result.err and "edges(n + 2, n + 2)" in result.err
    [row] = knight("check", "edges(n+2,n+2)", "--against", "b.txt").rows
    assert row["cases"] == str(len(terms))


def test_a_table_agrees_with_its_own_formulas(knight):
    formulas = ["diameter(m,n)", "energy(m,n)", "mean_distance(m,n)", "spanning_trees(m,n)"]
    knight("table", *formulas, "--for", "m=3..8", "--for", "n=m..8", "--out", "t.csv")
    for formula in formulas:
        assert int(knight("check", formula, "--against", "t.csv").rows[0]["cases"]) >= 20


@pytest.mark.parametrize("arguments, saying", [
    ("eval 1/0", "division by zero"),
    ("eval", "formula is missing"),
    ("eval 'wienr(8,8)'", "did you mean 'wiener'?"),
    ("eval 'wiener()'", "--board"),
    ("eval 'edges(3,3)' --piece 0,0", "0,0"),
    ("eval 'edges(3,3)' --piece zbra", "zebra"),
    ("check 'distance(n,0) = 2[(n+2)/4] for n >= 2' --for n=2..9", "floor to some"),
    ("check 'n = 1/2n'", "column 8"),
    ("check 'n = n' --for n=1-9", "n=1..100"),
    ("check 'n = n' --file a", "--file"),
    ("check --file missing.claims", "missing.claims"),
    ("check n --column a", "--against"),
    ("check '1 = 1' --format bfile", "--format"),
    ("check '1 = 2' --counterexamples no/such/c.csv", "no/such/c.csv"),
])
def test_bad_input_gets_one_line(knight, arguments, saying):
    knight.refuses(*shlex.split(arguments), saying=saying)


DOUBLING = [word for i in range(1, 60) for word in ("--let", f"f{i}(n) = f{i-1}(n) + f{i-1}(2n)")]


@pytest.mark.resources
@pytest.mark.parametrize("arguments", [
    ["eval", "(" * 10_000 + "1" + ")" * 10_000],
    ["eval", "1+" * 40_000 + "1"],
    ["eval", "9^9^9"],
    ["eval", "f(1)", "--let", "f(n) = f(n-1)"],
    ["eval", "f59(1)", "--let", "f0(n) = n", *DOUBLING],
    ["eval", "sum(1, i=1..10^6, j=1..10^6)"],
    ["eval", "product(k, k=1..10^8)"],
    ["eval", "coefficient((1+x)^(10^9), x, 5)"],
    ["eval", "sum(energy(n,n), n=1..10^7)"],
    ["check", "n = n", "--for", "n=1..10^18"],
    ["check", "m = n", "--for", "m=1..10^9", "--for", "n=m..10^9"],
    ["check", "wiener(n,n) > 0", "--for", "n=1..10^9"],
], ids=lambda arguments: arguments[1][:30])
def test_work_past_a_limit_is_refused_in_little_time_and_memory(knight, arguments):
    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (100 << 20, 100 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (1, 1))
    assert "out of memory" not in knight.refuses(*arguments, preexec_fn=limit).err


def test_an_empty_column_of_values_is_not_replaced_by_another(knight, tmp_path):
    (tmp_path / "t.csv").write_text("n,edges,wiener\n4,24,\n5,48,\n")
    row, = knight("check", "wiener(n,n)", "--against", "t.csv", code=3).rows
    assert (row["cases"], row["undefined"]) == ("0", "2")


def test_a_tolerance_never_refutes(knight):
    result = knight("check", "spectral_radius(3,4) + 10^-n > spectral_radius(4,3)",
                    "--for", "n=2..30 step 28", code=3)
    row = result.rows[0]
    assert (row["verdict"], row["cases"], row["failures"]) == ("undecided", "1", "0")
    assert (row["undecided"], row["first_undecided"], row["undefined"]) == ("1", "n=30", "0")
    assert "undecided in 1 case, first at n=30" in result.err


def test_a_domain_that_rests_on_the_tolerance_refutes_nothing(knight):
    claim = "n < 0 for spectral_radius(3,4) + 10^-n <= spectral_radius(4,3)"
    assert knight("check", claim, "--for", "n=30", code=3).rows[0]["undecided"] == "1"


def test_eval_says_when_a_value_rests_on_the_tolerance(knight):
    assert "rests on the tolerance" in knight(
        "eval", "sign(spectral_radius(3,4) + 10^-30 - spectral_radius(4,3))").err
    assert knight("eval", "floor(spectral_radius(8,8))").err == ""
