"""Missing and old libraries, and the source archive. Nothing here is compiled."""
import re
import shutil
import subprocess
import sys
import tarfile

import pytest

pytestmark = pytest.mark.slow


def configure(source, folder, *definitions):
    done = subprocess.run(["cmake", "-G", "Ninja", "-S", source, "-B", folder, *definitions],
                          capture_output=True, text=True)
    return done.returncode, " ".join((done.stdout + done.stderr).split())


@pytest.fixture
def old_flint(tmp_path):
    (tmp_path / "old/flint").mkdir(parents=True)
    (tmp_path / "old/flint/flint.h").write_text(
        "#define __FLINT_VERSION 2\n#define __FLINT_VERSION_MINOR 6\n")
    return f"-DKNIGHTGRAPH_FLINT_INCLUDE_DIR={tmp_path / 'old'}"


def test_configuring_names_all_that_is_old_or_absent(root, tmp_path, old_flint):
    code, said = configure(root, tmp_path / "build", old_flint,
                           "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON")
    assert code != 0
    assert "flint 2.8 or later (found 2.6)" in said and "hwy 1.0 or later (not found)" in said


@pytest.mark.parametrize("mode", ["QUIET", "REQUIRED"])
def test_find_package_fails_softly_unless_required(root, tmp_path, old_flint, mode):
    (tmp_path / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.21)\nproject(user CXX)\n"
        f"find_package(knightgraph {mode})\nmessage(STATUS found=${{knightgraph_FOUND}})\n")
    code, said = configure(tmp_path, tmp_path / "build", f"-Dknightgraph_DIR={root / 'cmake'}",
                           old_flint, "-DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON")
    assert (code == 0) == ("found=0" in said) == (mode == "QUIET")
    assert ("knightgraph needs fmt" in said) == (mode == "REQUIRED")


def test_the_manual_states_the_versions_that_are_checked(root):
    text = "".join((root / "cmake" / name).read_text()
                   for name in ("dependencies.cmake", "settings.cmake"))
    checked = re.findall(r"knightgraph_find_\w+\((\w+) ([\d.]+)", text)
    manual = (root / "docs/install.md").read_text().lower()
    names = {"Eigen3": "eigen", "hwy": "highway", "nlohmann_json": "json"}
    assert len(checked) > 10
    for name, oldest in checked:
        assert f"{names.get(name, name.lower())} | {oldest} |" in manual
        assert f"{names.get(name, name.lower())}]" in (root / "NOTICE.md").read_text().lower()


def test_the_source_archive_configures_and_names_its_licence(root, run, tmp_path):
    tracked = run("git", "ls-files", "-co", "--exclude-standard", cwd=root).splitlines()
    for name in filter(lambda name: (root / name).is_file(), tracked):
        (tmp_path / "checkout" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(root / name, tmp_path / "checkout" / name)
    run(sys.executable, "-c", "from setuptools import build_meta; build_meta.build_sdist('..')",
        cwd=tmp_path / "checkout")
    [archive] = tmp_path.glob("knightgraph-*.tar.gz")
    with tarfile.open(archive) as opened:
        opened.extractall(tmp_path)
    source = tmp_path / archive.name.removesuffix(".tar.gz")
    metadata = (source / "PKG-INFO").read_text().splitlines()
    assert {"License: MIT", "License-File: LICENSE"} <= set(metadata)
    assert (source / "NOTICE.md").is_file()
    needed = [name for name in tracked
              if name.startswith(("lib/", "cmake/", "data/embedded/", "data/published/"))]
    assert [name for name in needed if (root / name).exists() != (source / name).exists()] == []
    options = [f"-DKNIGHTGRAPH_{name}=OFF" for name in ("PROGRAM", "TESTS", "INSTALL")]
    code, said = configure(source, tmp_path / "build", *options, "-DKNIGHTGRAPH_PYTHON=ON",
                           f"-DPython_EXECUTABLE={sys.executable}")
    assert code == 0, said
