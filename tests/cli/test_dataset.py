"""knight table --dataset and knight verify: on threads, on MPI ranks, killed, and out of room."""
import hashlib
import json
import os
import random
import resource
import shlex
import shutil
import signal
import subprocess
import sys
import time
from fractions import Fraction

import pytest

SMALL = ["table", "edges(m,n)", "trees: spanning_trees(m,n)", "energy(m,n)", "m/n",
         "--for", "m=3..6", "--for", "n=m..7"]
# Every seventh row takes far longer than the rest, so rows finish out of order.
UNEVEN = ["table", "sum(k^2 mod n, k=1..if(n mod 7 = 0, 200000, 10))", "sqrt(n)", "3^n/n",
          "--for", "n=1..400"]


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def saved_rows(folder):
    """How many rows the journal's whole records hold."""
    journal = folder / "sweep.unfinished" / "rows.journal"
    lines = journal.read_text().split("\n")[1:-1] if journal.exists() else []
    counts = [(index, int(line.split()[2])) for index, line in enumerate(lines) if line[0] == "#"]
    return sum(count for index, count in counts if index + count < len(lines))


def interrupt(command, folder, rows, how=signal.SIGKILL):
    """Sends a signal once that many rows are saved, and returns the exit code."""
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while saved_rows(folder) < rows:
            assert process.poll() is None
            time.sleep(0.001)
        process.send_signal(how)
        return process.wait(timeout=60)


def edit_table(folder, old, new):
    """Changes the table, and makes its sum right again."""
    table = (folder / "table.csv").read_bytes()
    assert old in table
    table = table.replace(old, new, 1)
    (folder / "table.csv").write_bytes(table)
    package = json.loads((folder / "datapackage.json").read_text())
    package["resources"][0].update(bytes=len(table),
                                   hash="sha256:" + hashlib.sha256(table).hexdigest())
    (folder / "datapackage.json").write_text(json.dumps(package))


def failures(result):
    return [(row["check"], row["subject"]) for row in result.rows if row["verdict"] == "failed"]


@pytest.fixture
def small(knight, tmp_path):
    knight(*SMALL, "--dataset", "small")
    return tmp_path / "small"


@pytest.fixture(scope="module")
def uneven(build, tmp_path_factory):
    """The files that one thread writes."""
    folder = tmp_path_factory.mktemp("uneven")
    subprocess.run([build / "knight", *UNEVEN, "--threads", "1", "--dataset", folder], check=True)
    return files(folder)


def test_the_package_describes_the_table(knight, small):
    assert sorted(files(small)) == ["datapackage.json", "table.csv"]
    table = (small / "table.csv").read_bytes()
    package = json.loads((small / "datapackage.json").read_text())
    entry, = package["resources"]
    assert entry["hash"] == "sha256:" + hashlib.sha256(table).hexdigest()
    assert entry["bytes"] == len(table)
    fields = entry["schema"]["fields"]
    assert [(field["name"], field["type"], "bigIntegers" in field) for field in fields] == [
        ("m", "integer", False), ("n", "integer", False), ("edges(m,n)", "integer", False),
        ("trees", "integer", True), ("energy(m,n)", "number", False), ("m/n", "string", False)]
    assert "spanning trees" in fields[3]["description"]
    own = package["knightgraph"]
    assert (own["format"], own["rows"]) == (1, 14)
    assert own["version"] in knight("--version").out


def test_the_recorded_command_prints_the_table(knight, tmp_path):
    (tmp_path / "holes.txt").write_text("#....\n..#..\n.....\n")
    knight("table", "-T(edges())", "--let", "T(k) = k(k+1)/2", "--board-file", "holes.txt",
           "--piece", "1,b", "--for", "b=0..4 step 2", "--wrap", "cylinder", "--dataset", "d")
    (tmp_path / "holes.txt").unlink()
    knight("verify", "d")
    package = json.loads((tmp_path / "d/datapackage.json").read_text())
    assert recorded_command_prints_the_table(knight, tmp_path / "d")
    assert (tmp_path / "d/table.csv").read_text().startswith("b,'-T(edges())\n")
    assert package["resources"][0]["schema"]["fields"][1]["name"] == "'-T(edges())"


def recorded_command_prints_the_table(knight, folder):
    package = json.loads((folder / "datapackage.json").read_text())
    again = subprocess.check_output(
        [knight.path, *shlex.split(package["knightgraph"]["command"])[1:]], cwd=folder)
    return again == (folder / "table.csv").read_bytes()


