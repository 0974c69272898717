"""The rules of docs/architecture.md on what may include what."""
import re

import pytest

LAYERS = ["support", "io", "algebra", "board", "graph", "frontier", "invariant", "distance",
          "spectral", "walk", "tour", "formula", "proof", "quantity", "claim", "guess", "dataset",
          "picture"]


def includes(folder):
    """(file relative to `folder`, included name) for every include of the sources under it."""
    return [(path.relative_to(folder), name)
            for path in folder.rglob("*.[ch]pp")
            for name in re.findall(r'^\s*#\s*include\s*[<"](.*?)[>"]', path.read_text(), re.M)]


def trespasses(root):
    """The includes that show a folder's detail/ to another folder, directly or by a header."""
    def is_allowed(path, name):
        is_own = path.parts[:2] == tuple(name.split("/")[:2])
        return is_own and (path.suffix == ".cpp" or "detail" in path.parts)

    return [(path, name) for path, name in includes(root / "lib") + includes(root / "analysis")
            if ".." in name or (name.startswith("knightgraph/") and "/detail/" in name
                                and not is_allowed(path, name))]


def promised(root):
    return (root / "cmake/promised_headers.txt").read_text().split()


def test_a_folder_includes_only_those_before_it(root):
    own = [(path, name) for path, name in includes(root / "lib/knightgraph")
           if name.startswith("knightgraph/")]
    assert own
    assert [(path, name) for path, name in own
            if LAYERS.index(name.split("/")[1]) > LAYERS.index(path.parts[0])] == []


def test_a_detail_folder_is_private(root):
    assert trespasses(root) == []


@pytest.mark.parametrize("source, count", [
    ("lib/knightgraph/board/board.cpp", 0), ("lib/knightgraph/board/detail/other.hpp", 0),
    ("lib/knightgraph/board/board.hpp", 1), ("lib/knightgraph/graph/detail/graph.cpp", 1),
    ("lib/python/module.cpp", 1), ("analysis/main.cpp", 1)])
def test_a_trespass_is_noticed(tmp_path, source, count):
    (tmp_path / source).parent.mkdir(parents=True)
    (tmp_path / source).write_text('#include "knightgraph/board/detail/secret.hpp"\n')
    assert len(trespasses(tmp_path)) == count


def test_promised_headers_show_only_each_other_boost_and_eigen(root):
    headers = promised(root)
    assert [(path, name) for path, name in includes(root / "lib/knightgraph")
            if str(path) in headers and name.removeprefix("knightgraph/") not in headers
            and not re.fullmatch(r"[a-z_]+|(boost|Eigen)/.*", name)] == []


def test_the_manual_lists_every_promised_header(root):
    page = (root / "docs/cpp.md").read_text()
    assert [header for header in promised(root) if f"`{header}`" not in page] == []


def test_the_version_is_the_same_everywhere(root, knight):
    version = knight("--version").out.split()[1]
    assert f'version = "{version}"' in (root / "pyproject.toml").read_text()
    assert f"\nversion: {version}\n" in (root / "CITATION.cff").read_text()
