"""Certificates from `prove`, as analysis/recheck sees them."""
import ast
import contextlib
import copy
import csv
import importlib.util
import io
import json
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
RECHECK = ROOT / "analysis/recheck"
SAMPLES = sorted(Path(__file__).parent.glob("samples/*.json"))

EDGES = "edges(m,n) = (2m-3)(2n-3) - 1 for m,n >= 2"
# In each of these, no number of the formula can change and leave the claim true.
KINDS = {
    "pattern": EDGES,
    "cycles": "cycles(n,n,4) = 6n^2 - 36n + 52 for n >= 4",
    "clusters": "placements(n,n,2) = (n-1)(n+4)(n^2-3n+4)/2 for n >= 1",
    "torus": "edges(m,n) = 4*m*n for m,n >= 5 with wrap = torus",
    "shape": "edges(n,n) = 2(n-2)^2 for n >= 2 with shape = triangle",
    "local sum": "zagreb1(n,n) = 64n^2 - 304n + 344 for n >= 4",
    "distance": "distance(x,0) = if(x = 1, 3, 2*floor(x/4) + x mod 4) for x >= 0",
    "ball": "ball(n) = 14n^2 - 6n + 5 for n >= 4",
    "recurrence": "independent_sets(2,n+8) - 3*independent_sets(2,n+7) + 3*independent_sets(2,n+6)"
                  " - 6*independent_sets(2,n+5) + 6*independent_sets(2,n+3)"
                  " - 3*independent_sets(2,n+2) + 3*independent_sets(2,n+1)"
                  " = independent_sets(2,n) for n >= 1",
    "optimum": "domination_number(2,n) = 2*ceil(ceil(n/2)/3) + 2*ceil(floor(n/2)/3) for n >= 1",
}