@pytest.mark.parametrize("arguments", [
    "'components(6,6) with holes = h, seed = s' --for h=0..9 --for s=1..9",
    "'components()' --board 5x6 --holes h --seed s --for h=0..9 --for s=1..9",
    "'edges(n,n)' --shape 'column + row >= k' --piece 'turn(2,1)' --for n=4..6 --for k=0..3",
    "'edges()' --board 2x3x4", "'(0-n)/2' --arithmetic c --for n=1..5",
    "'independent_sets(3,n)' --up-to symmetry --for n=1..4"])
def test_every_setting_is_recorded(knight, tmp_path, arguments):
    knight("table", *shlex.split(arguments), "--dataset", "d")
    assert (tmp_path / "d/table.csv").read_text() == knight("table", *shlex.split(arguments)).out
    knight("verify", "d", "--sample", "all")
    assert recorded_command_prints_the_table(knight, tmp_path / "d")
    assert "already" in knight("table", *shlex.split(arguments), "--dataset", "d").err


def test_a_dataset_keeps_its_many_boards(knight, tmp_path):
    (tmp_path / "in").mkdir()
    for name, drawing in [("=a", "...\n#..\n...\n"), ('b "c"; d', "....\n....\n"),
                          ("#1 – x", "#..\n")]:
        (tmp_path / "in" / name).write_text(drawing)
    table = ["table", "degree_count(d)", "--for", "d=0..2", "--boards", "in", "--dataset", "d"]
    knight(*table)
    assert recorded_command_prints_the_table(knight, tmp_path / "d")
    assert knight(*table, "--over", "d", "--summary", "greatest").out.splitlines()[1:] == [
        "1,#1 - x,2", "2,'=a,5", '3,"b ""c""; d",8']
    (tmp_path / "in/=a").write_text("...\n...\n...\n")
    knight.refuses(*table, saying="another command")
    shutil.rmtree(tmp_path / "in")
    knight("verify", "d")
    edit_table(tmp_path / "d", b"\n2,'=a,0,", b"\n2,other,0,")
    assert failures(knight("verify", "d", code=1)) == [("rows", "table.csv")]


def test_the_share_of_random_boards_with_a_tour(knight, tmp_path):
    table = ["table", "tour: hamiltonian(5,6) with holes = h, seed = s", "--for", "h=0..4",
             "--for", "s=1..30", "--over", "s", "--summary", "mean", "--dataset", "d", "--plot"]
    shares = knight(*table, "p.svg").rows
    counted = knight("table", "c: closed_tours(5,6) with holes = h, seed = s", *table[2:6]).rows
    assert [Fraction(row["mean(tour)"]) for row in shares] == [
        Fraction(sum(row["c"] != "0" for row in counted if row["h"] == str(h)), 30)
        for h in range(5)]
    assert knight(*table, "again.svg").rows == shares
    assert (tmp_path / "again.svg").read_text() == (tmp_path / "p.svg").read_text()


def test_random_boards_resume(knight, tmp_path):
    table = ["table", "components(8,8) with holes = h, seed = s", "--for", "h=0..30",
             "--for", "s=1..200"]
    interrupt([knight.path, *table, "--dataset", tmp_path / "d"], tmp_path / "d", 20)
    assert "resuming" in knight(*table, "--dataset", "d").err
    assert (tmp_path / "d/table.csv").read_text() == knight(*table).out


def test_a_journal_of_the_first_release_resumes(knight, tmp_path, root):
    shutil.copytree(root / "tests/dataset/samples/v1-unfinished", tmp_path / "d")
    table = ["table", "degree_count(d)", "--for", "d=0..8", "--board-file", "d/board.txt",
             "--piece", "2,1"]
    assert "resuming with 3 of 9" in knight(*table, "--dataset", "d").err
    assert (tmp_path / "d/table.csv").read_text() == knight(*table).out


def test_a_dataset_of_another_version_is_this_dataset(knight, small):
    package = json.loads((small / "datapackage.json").read_text())
    package["knightgraph"]["version"] = "0.9.0"
    (small / "datapackage.json").write_text(json.dumps(package))
    assert "already" in knight(*SMALL, "--dataset", small).err


@pytest.mark.parametrize("formulas", [["diameter(3,3)"], ["diameter(3,3)", "wiener(2,2)"]])
def test_no_row_is_missing_values_alone(knight, tmp_path, formulas):
    """Frictionless would call it a blank row."""
    knight("table", *formulas, "--dataset", "d")
    schema = json.loads((tmp_path / "d/datapackage.json").read_text())["resources"][0]["schema"]
    assert schema["missingValues"] == []
    assert {field["type"] for field in schema["fields"]} == {"string"}
    knight("verify", "d")


