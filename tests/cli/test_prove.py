"""`knight prove`: its rows, exit codes and files, and a recheck of its obligations by Z3."""
import csv
import shutil
import subprocess

import pytest

AXIS = "distance(x,0) = if(x = 1, 3, 2*floor(x/4) + x mod 4)"
CLAIM_FILES = ["data/embedded/claims/conjectures.claims", "data/claims/long_paths.claims",
               "data/claims/wiener.claims"]

needs_z3 = pytest.mark.skipif(not shutil.which("z3"), reason="z3 is not installed")


def z3_answers(path):
    done = subprocess.run(["z3", path], capture_output=True, text=True, timeout=300, check=True)
    return done.stdout.split()


def test_a_proof(knight):
    assert knight("prove", "edges(n,n) = 4(n-1)(n-2)").out.splitlines() == [
        "claim,verdict,method,counterexample,left,right,confirmed,failure_set,reason,title,oeis,"
        "credit,board",
        '"edges(n,n) = 4*(n - 1)*(n - 2)",proved,pattern count,,,,,,,,,,']


def test_a_counterexample_is_confirmed_on_the_graph(knight):
    row, = knight("prove", "edges(m,n) = (2m-3)(2n-3) - 1", code=1).rows
    assert [row[name] for name in ("verdict", "counterexample", "left", "right", "confirmed")] == [
        "false", "m=1, n=2", "0", "-2", "yes"]


def test_a_counterexample_out_of_reach_of_the_graph(knight):
    row, = knight("prove", AXIS + " + if(x = 10^12, 2, 0) for x >= 0", code=1).rows
    assert (row["counterexample"], row["confirmed"]) == ("x=1000000000000", "no")


def test_options_give_the_context(knight, tmp_path):
    knight("prove", "edges(n,n) = 4(n-2)(n-3) for n >= 3", "--piece", "zebra")
    knight("prove", "edges(n,n) = 8T(n-2)", "--let", "T(k) = k(k+1)/2")
    knight("prove", "wiener() = 5804", "--board", "8x8")
    row, = knight("prove", "matchings(3,n) >= n for n >= 5", "--wrap", "torus", code=3).rows
    assert (row["verdict"], row["method"]) == ("undecided", "")
    assert "wrapped" in row["reason"]
    (tmp_path / "ring.txt").write_text("...\n.#.\n...\n")
    row, = knight("prove", "edges() = 8", "--board-file", "ring.txt").rows
    assert row["method"] == "graph"


def test_a_count_starts_at_0_and_the_claim_says_so(knight):
    row, = knight("prove", "ball(k) >= 1").rows
    assert row["claim"] == "ball(k) >= 1 for k >= 0"


def test_a_timeout_leaves_the_claim_undecided(knight):
    claim = "wiener(m,n) mod 11 + wiener(m+1,2n) mod 13 < 23 for m,n >= 5"
    row, = knight("prove", claim, "--timeout", "0.05", code=3).rows
    assert row["reason"] == "the timeout of 0.05 s has passed"


@pytest.mark.parametrize("claims, code", [
    (["1 = 1", "2 = 2"], 0), (["1 = 1", "pi > 3"], 3), (["1 = 2", "pi > 3"], 1),
    (["pi > 3", "1 = 2", "1 = 1"], 1)])
def test_a_file_exits_with_its_worst_verdict(knight, tmp_path, claims, code):
    (tmp_path / "a.claims").write_text("\n".join(claims))
    assert len(knight("prove", "--file", "a.claims", code=code).rows) == len(claims)


def test_text_has_a_line_for_each_field(knight):
    assert knight("prove", "sphere(k) = 28k - 20 for k >= 5", "--format", "text").out == (
        "claim           sphere(k) = 28*k - 20 for k >= 5\n"
        "verdict         proved\n"
        "method          cone table\n")


@pytest.mark.parametrize("arguments, saying", [
    ([], "knight prove"), (["edges(n) = 1"], "edges"), (["1 = 1", "--timeout", "0"], "--timeout"),
    (["1 = 1", "--timeout", "nan"], "--timeout"), (["1 = 1", "--file", "a"], "not both"),
    (["--file", "missing"], "missing"), (["--file", "a", "--smtlib", "b"], "one claim"),
    (["edges(n,n) >= 0", "--smtlib", "b"], "SMT-LIB"), (["x >= x", "--smtlib", "b"], "SMT-LIB"),
    (["distance(x,0) >= 0 with piece = zebra", "--smtlib", "b"], "SMT-LIB"),
    (["distance(n,n,1,1) = 2 with wrap = torus", "--smtlib", "b"], "SMT-LIB"),
    (["1 = 1", "--explain", "--format", "csv"], "markdown"),
    (["distance(x,0) >= 0", "--smtlib", "no/such/folder"], "no/such")])
def test_refusals_leave_no_file(knight, tmp_path, arguments, saying):
    knight.refuses("prove", *arguments, saying=saying)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["edges", "degrees", "distances"])
