"""The library as another CMake project's dependency, and the installed program."""
import os
import re
import shutil

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def prefix(build, run, tmp_path_factory):
    """Moved after it is installed, so that nothing may rely on where it was put."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", build, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


def build_the_example(root, run, folder, *definitions, pages=("cpp.md",)):
    """Builds each program of the pages that has its output after it, and compares that."""
    examples = [found for page in pages for found in re.findall(
        r"```cpp\n((?:(?!```).)*int main(?:(?!```).)*)```(?:(?!```).)*```text\n(.*?)```",
        (root / "docs" / page).read_text(), re.S)]
    assert len(examples) >= len(pages)
    shutil.copy(root / "tests/package/consumer/CMakeLists.txt", folder)
    for number, (program, _) in enumerate(examples):
        (folder / f"example{number}.cpp").write_text(program)
    (folder / "headers.cpp").write_text("".join(
        f"#include <knightgraph/{header}>\n"
        for header in (root / "cmake/promised_headers.txt").read_text().split()))
    run("cmake", "-G", "Ninja", "-S", folder, "-B", folder / "build", *definitions)
    run("cmake", "--build", folder / "build", "--parallel", len(os.sched_getaffinity(0)))
    for number, (_, output) in enumerate(examples):
        assert run(folder / f"build/example{number}") == output


def test_find_package(root, run, prefix, tmp_path):
    build_the_example(root, run, tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}",
                      pages=["cpp.md", "counting.md", "methods/frontier.md"])
    assert not list(prefix.rglob("detail"))
    assert not [path for path in prefix.rglob("*.cmake") if str(root) in path.read_text()]


def test_fetch_content(root, run, repository_url, tmp_path):
    build_the_example(root, run, tmp_path, f"-DREPOSITORY={repository_url}")
    assert "_tests" not in run("cmake", "--build", tmp_path / "build", "--target", "help")


def test_the_installed_program_needs_no_checkout(root, run, prefix, report, tmp_path):
    assert str(root / "data").encode() not in (prefix / "bin/knight").read_bytes()
    run(prefix / "bin/knight", "report", cwd=tmp_path)
    assert (tmp_path / "report/claims.csv").read_bytes() == (report / "claims.csv").read_bytes()


def test_the_debian_package(build, run, tmp_path):
    run("cpack", "--config", build / "CPackConfig.cmake", "-B", tmp_path, cwd=tmp_path)
    [package] = tmp_path.glob("knightgraph_*.deb")
    assert "libflint" in run("dpkg-deb", "--field", package, "Depends")
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    assert run(tmp_path / "root/usr/bin/knight", "eval", "edges(8,8)") == "168\n"