def test_two_threads_write_the_same_files(knight, tmp_path, uneven):
    knight(*UNEVEN, "--threads", 2, "--dataset", "d")
    assert files(tmp_path / "d") == uneven


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_sweep_resumes_and_loses_no_row(knight, tmp_path, uneven, how):
    folder = tmp_path / "d"
    generator = random.Random(int(how))
    for _ in range(2):
        goal = saved_rows(folder) + generator.randrange(10, 60)
        assert interrupt([knight.path, *UNEVEN, "--dataset", folder], folder, goal, how) != 0
    saved = saved_rows(folder)
    assert os.listdir(folder) == ["sweep.unfinished"]
    knight.refuses("verify", "d", saying="unfinished")
    knight.refuses(*SMALL, "--dataset", "d", saying="--replace")
    assert f"resuming with {saved} of 400 rows" in knight(*UNEVEN, "--dataset", "d").err
    assert files(folder) == uneven


def limit_files_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_full_disk_damages_nothing(knight, small, uneven):
    before = files(small)
    knight.refuses(*UNEVEN, "--dataset", small, "--replace", saying="free some space",
                   preexec_fn=limit_files_to(20000))
    assert {name: (small / name).read_bytes() for name in before} == before
    assert "resuming" in knight(*UNEVEN, "--dataset", small, "--replace").err
    assert files(small) == uneven


def test_a_disk_that_fills_at_the_last_file_damages_nothing(knight, small):
    before = files(small)
    tiny = ["table", "k+n", "--for", "k,n=1..2", "--dataset", small, "--replace"]
    knight.refuses(*tiny, saying="datapackage.json", preexec_fn=limit_files_to(500))
    assert {name: (small / name).read_bytes() for name in before} == before
    assert "resuming with 4 of 4" in knight(*tiny).err
    knight("verify", small)


def test_other_work_is_replaced_only_on_request(knight, small):
    before = files(small)
    assert "already" in knight(*SMALL, "--dataset", small).err
    other = ["table", "n^2", "--for", "n=1..3", "--dataset"]
    knight.refuses(*other, small, saying="--replace")
    assert files(small) == before
    (small / "table.csv").write_text("mine\n")
    knight.refuses(*SMALL, "--dataset", small, saying="changed")
    (small / "datapackage.json").unlink()
    knight.refuses(*other, small, saying="table.csv")
    assert files(small) == {"table.csv": b"mine\n"}
    knight(*SMALL, "--dataset", small, "--replace")
    assert files(small) == before


def test_a_refused_dataset_leaves_no_folder(knight, tmp_path):
    knight.refuses("table", "n", "--for", "n=1..3", "--dataset", "d", saying="two columns")
    knight.refuses("table", "9^9^9*n", "--for", "n=1..3", "--dataset", "d")
    knight.refuses("table", "2n", "--for", "n=1..3", "--dataset", "/dev/null/d", saying="folder")
    assert os.listdir(tmp_path) == []


def test_verify_recomputes_every_column(knight, small):
    rows = knight("verify", small).rows
    assert [(row["verdict"], row["checked"]) for row in rows if row["check"] == "values"] == [
        ("ok", "14")] * 4
    assert knight("verify", small, "--sample", 5).rows[-1]["checked"] == "5"


@pytest.mark.parametrize("old, new, failure", [
    (b"\n4,4,24,", b"\n4,4,25,", ("values", "edges(m,n)")),
    (b"\n4,4,24,", b"\n4,4,,", ("values", "edges(m,n)")),
    (b"\n4,4,24,", b"\n4,4,24.0,", ("values", "edges(m,n)")),
    (b",9.6568542", b",9.6568552", ("values", "energy(m,n)")),
    (b",3/4\n", b",x\n", ("values", "m/n")),
    (b"\n4,4,", b"\n4,3,", ("rows", "table.csv")),
    (b",3/4\n", b",3/4,1\n", ("rows", "table.csv")),
    (b",6/7\n", b",6/7\n7,7,1,1,1,1\n", ("rows", "table.csv")),
    (b"trees", b"forests", ("rows", "table.csv")),
])
def test_verify_finds_a_wrong_table_under_a_right_sum(knight, small, old, new, failure):
    edit_table(small, old, new)
    assert failures(knight("verify", small, code=1)) == [failure]