def test_the_reports_claims_are_all_decided_as_check_finds_them(knight, root, name):
    path = root / f"data/embedded/claims/{name}.claims"
    proofs = knight("prove", "--file", path, code=None).rows
    checks = knight("check", "--file", path, code=None).rows
    assert [row["verdict"] for row in proofs] == [
        {"holds": "proved", "false": "false"}[row["verdict"]] for row in checks]


def test_the_recorded_verdicts_are_current(knight, root):
    files = [word for name in CLAIM_FILES for word in ("--file", root / name)]
    result = knight("prove", *files, "--timeout", "600", code=1)
    with open(root / "data/claims/verdicts.csv", encoding="utf-8") as file:
        assert result.rows == list(csv.DictReader(file))
    assert {row["verdict"] for row in result.rows if row["oeis"] == "A292054"} == {"proved"}


def test_the_further_conjectures_are_all_proved(knight, root):
    rows = knight("prove", "--file", root / "data/claims/open.claims", "--timeout", "600").rows
    assert [row["verdict"] for row in rows] == ["proved"] * 31


def test_a_bound_on_a_strip_gets_its_exceptions(knight):
    knight("prove", "closed_tours(4,n) = 0")
    row, = knight("prove", "domination_number(3,n) <= n + 1", code=1).rows
    assert row["failure_set"] == "n >= 1 and n <= 2"


def test_every_published_conjecture_has_a_recorded_verdict(knight, root, tmp_path):
    with open(root / "data/published/conjectures.csv", encoding="utf-8") as file:
        claims = [row["claim"]
                  + ("" if row["piece"] == "knight" else " with piece = " + row["piece"])
                  for row in csv.DictReader(file)]
    with open(root / "data/claims/verdicts.csv", encoding="utf-8") as file:
        recorded = {row["claim"]: row["verdict"] for row in csv.DictReader(file)}
    (tmp_path / "all.claims").write_text("\n".join(claims))
    echoed = knight("prove", "--file", "all.claims", "--timeout", "1e-6", code=None).rows
    assert [recorded[row["claim"]] for row in echoed] == ["proved"] * 14 + ["false"] * 2


@needs_z3
@pytest.mark.parametrize("claim, count", [
    (AXIS + " for x >= 0", 12),
    ("(-1)^distance(x,y) = 1 - 2*((x+y) mod 2) for x >= y >= 0", 12),
    ("distance(x/2,x) = round(x/2 - 1/3) for x >= 0, x mod 2 = 0", 12),
    ("distance(n,n,1,1) = 2*degree(n,n,0,0) and diameter(n,n) = ceil(2n/3) for n >= 5", 26)])
def test_z3_confirms_a_proof(knight, tmp_path, claim, count):
    knight("prove", claim, "--smtlib", "proof.smt2")
    assert z3_answers(tmp_path / "proof.smt2") == ["unsat"] * count


@needs_z3
@pytest.mark.parametrize("claim, code", [
    (AXIS + " + if(x = 10^12, 2, 0) for x >= 0", 1), ("distance(x/2,0) >= 0", 3),
    ("distance(8,8,x,0) >= 0 for 0 <= x <= 8", 3)])
def test_z3_rejects_the_last_obligation_of_an_unproved_claim(knight, tmp_path, claim, code):
    knight("prove", claim, "--smtlib", "proof.smt2", code=code)
    *model, last = z3_answers(tmp_path / "proof.smt2")
    assert (set(model), last) == ({"unsat"}, "sat")


@pytest.mark.skipif(not shutil.which("cvc5"), reason="cvc5 is not installed")
def test_the_script_keeps_to_its_logic(knight, tmp_path):
    knight("prove", "distance(x,x) = 2*ceil(x/3) for x >= 3", "--smtlib", "proof.smt2")
    done = subprocess.run(["cvc5", "--strict-parsing", "--incremental", tmp_path / "proof.smt2"],
                          capture_output=True, text=True, timeout=300, check=True)
    assert done.stdout.split() == ["unsat"] * 12


@needs_z3
def test_z3_rejects_a_model_without_one_of_its_exceptions(knight, tmp_path):
    knight("prove", "distance(0,0) = 0", "--smtlib", "proof.smt2")
    path = tmp_path / "proof.smt2"
    path.write_text(path.read_text().replace("(and (= ?x 2) (= ?y 2))", "false"))
    assert "sat" in z3_answers(path)


@pytest.mark.parametrize("claim", [
    "squares(m,n) = mn",
    "components(m,n) = 1 for m,n >= 5",
    "placements(n,n,2) = (n-1)(n+4)(n^2-3n+4)/2",
])
def test_squares_components_and_placements_have_models(knight, claim):
    assert knight("prove", claim).rows[0]["verdict"] == "proved"


@pytest.mark.parametrize("x", [10 ** 12, -10 ** 12, 7 ** 50, -7 ** 50])
def test_a_counterexample_of_any_size_and_sign_is_exact(knight, x):
    [row] = knight("prove", f"3x + 2y != 3*({x}) + 2 for 0 < y < 3", code=1).rows
    assert row["counterexample"] == f"x={x}, y=1"
