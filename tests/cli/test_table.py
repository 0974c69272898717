"""knight table, to a stream."""
import os
import random
import re
import subprocess
from fractions import Fraction

import networkx
import pytest


def knight_graph(rows, columns, a=1, b=2):
    graph = networkx.Graph()
    graph.add_nodes_from((x, y) for x in range(columns) for y in range(rows))
    graph.add_edges_from((p, q) for p in graph for q in graph
                         if sorted((abs(p[0] - q[0]), abs(p[1] - q[1]))) == [a, b])
    return graph


def test_a_column_a_variable_then_a_column_a_formula(knight):
    expected = ['m,n,"edges(m,n)","diameter(m,n)"']
    for m in range(1, 6):
        for n in range(m, 7):
            graph = knight_graph(m, n)
            diameter = networkx.diameter(graph) if networkx.is_connected(graph) else ""
            expected.append(f"{m},{n},{graph.number_of_edges()},{diameter}")
    result = knight("table", "edges(m,n)", "diameter(m,n)", "--for", "m=1..5", "--for", "n=m..6")
    assert result.out.splitlines() == expected


def test_the_piece_is_swept(knight):
    rows = knight("table", "e: edges(6,7)", "--piece", "a,b", "--for", "a=1..3",
                  "--for", "b=a..4").rows
    assert len(rows) == 9
    for row in rows:
        assert int(row["e"]) == knight_graph(6, 7, int(row["a"]), int(row["b"])).number_of_edges()


def test_walk_options_are_swept(knight):
    rows = knight("table", "steps: walk_steps(c) with visits = k", "--for", "k=1..2",
                  "--for", "c=8").rows
    assert [row["steps"] for row in rows] == [
        knight("walk", "--visits", k).rows[0]["steps"] for k in (1, 2)]
    assert rows[0]["steps"] == "2015"


def test_formats(knight, published):
    offset, terms = published["A018842"]
    bfile = knight("table", "sphere(k)", "--for", f"k=0..{len(terms) - 1}", "--format", "bfile")
    assert bfile.out == "".join(f"{k} {term}\n" for k, term in enumerate(terms, offset))
    table = ("table", "n^3/2", "--for", "n=9..10", "--format")
    assert knight(*table, "text").out == " n  n^3/2\n 9  729/2\n10    500\n"
    latex = knight(*table, "latex").out
    assert latex.startswith("\\begin{tabular}{rr}\n") and "10 & 500 \\\\\n\\end{tabular}" in latex


@pytest.mark.parametrize("form", ["csv", "text", "latex"])
def test_threads_change_no_byte(knight, form):
    table = ("table", "spanning_trees(m,n)", "energy(m,n)", "wiener(m,n)/(m*n)", "--for", "m=1..7",
             "--for", "n=1..9", "--format", form, "--threads")
    assert knight(*table, 1).out == knight(*table, 2).out


@pytest.mark.parametrize("arguments, saying", [
    (["--for", "n=1..3"], "knight table"),
    (["edges(m,n)", "--for", "n=1..3"], "--for m="),
    (["n", "--for", "n=3..1"], "no case"),
    (["n", "--for", "n=1..10^18"], ""),
    (["spanning_trees(n,n)", "--for", "n=1..10^9"], "at n="),
    (["m", "n", "--for", "m,n=1..3", "--format", "bfile"], "two columns"),
    (["diameter(n,n)", "--for", "n=1..5", "--format", "bfile"], "undefined"),
    (["sqrt(2)*10^11*n", "--for", "n=1..5", "--format", "bfile"], "integers"),
    (["n", "--for", "n=1..3", "--replace"], "--dataset"),
    (["n", "--for", "n=1..3", "--dataset", "d"], "--out"),
    (["n", "--for", "n=1..3", "--over", "s"], "no variable"),
    (["n", "--for", "n=1..3", "--over", "n", "--summary", "median"], "greatest"),
    (["n", "--for", "n=1..3", "--summary", "mean"], "--over"),
    (["n", "--for", "n=1..3", "--matrix"], "two variables"),
    (["m", "2n", "--for", "m,n=1..3", "--matrix"], "--y"),
    (["m*n", "--for", "m,n=1..9999", "--matrix"], "at most"),
    (["2n", "--for", "n=1..3", "--plot", "p.jpg"], ".svg"),
    (["2n", "--for", "n=1..3", "--plot", "p.svg", "--y", "3n"], "'2n'"),
    (["2n", "--for", "n=1..3", "--plot", "table.csv"], "two files"),
    (["10^(200n)", "--for", "n=1..3", "--plot", "p.svg"], "logarithm"),
    (["diameter(n,n)", "--for", "n=2..3", "--plot", "p.svg"], "no point"),
    (["edges()", "--boards", "."], "no board"),
    (["edges()", "--boards", ".", "--board", "8x8"], "leave out"),
])
def test_a_refusal_leaves_no_file(knight, tmp_path, arguments, saying):
    knight.refuses("table", *arguments, "--out", "table.csv", saying=saying, timeout=20)
    assert os.listdir(tmp_path) == []


