"""`knight tour`, and the counts of tours."""
import pytest


def squares_of(result):
    assert [int(row["step"]) for row in result.rows] == list(range(1, len(result.rows) + 1))
    return [(int(row["x"]), int(row["y"])) for row in result.rows]


def is_knight_move(a, b):
    return abs((a[0] - b[0]) * (a[1] - b[1])) == 2


@pytest.mark.parametrize("rows, columns, options", [
    (8, 8, []), (3, 10, []), (30, 3, []), (23, 30, ["--from", "7,9"]), (8, 8, ["--open"]),
    (4, 25, ["--open"]), (31, 27, ["--open", "--from", "13,17"])])
def test_tour(knight, rows, columns, options):
    squares = squares_of(knight("tour", "--board", f"{rows}x{columns}", *options))
    assert sorted(squares) == [(x, y) for x in range(columns) for y in range(rows)]
    assert all(map(is_knight_move, squares, squares[1:]))
    assert is_knight_move(squares[0], squares[-1]) == ("--open" not in options)
    if "--from" in options:
        assert "{},{}".format(*squares[0]) == options[-1]


@pytest.mark.parametrize("arguments, reason", [
    ("--board 7x7 --open --from 0,1", "minority colour"),
    ("--board 999999999x999999999", "both sides are odd"),
    ("--board 4x50", "shorter side is 4"),
    ("--board 3x8", "Schwenk"),
    ("--board 4x4 --open", "too small"),
    ("--board 3x7 --open --from 3,1", "exhaustive search"),
    ("--board 8x8 --piece camel", "cannot be reached")])
def test_no_tour_gives_the_reason(knight, tmp_path, arguments, reason):
    result = knight("tour", *arguments.split(), "--out", "tour.csv", code=1)
    assert reason in result.err
    assert not list(tmp_path.iterdir())


def test_a_search_that_runs_out_exits_3(knight):
    result = knight("tour", "--board", "10x10", "--piece", "zebra", "--max-steps", 100, code=3)
    assert "--max-steps" in result.err and result.out == ""


def test_refusals(knight):
    knight.refuses("tour", "--board", "1000000000x1000000000", saying="memory")
    knight.refuses("tour", "--board", "8x8", "--from", "8,8", saying="8,8")
    knight.refuses("tour", "--board", "8x8", "--open", "--closed", saying="both")
    knight.refuses("tour", "--verify", "missing.csv", saying="missing.csv")
    knight.refuses("eval", "closed_tours(10,10)")
    knight.refuses("eval", "hamiltonian_paths(10^18,10^18)")


@pytest.mark.parametrize("form", [[], ["--matrix"], ["--format", "text"]])
@pytest.mark.parametrize("board", [
    ["--board", "6x7"], ["--board", "4x5", "--wrap", "cylinder"], ["--board-file", "board.txt"],
    ["--board", "3x4", "--piece", "king"], ["--board", "2x3x4"],
    ["--board", "5x5", "--shape", "triangle", "--piece", "queen"],
    ["--board", "6x6", "--piece", "hex_knight"]])
def test_verify_reads_what_tour_writes(knight, tmp_path, board, form):
    (tmp_path / "board.txt").write_text("##......\n" + "........\n" * 5)
    knight("tour", *board, *form, "--out", "tour.csv")
    assert knight("tour", *board, "--verify", "tour.csv").rows[0]["verdict"] == "closed"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("sample, board, verdict", [("list", "6x6", "closed"),
                                                    ("matrix", "5x5", "open")])
def test_verify_reads_spreadsheet_exports(knight, tmp_path, root, encoding, sample, board, verdict):
    text = (root / f"tests/tour/samples/{sample}.csv").read_text()
    saved = ("My tour\n\n" + text.upper().replace(",", " ; ")).replace("\n", "\r\n")
    (tmp_path / "saved.csv").write_bytes(saved.encode(encoding))
    assert knight("tour", "--verify", "saved.csv").rows == [
        {"board": board, "piece": "knight", "verdict": verdict, "fault": ""}]


def test_verify_names_the_first_fault(knight, tmp_path, root):
    def fault(*arguments):
        return knight("tour", "--verify", *arguments, code=1).rows[0]["fault"]

    (tmp_path / "bad.txt").write_text("a1 c2 c3 a1")
    assert fault("bad.txt") == "step 3: 2,1 to 2,2 is not a knight move"
    samples = root / "tests/tour/samples"
    assert "is open" in fault(samples / "matrix.csv", "--closed")
    assert "not at 2,2" in fault(samples / "matrix.csv", "--from", "c3")
    assert "never visited" in fault(samples / "list.csv", "--board", "8x8")


def test_a_tour_between_two_squares(knight):
    squares = squares_of(knight("tour", "--board", "8x8", "--open", "--from", "a1", "--to", "h1"))
    assert (squares[0], squares[-1], len(set(squares))) == ((0, 0), (7, 0), 64)
    assert all(map(is_knight_move, squares, squares[1:]))
    knight("tour", "--board", "6x6", "--to", "c2", "--out", "tour.csv")
    knight("tour", "--verify", "tour.csv", "--to", "c2")
    assert "not at 0,0" in knight("tour", "--verify", "tour.csv", "--to", "a1", code=1).out
    refused = knight("tour", "--board", "8x8", "--from", "a1", "--to", "h8", code=1)
    assert "one colour" in refused.err
    knight("tour", "--board", "8x8", "--closed", "--from", "a1", "--to", "h1", code=1)
    knight.refuses("tour", "--board", "8x8", "--to", "i9", saying="8,8")


def test_a_tour_as_tikz(knight):
    assert r"\begin{tikzpicture}" in knight("tour", "--board", "6x6", "--format", "tikz").out


def test_schwenks_theorem_is_checked_on_the_graphs(knight):
    claim = ("hamiltonian(m,n) = if(m*n % 2 = 1 or m = 1 or m = 2 or m = 4 or (m = 3 and n < 10),"
             " 0, 1)")
    assert knight("check", claim, "--for", "m=1..12", "--for", "n=m..12").rows[0]["cases"] == "78"
    assert knight("eval", "hamiltonian(10^6,10^6) + 2*traceable(4,4)").out == "1\n"


def test_the_questions_agree_with_the_counts_on_random_boards(knight):
    for question, count in (("hamiltonian", "closed_tours"), ("traceable", "hamiltonian_paths")):
        knight("check", f"{question}(5,6) = sign({count}(5,6)) with holes = h, seed = s",
               "--for", "h=2..8", "--for", "s=1..30")


def test_closed_tours_of_6x6(knight):
    assert knight("eval", "closed_tours(6,6)").out == "9862\n"


@pytest.mark.slow
@pytest.mark.parametrize("oeis, formula, count", [
    ("A070030", "closed_tours(3,2n)", None), ("A175855", "closed_tours(5,2n)", None),
    ("A175881", "closed_tours(6,n)", 9), ("A001230", "closed_tours(2n,2n)", 3),
    ("A165134", "hamiltonian_paths(n,n)", 6)])
def test_published_counts(knight, published, oeis, formula, count):
    terms = published[oeis][1][:count]
    rows = knight("table", "a: " + formula, "--for", f"n=1..{len(terms)}").rows
    assert [int(row["a"]) for row in rows] == terms


@pytest.mark.slow
def test_a_large_tour_passes_verify(knight):
    knight("tour", "--board", "1000x1000", "--matrix", "--out", "tour.csv")
    assert knight("tour", "--verify", "tour.csv").rows[0]["verdict"] == "closed"
