"""What every command shares: arguments, bad input, output files, terminals and Ctrl-C."""
import os
import pty
import resource
import select
import shlex
import signal
import subprocess

import pytest

LONG_WORK = ["table", "wiener(n,n)", "--for", "n=150..700", "--method", "search"]


@pytest.mark.parametrize("line, cause", [
    ("", "no command"),
    ("degres", "did you mean degrees"),
    ("degrees", "--board"),
    ("degrees --bord 4", "did you mean --board"),
    ("degrees --board", "--board"),
    ("degrees --board 4 --board 5", "--board is given twice"),
    ("degrees 4x4", "one argument too many"),
    ("degrees --board 0x5", "at least 1"),
    ("degrees --board 8y8", "not a board"),
    ("degrees --board inf", "finite"),
    ("degrees --board 4 --piece 0,0", "no leaper"),
    ("degrees --board 4 --piece knigt", "did you mean knight"),
    ("degrees --board 4 --wrap ball", "torus"),
    ("degrees --board 4 --format pdf", "csv"),
    ("degrees --board 4 --threads 0", "--threads"),
    ("degrees --board-file none.txt", "none.txt"),
    ("degrees --board 4 --out none/a.csv", "none/a.csv"),
    ("check n=2 --for n=1..3 --counterexamples c.csv --out none/a.csv", "none/a.csv"),
    ("degrees --board 1000000000x1000000000 --out a.csv", "memory"),
    ("spectrum --board 100000x100000 --out a.csv", "too large"),
    ("distance 8,0 --board 8x8", "off the 8x8 board"),
    ("eval 1/0", "zero"),
])
def test_bad_input_gets_one_line_and_leaves_no_file(knight, tmp_path, line, cause):
    assert knight.refuses(*shlex.split(line), saying=cause).out == ""
    assert not list(tmp_path.iterdir())


def test_a_value_may_start_with_a_minus_sign(knight):
    assert knight("distance", "-4,3", "--from", "-1,-1").out == knight("distance", "3,4").out
    assert knight("eval", "-(2^2)").out == "-4\n"


def test_a_hole_is_an_empty_cell(knight, tmp_path):
    (tmp_path / "board.txt").write_text("...\n.#.\n...\n", encoding="utf-16")
    knight("degrees", "--board-file", "board.txt", "--out", "degrees.csv")
    assert (tmp_path / "degrees.csv").read_text() == "2,2,2\n2,,2\n2,2,2\n"


def test_a_full_standard_output_is_reported(knight):
    with open("/dev/full", "w") as full:
        done = subprocess.run([knight.path, "degrees", "--board", "4"], stdout=full,
                              stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert "space" in done.stderr


def read_until(terminal, text):
    seen = b""
    while text not in seen:
        assert select.select([terminal], [], [], 120)[0], seen
        seen += os.read(terminal, 4096)
    return seen


def test_a_terminal_gets_an_aligned_table(knight):
    ours, theirs = pty.openpty()
    subprocess.run([knight.path, "degrees", "--board", "3"], stdout=theirs, check=True)
    assert read_until(ours, b"0  2\r\n").startswith(b"2  2  2\r\n2  0  2")


def test_long_work_shows_a_bar_and_stops_at_ctrl_c(knight, tmp_path):
    ours, theirs = pty.openpty()
    with subprocess.Popen([knight.path, *LONG_WORK, "--out", tmp_path / "a.csv"],
                          stderr=theirs) as process:
        try:
            read_until(ours, b"%")
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=60) == 130
        finally:
            process.kill()
    assert not list(tmp_path.iterdir())


def test_an_unwritable_output_is_refused_before_the_work(knight):
    knight.refuses("check", "wiener(n,n) > 0", "--for", "n=600..700", "--out", "none/a.csv",
                   saying="none/a.csv", timeout=30)


def test_the_help_has_each_option_and_each_example_on_a_line_of_its_own(knight):
    lines = knight("check", "--help").out.splitlines()
    assert "  knight check 'edges(m,n) = (2m-3)(2n-3) - 1 for m,n >= 2' --for m,n=2..30" in lines
    assert all(line.count("knight check") == 1 for line in lines[lines.index("Examples:") + 1:])
    assert {"--for", "--against", "--out"} <= {line.split()[0] for line in lines if line}


@pytest.mark.resources
def test_memory_that_runs_out_inside_gmp_is_a_refusal(knight, tmp_path):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20, 400 * 2**20))

    (tmp_path / "b.txt").write_text("".join(f"{n} {n}\n" for n in range(8000)))
    knight.refuses("check", "2^1000000 + n", "--against", "b.txt", "--threads", 1,
                   "--counterexamples", "all.csv", saying="memory", preexec_fn=cap)
    assert [path.name for path in tmp_path.iterdir()] == ["b.txt"]