@pytest.fixture(scope="session")
def program():
    sys.path.insert(0, str(RECHECK))
    spec = importlib.util.spec_from_file_location("recheck", RECHECK / "__main__.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    sys.path.remove(str(RECHECK))
    return module


@pytest.fixture
def recheck(program, tmp_path):
    """The exit code and the message for a certificate, without starting Python again."""
    def run(certificate):
        (tmp_path / "given.json").write_text(json.dumps(certificate))
        said = io.StringIO()
        with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
            return program.main([str(tmp_path / "given.json")]), said.getvalue()
    return run


@pytest.fixture
def certify(knight, tmp_path):
    def run(claim, *options):
        knight("prove", claim, "--certificate", "made.json", *options)
        return json.loads((tmp_path / "made.json").read_text())
    return run


def bare(claim):
    return {"version": 1, "claim": claim, "hints": []}


def test_the_program_runs_as_the_manual_says(certify, tmp_path):
    certificate = certify(EDGES)
    assert certificate["version"] == 1

    def code(text):
        (tmp_path / "f").write_text(text)
        done = subprocess.run([sys.executable, RECHECK, tmp_path / "f"], capture_output=True)
        assert len((done.stdout + done.stderr).splitlines()) == 1
        return done.returncode

    text = json.dumps(certificate)
    assert [code(text), code(text.replace("m >= 2", "m >= 1")), code(text[:-5])] == [0, 1, 2]


def test_it_imports_only_z3_and_the_standard_library():
    own = {path.stem for path in RECHECK.glob("*.py")}
    imported = {name.split(".")[0] for path in RECHECK.glob("*.py")
                for node in ast.walk(ast.parse(path.read_text()))
                for name in ([alias.name for alias in node.names] if isinstance(node, ast.Import)
                             else [node.module] if isinstance(node, ast.ImportFrom) else [])}
    assert imported - own - sys.stdlib_module_names == {"z3"}
    assert imported.isdisjoint({"subprocess", "ctypes", "os"})


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_stored_certificates_still_pass(recheck, sample):
    assert recheck(json.loads(sample.read_text()))[0] == 0


def numbers_in(value, path=()):
    if isinstance(value, (dict, list)):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from numbers_in(inner, (*path, key))
    elif re.fullmatch(r"-?\d+", str(value)):
        yield path


@pytest.mark.parametrize("kind", KINDS)
def test_a_changed_claim_or_hint_is_rejected(certify, recheck, kind):
    certificate = certify(KINDS[kind])
    assert recheck(certificate)[0] == 0
    chance = random.Random(kind)

    claim = certificate["claim"]
    numbers = list(re.finditer(r"(?<![\w^])\d+", claim.split(" for ")[0]))
    for number in chance.sample(numbers, min(len(numbers), 4)):
        changed = claim[:number.start()] + str(int(number[0]) + 1) + claim[number.end():]
        assert recheck({**certificate, "claim": changed})[0] == 1, changed
    for spoiled in claim.replace(" >= ", " >= -1 + ", 1) if kind != "distance" else "1 = 0", (
            "if(n = 1000003, 0, 1) and " + claim if "n" in claim.split(" for ")[1].split()
            else "x != 1000003 and " + claim):
        assert recheck({**certificate, "claim": spoiled})[0] == 1, spoiled

    paths = list(numbers_in(certificate["hints"]))
    assert paths or kind in ("torus", "local sum")
    for *way, last in chance.sample(paths, min(len(paths), 12)):
        changed = copy.deepcopy(certificate)
        place = changed["hints"]
        for key in way:
            place = place[key]
        place[last] = type(place[last])(int(place[last]) + chance.choice([-1, 1]))
        assert recheck(changed)[0] == 1, (way, last)


@pytest.mark.parametrize("claim", [
    "1 = 1 for n > 0 and n < 1",
    "edges(n,n) >= 0",
    "n/(n - 5) = n/(n - 5) for 0 <= n <= 9",
    "n^2 != 90*n for n >= 1",
    "n^3 - 50*n^2 < 0 for n >= 1",
    "m*n < 100 for m >= 1 and n >= 1",
    "sum(k, k=1..n) = n*(n + 1)/2",
    "sum(if(k = 300, 1/0, 1), k=1..n) >= 0 for n >= 1",
    "coefficient(1/(1 - x) + x^300, x, n) = 1 for n >= 0",
    "coefficient((1 + x^90)/(1 - 2*x) - x^90/(1 - 2*x) + x^120/(1 - x^120), x, n) = 2^n for n >= 0",
    "matchings(2,n) = matchings(2,n + 1) for n >= 1",
    "edges(n,n) = 4*n^2 for n >= 4 with wrap = torus",
    "squares(n,n) >= 1 for n >= 1 with shape = hexagon",
    "wiener(n,n) >= 0 for n >= 5"])
def test_what_is_false_or_not_covered_is_never_accepted(recheck, claim):
    assert recheck(bare(claim))[0] == 1


@pytest.mark.parametrize("certificate", [
    [], {}, {**bare("1 = 1"), "version": 2}, bare("1 = "), bare("1 = 1 with holes = 2"),
    {**bare("1 = 1"), "hints": [{"kind": "distances"}]}, bare("1 = 1 with piece = rook")])
def test_what_cannot_be_read_exits_2(recheck, certificate):
    assert recheck(certificate)[0] == 2


PATTERNS = ["squares({})", "edges({})", "degree({},1,0)", "degree_count({},3)", "paths({},4)",
            "cycles({},4)", "walks({},3)", "closed_walks({},4)", "placements({},3)", "zagreb2({})",
            "components({})"]
STRIPS = ["independent_sets({})", "independent_sets({},3)", "independence_number({})",
          "maximal_independent_sets({})", "independent_domination_number({})",
          "dominating_sets({})", "domination_number({})", "total_dominating_sets({})",
          "total_domination_number({})", "matchings({},4)", "matching_number({})",
          "edge_covers({})", "permanent({})", "rearrangements({},2)", "colourings({},2)",
          "labellings({}, 2, own + near(1) != 2)", "least_total({}, 2, own + near(1) >= 1)",
          "greatest_total({}, 2, own = 0 or near(1) = 0)", "closed_tours({})",
          "undirected_tours({})", "hamiltonian_paths({})", "all_cycles({})", "all_paths({})"]


@pytest.mark.parametrize("calls, sides, setting", [
    (PATTERNS, "5,6", "piece = knight"), (PATTERNS, "3,4", "wrap = torus"),
    (PATTERNS, "3,9", "wrap = cylinder"), (PATTERNS, "5,5", "piece = turn(2,1)"),
    (PATTERNS, "7,7", "shape = hexagon"),
    (PATTERNS, "6,5", "shape = (2*column <= 3*row + 4 and column + row < 8)"),
    (STRIPS, "2,7", "piece = knight"), (STRIPS, "5,2", "piece = step(1,0)+step(0,1)+step(1,1)")])
def test_its_own_counts_are_those_of_the_graph(knight, certify, recheck, calls, sides, setting):
    formulas = [call.format(sides) for call in calls]
    values = [knight("eval", f"{formula} with {setting}", "--method", "reference").out.strip()
              for formula in formulas]
    claim = " and ".join(f"{formula} = {value}" for formula, value in zip(formulas, values))
    code, message = recheck(certify(f"{claim} with {setting}"))
    assert code == 0, message


@pytest.mark.parametrize("claim, saying", [
    ("diameter(n,n) = ceil(2n/3) for n >= 5", "diameter"),
    ("distance(n,n,1,1) = 4 for n >= 5", "boards of many sizes"),
    ("walk_steps(8) = 2015", "walk_steps")])
def test_a_proof_that_is_not_covered_gets_no_certificate(knight, tmp_path, claim, saying):
    knight.refuses("prove", claim, "--certificate", "c.json", saying=saying)
    assert not (tmp_path / "c.json").exists()


def test_a_false_claim_gets_no_certificate(knight, tmp_path):
    knight("prove", "edges(n,n) = 0", "--certificate", "c.json", code=1)
    assert not (tmp_path / "c.json").exists()


@pytest.mark.slow
def test_the_reports_proofs_pass(knight, recheck, report, tmp_path):
    with open(report / "claims.csv", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["status"] == "proved"]
    passed = 0
    for row in rows:
        lets = [word for let in row["let"].split(";") if let.strip() for word in ("--let", let)]
        made = knight("prove", row["claim"], *lets, "--certificate", "c.json", code=None)
        if made.code != 0:
            assert re.search("double sums|walk_steps|walk_end", made.err), row["claim"] + made.err
            continue
        code, message = recheck(json.loads((tmp_path / "c.json").read_text()))
        assert code == 0, row["claim"] + message
        passed += 1
    assert passed >= 30