def test_rows_stream_and_a_closed_pipe_ends_the_sweep(knight):
    with subprocess.Popen([knight.path, "table", "n^2", "--for", "n=1..10^11"],
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert [process.stdout.readline() for _ in range(3)] == [b"n,n^2\n", b"1,1\n", b"2,4\n"]
        process.stdout.close()
        assert process.wait(timeout=20) != 0


def test_a_full_device_is_reported(knight):
    knight.refuses("table", "n", "--for", "n=1..10^10", "--out", "/dev/full", saying="space")


@pytest.mark.parametrize("formula, values, saying", [
    ("n^2", "n=1..9 step 2", "gap after index 1"), ("10^n", "n=990..999", "index 996 is over"),
    ("10^n", "n=990..995", "")])
def test_a_bfile_that_the_oeis_would_not_take_gets_a_warning(knight, formula, values, saying):
    result = knight("table", formula, "--for", values, "--format", "bfile")
    assert saying in result.err and bool(result.err) == bool(saying)
    assert (max(map(len, result.out.splitlines())) > 1000) == ("over" in saying)


@pytest.mark.parametrize("options", [[], ["--format", "text"], ["--dataset", "d"]])
def test_values_that_rest_on_the_tolerance_are_named(knight, options):
    close = "sign(energy(4,n) - energy(n,4) + if(n < 6, 1, 0))"
    result = knight("table", close, "--for", "n=4..7", *options)
    assert "2 values rest on the tolerance" in result.err and "n=6" in result.err
    assert "?" not in result.out
    assert "tolerance" not in knight("table", close, "--for", "n=4..5").err


def test_a_summary_is_that_of_the_rows(knight):
    table = ["table", "d: diameter(m,n)", "e: energy(m,n)", "--for", "m=2..5", "--for", "n=2..7"]
    rows = knight(*table).rows
    result = knight(*table, "--over", "m")
    assert [line["n"] for line in result.rows] == list("234567")
    for line in result.rows:
        known = [int(row["d"]) for row in rows if row["n"] == line["n"] and row["d"]]
        assert [line[f"{name}(d)"] for name in ("mean", "least", "greatest", "count")] == (
            [str(Fraction(sum(known), len(known))), str(min(known)), str(max(known)),
             str(len(known))] if known else ["", "", "", "0"])
        energies = [float(row["e"]) for row in rows if row["n"] == line["n"]]
        assert float(line["mean(e)"]) == pytest.approx(sum(energies) / 4, rel=1e-10)
    assert f"{sum(not row['d'] for row in rows)} in all" in result.err
    assert knight("table", "v: 2^(70+m) - n", "--for", "m,n=0..1", "--over", "m,n", "--summary",
                  "greatest,mean").out == f"greatest(v),mean(v)\n{2**71},{3 * 2**70 - 1}/2\n"


def test_a_matrix_has_the_shape_of_its_board(knight):
    far = networkx.eccentricity(knight_graph(4, 6))
    for ranges in (["x=0..5", "y=0..3"], ["y=0..3", "x=0..5"]):
        matrix = knight("table", "eccentricity(4,6,x,y)", "--for", ranges[0], "--for", ranges[1],
                        "--matrix").out
        assert matrix.splitlines() == [",".join(str(far[x, y]) for x in range(6)) for y in range(4)]
    assert knight("table", "10m+n", "--for", "m=1..5 step 2", "--for", "n=m..5 step 2",
                  "--matrix").out == "11,13,15\n,33,35\n,,55\n"


def tikz_of(knight, *arguments):
    knight("table", *arguments, "--plot", "p.tikz")
    return (knight.folder / "p.tikz").read_text()


def test_a_heat_map_labels_its_axes_and_cells(knight):
    picture = tikz_of(knight, "v: 100m+n", "--for", "m=2..3", "--for", "n=10..30 step 10")
    at = {text: (x, y) for x, y, text in re.findall(r"at \((.*),(.*)\) \{(.*)\};", picture)}
    assert at["230"][0] == at["330"][0] == at["30"][0] and at["210"][0] == at["10"][0]
    assert float(at["n"][1]) < float(at["10"][1]) < float(at["210"][1]) < float(at["310"][1])


@pytest.mark.parametrize("options, xs, lines", [([], [1, 2, 3, 4], 3),
                                                (["--x", "c", "--y", "s"], [1, 8, 27, 64], 0)])
def test_a_plot_puts_each_point_in_its_place(knight, options, xs, lines):
    picture = tikz_of(knight, "s: n^2", "c: n^3", "--for", "n=1..4", *(options or ["--y", "s"]))
    dots = [(float(x), float(y)) for x, y in re.findall(r"\(([\d.]+),([\d.]+)\) circle", picture)]
    for axis, values in enumerate([xs, [1, 4, 9, 16]]):
        assert [(dot[axis] - dots[0][axis]) / (dots[-1][axis] - dots[0][axis])
                for dot in dots] == pytest.approx(
            [(value - 1) / (values[-1] - 1) for value in values], abs=1e-3)
    assert dots[-1][1] < dots[0][1]
    assert sum(f"-- ({x:.2f},{y:.2f})" in picture for x, y in dots) == lines


@pytest.mark.parametrize("source", ["folder", "file"])
def test_many_boards_get_a_row_each(knight, tmp_path, source):
    generator = random.Random(1)
    (tmp_path / "folder").mkdir()
    drawings, expected = [], []
    for number in range(12):
        graph = knight_graph(rows := generator.randint(3, 6), columns := generator.randint(3, 6))
        graph.remove_nodes_from(generator.sample(sorted(graph), 3))
        drawings.append("".join("".join(".#"[(x, y) not in graph] for x in range(columns)) + "\n"
                                for y in range(rows)))
        (tmp_path / f"folder/b,{number:02}.txt").write_text(drawings[-1])
        expected.append([graph.number_of_edges(), networkx.number_connected_components(graph)])
    (tmp_path / "file").write_text("\n".join(drawings))
    table = ["table", "e: edges()", "c: components()", "--boards", source]
    rows = knight(*table).rows
    assert [[int(row["e"]), int(row["c"])] for row in rows] == expected
    assert (rows[0]["board"], rows[0]["name"]) == (
        "1", "b,00.txt" if source == "folder" else "line 1")
    assert rows[-1]["name"] in knight(*table, "--format", "text").out
    assert knight(*table, "--over", "board").rows[0]["least(e)"] == str(min(expected)[0])
