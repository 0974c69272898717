"""`knight check --program`: right, wrong, crashing, hanging and babbling programs."""
import os
import re
import shlex
import subprocess
import sys
import time

import pytest

SQUARES = "for line in sys.stdin:\n    m, n = map(int, line.split())\n"


@pytest.fixture
def program(tmp_path):
    def write(source):
        (tmp_path / "my program.py").write_text("import os, sys, time\n" + source + "\n")
        return "--program", f"{sys.executable} -E -S 'my program.py'"
    return write


@pytest.mark.parametrize("source", [
    SQUARES + "    print(m * n)",
    SQUARES + "    print(f' {m * n}.0 \\r\\n')",
    "print('\\n'.join(str(eval(line.replace(' ', '*'))) for line in open('/dev/stdin')), end='')",
    SQUARES + "    print(m * n)\n    print('x' * 9999, file=sys.stderr)"])
def test_a_right_program_holds_however_it_reads_and_writes(knight, program, source):
    result = knight("check", "squares(m,n)", "--for", "m,n=1..20", *program(source))
    assert (result.rows[0]["verdict"], result.rows[0]["cases"], result.err) == ("holds", "400", "")


def test_a_wrong_program_gets_its_smallest_case(knight, program, tmp_path):
    result = knight("check", "10*m + n", "--for", "n=1..5", "--for", "m=1..5", "--counterexamples",
                    "all.csv", *program(SQUARES + "    print(10 * m + min(n, 3))"), code=1)
    row = result.rows[0]
    assert (row["first_counterexample"], row["left"], row["right"]) == ("n=4, m=1", "14", "13")
    assert len((tmp_path / "all.csv").read_text().splitlines()) == 11
    assert "each line of its input was: m n" in result.err


def test_cases_outside_the_domain_or_undefined_are_not_asked(knight, program):
    row = knight("check", "diameter(m,n) for m = n", "--for", "m,n=1..5",
                 *program(SQUARES + "    print({1: 0, 4: 5, 5: 4}[n])")).rows[0]
    assert (row["cases"], row["undefined"]) == ("3", "2")


@pytest.mark.parametrize("formula, answer, code", [
    ("m/n", "f'{m}/{n}'", 0), ("m/n", "f'{m / n:.3f}'", 0), ("m/n", "f'{m / n + .002:.3f}'", 1),
    ("m/n", "m // n", 1), ("sqrt(m*n)", "(m * n) ** .5", 0), ("m < n", "m < n", 0),
    ("2^(70+m) + n", "2 ** (70 + m) + n", 0), ("2^(70+m) + n", "2. ** (70 + m) + n", 1)])
def test_kinds_of_answers(knight, program, formula, answer, code):
    knight("check", formula, "--for", "m,n=1..6", *program(f"{SQUARES}    print({answer})"),
           code=code)


@pytest.mark.parametrize("fault, cause", [
    ("os.abort()", "crashed"), ("1 / 0", "ZeroDivisionError"), ("break", "ended before"),
    ("time.sleep(99)", "no answer for 1 s"), ("print('oops')", "'oops'"),
    ("print(6, 6)", "'6 6'"), ("os.close(1); time.sleep(99)", "kept running"),
    ("[print() for _ in iter(int, 1)]", "no answer"),
    ("[print(end='x' * 999) for _ in iter(int, 1)]", "'xxx")])
def test_a_fault_gets_one_line_with_its_case(knight, program, fault, cause):
    source = f"{SQUARES}    if (m, n) == (2, 3):\n        {fault}\n    print(m * n)"
    result = knight.refuses("check", "squares(m,n)", "--for", "m,n=1..4", "--timeout", 1,
                            *program(source), saying=cause, timeout=30)
    assert "m=2, n=3 (line 7 of 16)" in result.err
    assert result.out == ""


def test_a_line_too_many_is_refused(knight, program):
    knight.refuses("check", "m*n", "--for", "m,n=1..2",
                   *program(SQUARES + "    print(m * n)\nprint(4)"), saying="all 4 cases")


def test_a_program_that_never_ends_is_ended_after_its_answers(knight, program, tmp_path):
    source = f"open('id', 'w').write(str(os.getpid()))\n{SQUARES}    print(m * n)\ntime.sleep(99)"
    start = time.monotonic()
    result = knight("check", "m*n", "--for", "m,n=1..2", *program(source))
    assert "kept running after its last answer" in result.err
    assert time.monotonic() - start < 60
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "id").read_text()), 0)


def test_many_cases_go_through_a_pipe(knight):
    result = knight("check", "n", "--for", "n=1..200000", "--program", "cat")
    assert result.rows[0]["cases"] == "200000"


@pytest.mark.parametrize("command, cause", [
    ("./none", "cannot run"), ("", "a program"), ("cat 'a", "quote"),
    ("echo $((1))", "printed '$((1))'")])
def test_there_is_no_shell(knight, command, cause):
    knight.refuses("check", "n", "--for", "n=1", "--program", command, saying=cause)


def test_the_manuals_wrong_solution_and_its_proved_correction(knight, root, tmp_path):
    section = (root / "docs/checking.md").read_text().split("## Comparing with a program")[1]
    source, session = re.findall(r"```\w+\n(.*?)```", section, re.S)[:2]
    build, check, prove = re.findall(r"^\$ (.*)", session.replace("\\\n", ""), re.M)
    (tmp_path / "moves.cpp").write_text(source)
    subprocess.run(shlex.split(build), cwd=tmp_path, check=True)
    said = knight(*shlex.split(check)[1:], code=1).err
    assert said.startswith(session.split(check + "\n")[1].split("...")[0])

    # A plain search, on a board too wide for its edge to matter, finds the same failures.
    reached, edge = {(0, 0): 0}, [(0, 0)]
    for x, y in edge:
        for u, v in [(x + a, y + b) for a in range(-2, 3) for b in range(-2, 3) if abs(a * b) == 2]:
            if max(abs(u), abs(v)) <= 60 and (u, v) not in reached:
                reached[u, v] = reached[x, y] + 1
                edge.append((u, v))
    cases = [square for square in reached if max(map(abs, square)) <= 50]
    answers = subprocess.run(["./moves"], cwd=tmp_path, capture_output=True, text=True, check=True,
                             input="".join(f"{x} {y}\n" for x, y in cases)).stdout.split()
    wrong = sum(reached[square] != int(answer) for square, answer in zip(cases, answers))
    assert f"false in {wrong} of {len(cases)} cases" in said

    knight(*shlex.split(prove)[1:])
    assert ",proved," in (tmp_path / "proof.csv").read_text()
    knight(*shlex.split(prove.replace("2*y - 2)", "2*y)"))[1:], code=1)
