"""Fixtures for the tests that drive the program. KNIGHT_BUILD names another build folder."""
import csv
import io
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / os.environ.get("KNIGHT_BUILD", "build")

# A long recurrence is one cell of megabytes.
csv.field_size_limit(sys.maxsize)


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.out)))


class Knight:
    path = BUILD / "knight"

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, code=0, timeout=600, **options):
        """Runs the program and asserts its exit code, unless `code` is None."""
        done = subprocess.run([self.path, *map(str, arguments)], cwd=self.folder, timeout=timeout,
                              capture_output=True, encoding="utf-8", **options)
        assert code in (None, done.returncode), done.stdout[-2000:] + done.stderr[-4000:]
        return Result(done.returncode, done.stdout, done.stderr)

    def refuses(self, *arguments, saying="", **options):
        result = self(*arguments, code=2, **options)
        assert len(result.err.splitlines()) == 1, result.err
        assert saying in result.err
        return result


@pytest.fixture
def knight(tmp_path):
    return Knight(tmp_path)


@pytest.fixture
def mpirun(knight, tmp_path):
    """Runs ranks of knight on this machine alone."""
    if not shutil.which("mpirun") or b"MPI_Init" not in knight.path.read_bytes():
        pytest.skip("needs mpirun and a build with MPI")
    environment = dict(os.environ, OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1",
                       OMPI_MCA_rmaps_base_oversubscribe="1", OMPI_MCA_plm="isolated",
                       OMPI_MCA_pml="ob1", OMPI_MCA_btl="self,vader",
                       OMPI_MCA_oob_tcp_if_include="lo")

    def run(ranks, *arguments, code=0, wrapper=()):
        done = subprocess.run(["mpirun", "-n", str(ranks), *wrapper, knight.path, *arguments],
                              cwd=tmp_path, env=environment, capture_output=True,
                              stdin=subprocess.DEVNULL, timeout=120)
        assert done.returncode == code, done.stderr
        return done
    return run


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def build():
    return BUILD


@pytest.fixture(scope="session")
def report(tmp_path_factory):
    """The folder of one run of `knight report`; its summary is in ../summary.txt."""
    folder = tmp_path_factory.mktemp("report")
    (folder / "summary.txt").write_text(Knight(folder)("report").out)
    return folder / "report"


@pytest.fixture(scope="session")
def published():
    """OEIS number -> (offset, terms)."""
    with open(ROOT / "data/published/sequences.csv", encoding="utf-8") as file:
        return {row["oeis"]: (int(row["offset"]), [int(term) for term in row["terms"].split()])
                for row in csv.DictReader(file)}