def test_verify_finds_a_changed_or_missing_file(knight, small):
    table = (small / "table.csv").read_bytes()
    (small / "table.csv").write_bytes(table.replace(b",24,", b",42,"))
    assert failures(knight("verify", small, code=1)) == [("sha256", "table.csv")]
    (small / "table.csv").unlink()
    assert failures(knight("verify", small, code=1)) == [("sha256", "table.csv")]


def test_verify_says_when_the_plain_method_is_out_of_reach(knight):
    knight("table", "edges(n,n)", "--for", "n=10^8", "--dataset", "d")
    assert knight("verify", "d", code=3).rows[-1]["verdict"] == "skipped"


@pytest.mark.parametrize("old, new, saying", [
    ('"format": 1', '"format": 3', "format 3"),
    ('"path": "table.csv"', '"path": "../table.csv"', "no file of a dataset"),
    ('"knightgraph":', '"other":', "knightgraph"),
    ("{", "", "not JSON"),
])
def test_verify_refuses_a_package_that_it_cannot_read(knight, small, old, new, saying):
    path = small / "datapackage.json"
    path.write_text(path.read_text().replace(old, new, 1))
    knight.refuses("verify", small, saying=saying)


# A child's peak includes that of the process that it was forked from, so that must be a small one.
MEASURE = ("import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
           "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)")


@pytest.mark.slow
@pytest.mark.resources
@pytest.mark.parametrize("option, table, formula", [
    ("--out", "big", "(2m-3)(2n-3) - 1"), ("--dataset", "big/table.csv", "edges(m,n)")])
def test_ten_million_rows_take_under_100_megabytes(knight, tmp_path, option, table, formula):
    kilobytes = subprocess.check_output(
        [sys.executable, "-c", MEASURE, knight.path, "table", formula, "--for", "m=1..2000",
         "--for", "n=1..5000", option, "big"], cwd=tmp_path)
    assert int(kilobytes) * 1024 < 100e6
    with open(tmp_path / table, "rb") as file:
        lines = sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))
        assert lines == 10**7 + 1
        file.seek(-40, os.SEEK_END)
        assert file.read().endswith(f"\n2000,5000,{3997 * 9997 - 1}\n".encode())
    (tmp_path / table).unlink()


@pytest.mark.resources
def test_two_ranks_write_the_same_files(mpirun, tmp_path, uneven):
    mpirun(2, *UNEVEN, "--dataset", "d")
    assert files(tmp_path / "d") == uneven


@pytest.mark.slow
@pytest.mark.resources
def test_ranks_print_the_same_bytes(knight, mpirun, uneven):
    assert mpirun(3, *UNEVEN).stdout == uneven["table.csv"]
    latex = [*SMALL, "--format", "latex"]
    assert mpirun(2, *latex).stdout.decode() == knight(*latex).out


@pytest.mark.slow
@pytest.mark.resources
def test_every_rank_takes_its_share_of_uneven_rows(mpirun):
    """All the work is in the last quarter of the table, and in every second row of that."""
    measure = [sys.executable, "-c", MEASURE.replace("ru_maxrss", "ru_utime")]
    done = mpirun(2, "table", "sum(k^2 mod n, k=1..if(n > 300 and n mod 2 = 0, 10^6, 1))", "--for",
                  "n=1..400", "--threads", "1", "--dataset", "d", wrapper=measure)
    less, more = sorted(map(float, done.stdout.split()))
    assert less > more / 5


@pytest.mark.slow
@pytest.mark.resources
def test_ranks_resume_what_threads_began(knight, mpirun, tmp_path, uneven):
    folder = tmp_path / "d"
    interrupt([knight.path, *UNEVEN, "--dataset", folder], folder, 50)
    assert mpirun(2, *UNEVEN, "--dataset", "d").stderr.count(b"resuming") == 1
    assert files(folder) == uneven


@pytest.mark.slow
@pytest.mark.resources
def test_ranks_report_an_error_once(knight, mpirun):
    for table in (["table", "edges(n", "--for", "n=1..3"],
                  ["table", "if(n = 5000, 9^9^9, n)", "--for", "n=1..9999"]):
        alone = knight.refuses(*table)
        shared = mpirun(2, *table, code=2)
        assert shared.stdout.decode() == alone.out
        assert shared.stderr.decode().count(alone.err) == 1
    differing = mpirun(1, "table", "1", ":", "-n", "1", knight.path, "table", "2", code=2)
    assert b"ranks differ" in differing.stderr


@pytest.mark.slow
@pytest.mark.resources
def test_ranks_may_run_alone(mpirun):
    assert sorted(mpirun(2, "table", "6*7", "--no-mpi").stdout.split()) == [
        b"42", b"42", b"6*7", b"6*7"]
