"""The Python package, installed by pip from a git URL into a folder outside the checkout.

With KNIGHTGRAPH_INSTALLED set, the package that Python already finds is tested instead.
"""
import csv
import doctest
import importlib
import os
import signal
import sys
import threading
from fractions import Fraction
from pathlib import Path

import networkx
import numpy
import pandas
import pytest

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def kg(request, run, tmp_path_factory):
    if "KNIGHTGRAPH_INSTALLED" not in os.environ:
        folder = tmp_path_factory.mktemp("site")
        run(sys.executable, "-m", "pip", "install", "--no-index", "--no-deps",
            "--no-build-isolation", "--target", folder,
            "git+" + request.getfixturevalue("repository_url"), cwd=folder)
        sys.path.insert(0, str(folder))
    return importlib.import_module("knightgraph")


def rows(report, name):
    with open(report / name, encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_it_is_typed_and_outside_the_checkout(kg, root):
    folder = Path(kg.__file__).parent
    assert root not in folder.parents
    assert (folder / "py.typed").exists()
    stubs = (folder / "_core.pyi").read_text()
    assert [name for name in dir(kg._core) if name[0] != "_" and name not in stubs] == []


def test_the_reports_matrices_and_spectra(kg, report):
    for path in (report / "degree_matrices").iterdir():
        assert numpy.array_equal(kg.degree_matrix(path.stem), pandas.read_csv(path, header=None))
    spectrum = [(pytest.approx(float(row["eigenvalue"]), abs=1e-10), int(row["multiplicity"]))
                for row in rows(report, "spectra.csv") if row["m"] == "8"]
    assert kg.spectrum(8) == spectrum


def test_the_reports_edges_distances_and_walks(kg, report):
    frame = kg.table(["edges(m,n)", "components(m,n)"], {"m": (1, 20), "n": range(1, 21)})
    assert numpy.array_equal(frame, pandas.read_csv(report / "edges.csv").iloc[:, :4])
    for row in rows(report, "distances.csv")[::37]:
        assert kg.distance((int(row["x"]), int(row["y"]))) == int(row["distance"])
    for row in rows(report, "walks.csv"):
        end = kg.walk(cutoff=row["cutoff"])
        assert (end.steps, end.last_square) == (int(row["steps"]), int(row["last_square"]))


def test_graphs_agree_with_networkx(kg):
    board = kg.Board(5, 7, wrap="cylinder", holes=[(1, 2), "c1"])
    graph = kg.to_networkx(board, "zebra")
    assert len(graph) == 33
    assert (networkx.to_numpy_array(graph) == kg.adjacency_matrix(board, (2, 3)).toarray()).all()
    assert kg.laplacian_matrix(board, "zebra").diagonal().tolist() == [d for _, d in graph.degree]
    found = kg.distance_matrix(board, "zebra", start=(6, 4))
    assert {(x, y): d for (y, x), d in numpy.ndenumerate(found) if d >= 0} == dict(
        networkx.shortest_path_length(graph, (6, 4)))
    assert kg.eccentricity_matrix(8).max() == networkx.diameter(kg.to_networkx(8))
    assert networkx.is_simple_path(kg.to_networkx(6), kg.tour(6).squares)
    assert kg.tour(6, closed=False, start="a1", to="f1").squares[::35] == [(0, 0), (5, 0)]
    assert kg.tour(5).verdict == "impossible"


def test_numbers_stay_exact(kg):
    assert kg.evaluate("-(7^9000)") == -7 ** 9000
    assert kg.evaluate("1/3") == Fraction(1, 3)
    assert kg.evaluate("diameter(3,3)") is None
    frame = kg.table(["diameter(n,n)", "2^(20n)", "n/2", "energy(n,n)"], "n=3..4")
    assert [str(kind) for kind in frame.dtypes] == ["int64", "Int64", "object", "object", "float64"]
    assert frame["2^(20n)"][1] == 2 ** 80


def test_a_python_function_as_the_closed_form(kg):
    def closed_form(m, n):
        return (2 * m - 3) * (2 * n - 3) - 1

    wrong = kg.check("edges(m,n)", "m,n=1..12", against=closed_form)
    assert not wrong
    assert wrong.counterexamples[0] == ({"m": 1, "n": 2}, 0, -2)
    assert kg.check("edges(m,n) for m,n >= 2", against=closed_form)
    assert kg.check("f(n) = 3^n/2", "n=0..99", functions={"f": lambda n: Fraction(3 ** n, 2)})
    assert kg.check("edges(n,n)", "n=1..9", against=lambda n: numpy.int64(4 * (n - 1) * (n - 2)))
    with pytest.raises(KeyError):
        kg.check("edges(n,n)", against=lambda n: {}[n])


def test_guess_and_prove(kg):
    found = kg.guess("cycles(n,n,4)")
    assert found.proved and kg.prove(found.claim)
    assert "\\begin{document}" in kg.explain(found.claim, format="latex")
    assert kg.prove("distance(x,x) = 2*ceil(x/3) for x >= 0").counterexample == ({"x": 2}, 4, 2)


def test_pictures_show_in_a_notebook(kg, tmp_path):
    for picture in [kg.draw(5, show="cycles"), kg.draw_walk(), kg.draw_heat_map([[1, 2], [3, 4]]),
                    kg.draw_tour(kg.tour(6).squares, 6),
                    kg.draw_counterexamples("distance(x,y) > 2")]:
        assert picture._repr_png_()[0].startswith(b"\x89PNG")
    kg.draw("2x10", show="components").save(tmp_path / "a.pdf")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_errors_are_pythons_own_kinds(kg):
    with pytest.raises(ValueError, match="not a board"):
        kg.degree_matrix("8y8")
    with pytest.raises(OSError):
        kg.Board.read("no such file")
    with pytest.raises(kg.LimitError):
        kg.degree_matrix(10 ** 9)


def test_long_work_releases_the_gil_and_stops_at_ctrl_c(kg):
    # The timer's thread can send the signal only while the work has released the GIL.
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        kg.evaluate("wiener(1000,1000)", method="search")
    signal.signal(signal.SIGINT, previous)
    assert kg.evaluate("wiener(8,8)") == 5804


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_examples(kg, root, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (root / page).read_text().replace("```", "\n")
    example = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(example)
    assert attempted and not failed


def test_sums_and_counts_agree_with_networkx_on_a_shaped_random_board(kg):
    options = {"shape": "column + row < n + 1", "holes": 2, "seed": 5, "piece": "turn(2,1)+wazir"}
    board = kg.Board(4, 4, shape=lambda x, y: x + y < 5, holes=2, seed=5)
    assert board == kg.Board(4, 4, shape=options["shape"], holes=2, seed=5)
    graph = kg.to_networkx(board, options["piece"])
    assert kg.evaluate("zagreb2(4,4)", **options) == sum(
        graph.degree[u] * graph.degree[v] for u, v in graph.edges)
    assert kg.evaluate("independent_sets(4,4)", **options) == 1 + len(
        list(networkx.enumerate_all_cliques(networkx.complement(graph))))
    box = kg.to_networkx(kg.Board(4, 5, layers=3))
    assert kg.evaluate("edges()", board="3x4x5") == len(box.edges)
    assert kg.evaluate("(0-7)/2", arithmetic="c") == -3
    assert kg.table("edges(5,5)", "b=1..2", piece="1,b")["edges(5,5)"].tolist() == [32, 48]


def test_a_value_for_each_square(kg):
    assert numpy.array_equal(kg.value_matrix("degree(3,5,x,y)", "x=0..4, y=0..2"),
                             kg.degree_matrix("3x5"))
    gaps = kg.value_matrix("diameter(m,n)", "m=3..4, n=3..5")
    assert numpy.isnan(gaps[0, 0]) and gaps.shape == (2, 3)
    assert gaps[0, 2] == networkx.diameter(kg.to_networkx((3, 5)))
    assert kg.value_matrix("a/b", "a,b=1..2").tolist() == [[1, Fraction(1, 2)], [2, 1]]
    assert kg.draw_heat_map(gaps) and kg.draw_optimum("domination_number(5,5)")


def test_a_quantity_of_ones_own(kg):
    def reach(board, piece, x, y):
        """the squares within two moves"""
        return len(networkx.ego_graph(kg.to_networkx(board, piece), (x, y), 2))

    mine = kg.Registry()
    mine.add(reach, cost=lambda board, piece, x, y: len(board) ** 4 / 1e9)
    assert kg.check("reach(n,n,x,0) = count(distance(n,n,x,0,v) <= 2, v in squares(n,n))",
                    "n=4..6, x=0..5", registry=mine).undefined == 3
    assert kg.table("reach(4,4)", "n=1..1", board=9, registry=mine).iloc[0, 1] == 41
    assert "the squares within two moves" in kg.quantities(mine)["meaning"].tolist()
    with pytest.raises(kg.LimitError):
        kg.evaluate("reach(999,999,0,0)", registry=mine)
    with pytest.raises(kg.InputError):
        kg.evaluate("reach(8,8,0,0)")


def test_another_program_as_the_closed_form(kg):
    source = "import sys\nfor n in sys.stdin: print(4 * (int(n) - 1) * max(int(n) - 3, 0))"
    result = kg.check("edges(n,n)", "n=1..9", program=[sys.executable, "-c", source])
    assert result.counterexamples[0] == ({"n": 3}, 8, 0)
    with pytest.raises(kg.InputError, match="n=1"):
        kg.check("edges(n,n)", "n=1..9", program="false")


def test_what_is_unsure_gives_a_warning(kg, tmp_path):
    close = "sign(spectral_radius(3,4) + 10^-30 - spectral_radius(4,3))"
    with pytest.warns(RuntimeWarning, match="tolerance"):
        kg.evaluate(close)
    with pytest.warns(RuntimeWarning, match="tolerance"):
        kg.table(close, "n=1..2")
    assert kg.check(close + " = 1").undecided == 1
    (tmp_path / "board.txt").write_text("My little board\n..x\n...\n")
    with pytest.warns(RuntimeWarning, match="board.txt"):
        assert len(kg.Board.read(tmp_path / "board.txt", hole_marks="x")) == 5
