"""The benchmark harness, on made-up benchmarks whose times and answers are known."""
import subprocess
import sys

import pytest

FAKE = """
import os, sys
lines = {lines!r}
if sys.argv[1] == "--list":
    print("\\n".join(lines))
else:
    assert sys.argv[3:5] == ["--threads", os.environ["OPENBLAS_NUM_THREADS"]]
    print(lines[sys.argv[1] + "," + sys.argv[2]])
"""


@pytest.fixture
def bench(root, tmp_path):
    def run(lines, *arguments):
        (tmp_path / "fake_peers.py").write_text(FAKE.format(lines=lines))
        command = [sys.executable, root / "tests/bench/run.py", "--sources", tmp_path, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    return run


WORKS = {"w,slow": "50,100,7", "w,knightgraph": "0.5,2000000,7", "w,quick": "2,30000000,7",
         "alone,knightgraph": "3,1000000,x"}


def test_ratios_are_to_knightgraph(bench):
    assert bench(WORKS, "--only", "w", "--threads", "2").stdout.splitlines() == [
        "work,implementation,threads,seconds,peak_bytes,time_ratio,memory_ratio,answer",
        "w,knightgraph,2,0.5,2000000,1,1,7",
        "w,quick,2,2,30000000,4,15,7",
        "w,slow,2,50,100,100,5e-05,7"]


@pytest.mark.parametrize("ours, theirs, agree", [
    ("1.0000000000001 2", "1 2", True),
    ("1.0001", "1.0002", False),
    (str(10**30), str(10**30 + 1), False),
    ("1 2", "1", False),
    ("", "", False),
])
def test_no_time_is_reported_unless_the_answers_agree(bench, ours, theirs, agree):
    done = bench({"w,knightgraph": f"1,1,{ours}", "w,peer": f"1,1,{theirs}"})
    assert (done.returncode, bool(done.stdout)) == ((0, True) if agree else (1, False))


def test_only_the_table_of_a_page_is_rewritten(bench, tmp_path):
    page = tmp_path / "page.md"
    page.write_text("before\n<!-- benchmarks -->\nold\n<!-- /benchmarks -->\nafter\n")
    assert bench(WORKS, "--update-docs", page, "--quick").returncode == 2
    assert bench(WORKS, "--update-docs", page).returncode == 0
    text = page.read_text()
    assert text.startswith("before\n") and text.endswith("<!-- /benchmarks -->\nafter\n")
    assert "| `w` | 500 ms | 2 MB | quick | 4x | 15x | slow 100x |" in text and "old" not in text


def test_long_works_run_only_when_asked_for(bench):
    works = {**WORKS, "long-w,knightgraph": "99,1,7"}
    assert "long-w" not in bench(works).stdout
    assert bench(works, "--long").stdout.splitlines()[1:] == ["long-w,knightgraph,1,99,1,1,1,7"]


@pytest.mark.parametrize("lines, arguments, saying", [
    (WORKS, ["--only", "nothing"], "no work matches"),
    ({"w,peer": "1,1,1"}, [], "no implementation called knightgraph"),
    ({"w,knightgraph": "soon"}, [], "not seconds,peak_bytes,answer"),
])
def test_mistakes_are_named(bench, lines, arguments, saying):
    done = bench(lines, *arguments)
    assert done.returncode == 2 and saying in done.stderr
