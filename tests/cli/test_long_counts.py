"""Counts that are shared among ranks, interrupted, or short of memory."""
import resource
import signal
import subprocess
import time

import pytest

pytestmark = pytest.mark.resources

LONG = "closed_tours(6,16)"


def wait_for_a_save(process, folder):
    while not list(folder.glob("*.states")):
        assert process.poll() is None
        time.sleep(0.01)


@pytest.mark.parametrize("formula, value", [
    ("closed_tours(6,7)", 1067638), ("closed_tours(5,14)", 1495135512514),
    ("undirected_tours(3,12) with up_to = symmetry", 14350), ("longest_cycle(4,4)", 14)])
def test_two_ranks_give_one_count(mpirun, formula, value):
    assert mpirun(2, "eval", formula).stdout.split() == [str(value).encode()]


def test_ranks_with_nothing_to_share_work_alone(mpirun):
    assert mpirun(2, "eval", "6*7").stdout.split() == [b"42"] * 2
    assert mpirun(2, "eval", "closed_tours(5,6)", "--no-mpi").stdout.split() == [b"8"] * 2
    own_board = ["sh", "-c", '"$0" eval "closed_tours(6,5+$OMPI_COMM_WORLD_RANK)"']
    assert sorted(mpirun(2, wrapper=own_board).stdout.split()) == [b"8", b"9862"]


def test_ranks_refuse_once(mpirun):
    done = mpirun(2, "eval", "closed_tours(12,12)", code=2)
    assert done.stderr.count(b"knight: ") == 1 and b"too large" in done.stderr


@pytest.mark.slow
def test_a_killed_count_resumes(knight, tmp_path):
    folder = tmp_path / "saved"
    command = [knight.path, "eval", LONG, "--checkpoint", folder, "--threads", "1"]
    for how, code in (signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130):
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            time.sleep(0.3)
            wait_for_a_save(process, folder)
            process.send_signal(how)
            assert process.wait(timeout=60) == code
    # A175881; and other threads may finish it.
    assert knight("eval", LONG, "--checkpoint", folder).out == "16378998506224697063588\n"
    assert not list(folder.glob("*.states"))


@pytest.mark.slow
def test_a_count_that_does_not_fit_ends_with_one_line(knight):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (450 << 20, 450 << 20))
    knight.refuses("eval", "all_paths(6,7)", "--threads", "1", saying="memory", preexec_fn=limit)
