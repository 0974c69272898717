"""Every format of `knight export`, read back by another program."""
import io
import resource
import subprocess
import tempfile

import networkx as nx
import pandas
import pydot
import pytest
import scipy.io
from peer_graphs import Case

CASES = [Case((1, 1)), Case((1, 5)), Case((2, 4)), Case((3, 3)), Case((4, 4), wrap="torus"),
         Case((7, 9)), Case((5, 4), "king+knight", "cylinder"),
         Case((5, 6), "camel", holes=((0, 0), (3, 2))), Case((2, 3, 4))]


def nauty(program, *arguments, text):
    return subprocess.run([f"nauty-{program}", *arguments], input=text, check=True,
                          capture_output=True, encoding="ascii").stdout


def read_csv(text):
    return nx.from_pandas_edgelist(pandas.read_csv(io.StringIO(text)))


def read_dimacs(text):
    with tempfile.NamedTemporaryFile("w") as file:  # dimacs2g cannot read a pipe
        file.write(text)
        file.flush()
        return nx.from_sparse6_bytes(nauty("dimacs2g", file.name, text="").strip().encode())


def read_dot(text):
    (parsed,) = pydot.graph_from_dot_data(text)
    graph = nx.MultiGraph()
    # Some versions of pydot take the last line end for a node.
    graph.add_nodes_from((int(node.get_name()), node.get_attributes())
                         for node in parsed.get_nodes() if node.get_name().isdigit())
    graph.add_edges_from((int(edge.get_source()), int(edge.get_destination()))
                         for edge in parsed.get_edges())
    return graph


READERS = {
    "csv": read_csv,
    "edgelist": lambda text: nx.parse_edgelist(text.splitlines(), nodetype=int),
    "graph6": lambda text: nx.from_graph6_bytes(text.strip().encode()),
    "sparse6": lambda text: nx.from_sparse6_bytes(text.strip().encode()),
    "graphml": lambda text: nx.parse_graphml(text, node_type=int),
    "dot": read_dot,
    "dimacs": read_dimacs,
    "mtx": lambda text: nx.Graph(scipy.io.mmread(io.StringIO(text)).toarray()),
}


def edge_list(graph):
    return sorted(sorted(edge) for edge in graph.edges())


@pytest.mark.parametrize("case", CASES, ids=str)
@pytest.mark.parametrize("name", READERS)
def test_another_program_reads_the_same_graph(knight, tmp_path, name, case):
    graph = READERS[name](knight("export", *case.options(tmp_path), "--format", name).out)
    expected = case.graph()
    if name in ("csv", "edgelist"):
        expected.remove_nodes_from(list(nx.isolates(expected)))
    assert sorted(graph) == sorted(expected)
    assert edge_list(graph) == edge_list(expected)


@pytest.mark.parametrize("case", CASES[-2:], ids=str)
def test_coordinates(knight, tmp_path, case):
    cells, axes = case.cells(), "xyz"[:len(case.sides)]
    texts = {name: knight("export", *case.options(tmp_path), "--format", name)
             for name in ("csv", "graphml", "dot")}
    for row in texts["csv"].rows:
        for end in ("source", "target"):
            assert tuple(int(row[f"{end}_{axis}"]) for axis in axes) == cells[int(row[end])]
    graphml, dot = READERS["graphml"](texts["graphml"].out), read_dot(texts["dot"].out)
    for vertex, cell in enumerate(cells):
        assert graphml.nodes[vertex] == dict(zip(axes, cell))
        assert dot.nodes[vertex]["label"].strip('"') == ",".join(map(str, cell))
    assert len({place for _, place in dot.nodes(data="pos")}) == len(cells)


def test_dot_has_row_0_at_the_top_like_the_pictures(knight):
    dot = read_dot(knight("export", "--board", "3x4", "--format", "dot").out)
    assert [dot.nodes[vertex]["pos"] for vertex in (0, 11)] == ['"0,2!"', '"3,0!"']


def test_networkx_reads_an_edgelist_file(knight, tmp_path):
    knight("export", "--board", "8x8", "--out", "g.edgelist")
    assert nx.read_edgelist(tmp_path / "g.edgelist").size() == 168


def test_the_isolated_centre_is_kept_or_mentioned(knight):
    result = knight("export", "--board", "3x3", "--format", "graph6")
    graph = READERS["graph6"](result.out)
    assert (len(graph), graph.size(), result.err) == (9, 8, "")
    assert "leaves out the square" in knight("export", "--board", "3x3").err
    assert knight("export", "--board", "4x4").err == ""


def test_the_bytes_are_nautys_own(knight, tmp_path):
    # Rows with holes give every kind of padding, the one that could be misread as a loop included.
    cases = [Case((1, order + 1), "wazir", holes=((hole, 0),))
             for order in (2, 4, 8, 16, 32) for hole in range(max(order - 7, 0), order + 1)]
    cases += [Case((1, order + 2), "wazir", holes=((hole, 0), (order, 0)))
              for order in (4, 8, 16) for hole in range(order - 1)]
    cases += [Case((2, 31)), Case((7, 9)), Case((30, 30))]
    dense, sparse = ("".join(knight("export", *case.options(tmp_path), "--format", name).out
                             for case in cases) for name in ("graph6", "sparse6"))
    assert nauty("copyg", "-sq", text=dense) == sparse
    assert nauty("copyg", "-gq", text=sparse) == dense


def test_sparse6_has_a_longer_header_for_large_graphs(knight):
    text = knight("export", "--board", "1x258048", "--piece", "0,258046", "--format", "sparse6").out
    assert text.startswith(":~~")
    graph = READERS["sparse6"](text)
    assert (len(graph), edge_list(graph)) == (258048, [[0, 258046], [1, 258047]])


def test_the_extension_names_the_format(knight, tmp_path):
    for extension, name in [("g6", "graph6"), ("GraphML", "graphml"), ("mtx", "mtx")]:
        knight("export", "--board", "4x5", "--out", f"k.{extension}")
        expected = knight("export", "--board", "4x5", "--format", name).out
        assert (tmp_path / f"k.{extension}").read_text() == expected


@pytest.mark.parametrize("arguments, saying", [
    ("--board 8x8 --format gml", "not a graph format"),
    ("--board 8x8 --out k.png", "--format"),
    ("--board inf", "finite"),
    ("--board 4x4x4 --wrap torus", "wrapped"),
    ("--board 4x0x4", "at least 1"),
    ("--board 1000x1000 --out k.g6", "sparse6"),
    ("--board 1000000000x1000000000 --out k.csv", "2^36"),
    ("--board 100000x100000x100000 --out k.csv", "too many"),
    ("--board 8x8 --out missing/k.csv", "missing"),
    ("--format dot", "--board"),
])
def test_refusals_leave_no_file(knight, tmp_path, arguments, saying):
    knight.refuses("export", *arguments.split(), saying=saying, timeout=20)
    assert not list(tmp_path.iterdir())


@pytest.mark.resources
def test_a_board_is_streamed(knight, tmp_path):
    def limit_memory():  # the stored graph would take 400 MB
        resource.setrlimit(resource.RLIMIT_DATA, (60 << 20, 60 << 20))

    knight("export", "--board", "1000x1000", "--out", "k.mtx", preexec_fn=limit_memory)
    assert scipy.io.mminfo(tmp_path / "k.mtx")[:3] == (10**6, 10**6, 4 * 999 * 998)
