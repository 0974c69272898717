"""Files and formulas as people publish them: one of each kind, with its right answer."""
import resource
import shlex

import pytest

TOUR = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2".split()
MATRIX = " 1  4  7 10\n12  9  2  5\n 3  6 11  8\n"


def edges(m, n):
    return 2 * max(m - 1, 0) * max(n - 2, 0) + 2 * max(m - 2, 0) * max(n - 1, 0)


def run(knight, command, text, **options):
    (knight.folder / "f").write_text(text, encoding="utf-8")
    return knight(*shlex.split(command), **options)


@pytest.mark.parametrize("command, text, answer", [
    ("eval edges()", "K..T\n....\n....\n", "14"),
    ("eval edges()", "….\n….\n….\n", "14"),
    ("distance T --from K", "4 3\nK...\n..*.\n...T\n", "3"),
    ("eval edges() --hole-marks ' '", " xxx\nxxxx\nxxx\n", "10"),
    ("eval edges() --hole-marks 1", "[[1,0,0],\n [0,0,0],\n [0,0,0]]\n", "6"),
])
def test_boards(knight, command, text, answer):
    result = run(knight, command + " --board-file f", text)
    assert result.out == answer + "\n"
    assert "read as 3x" in result.err


def test_a_board_says_what_was_skipped_but_a_refusal_is_one_line(knight):
    err = run(knight, "eval edges() --board-file f", "Two boards\n...\n...\n\n...\n...\n").err
    assert "line 1 'Two boards'" in err and "line 4 is blank" in err and "read as 4x3" in err
    knight.refuses("distance", "9,9", "--board-file", "f", saying="9,9")
    (knight.folder / "f").write_text("□□□\n□■□\n", encoding="utf-8")
    knight.refuses("eval", "edges()", "--board-file", "f", saying="--hole-marks")


def test_a_board_may_come_through_a_pipe(knight):
    result = knight("tour", "--board-file", "/dev/stdin", "--from", "S", "--to", "E",
                    input="S...\nE...\n....\n")
    assert (result.rows[-1]["x"], result.rows[-1]["y"]) == ("0", "1")


@pytest.mark.parametrize("options, text, count", [
    ("", "Route: " + " ".join(TOUR[:5]) + " \\\n" + " ".join(TOUR[5:]), 1),
    ("", "".join(f"{a}-{b}\n" for a, b in zip(TOUR, TOUR[1:])), 1),
    ("", "    a  b  c  d\n3 | 3  6 11  8| 3\n2 |12  9  2  5| 2\n1 | 1  4  7 10| 1\n", 1),
    ("--board 3x4", "1 7 9 2 8 10 3 12 6 4 11 5\n", 1),
    ("", MATRIX + "\n" + MATRIX, 2),
])
def test_tours(knight, options, text, count):
    rows = run(knight, f"tour --verify f --from a1 {options}", text).rows
    assert [(row["board"], row["verdict"]) for row in rows] == [("3x4", "open")] * count


def test_one_bad_tour_among_several_fails_the_file(knight):
    rows = run(knight, "tour --verify f", MATRIX + "\n" + MATRIX.replace("11", "13"), code=1).rows
    assert [row["verdict"] for row in rows] == ["open", "invalid"]


@pytest.mark.parametrize("claim", [
    "G.f.: 2*x^2*(1 + 2*x)/(1 - x)^2.",
    "E.g.f.: exp(x)*(6*x - 10) + 10 + 4*x.",
    "a(n) = max(6*n - 10, 0). a(n) = 2*a(n-1) - a(n-2) for n > 3.",
    "a[n] == Piecewise[{{0, n < 2}}, 6 n - 10]",
    r"a(n)=max(6*n-10,0) \\ three rows",
    "a(n) & 1 = (n << 1) & 1",
])
def test_formulas(knight, claim):
    result = knight("check", claim, "--let", "a(n) = edges(3,n)", "--for", "n=1..12")
    assert [row["verdict"] for row in result.rows] == ["holds"]


def test_a_count_starts_at_0(knight):
    assert knight("prove", "sphere(k) >= 1").rows[0]["verdict"] == "proved"


@pytest.mark.parametrize("formula, text, said", [
    ("edges(3,n)", "%I A000000\n%S A000000 2,8,14,\n%T A000000 20\n%O A000000 2,1\n", "offset, 2"),
    ("edges(3,n)", "A000000 Edges.\n2, 8, 14, 20 (list; graph)\nOFFSET\n2,1\n", "offset, 2"),
    ("edges(m,n)", ", ".join(str(edges(m, s - m)) for s in range(2, 9) for m in range(1, s)),
     "antidiagonals"),
])
def test_sequences(knight, formula, text, said):
    result = run(knight, f"check {formula} --against f", text)
    assert result.rows[0]["verdict"] == "holds" and said in result.err


def test_a_claim_file_is_of_the_piece_that_it_names(knight):
    text = "My claims\npiece: zebra\nedges(n,n) = 4(n-1)(n-2) for n >= 4\n"
    for command in ("check", "prove"):
        result = run(knight, f"{command} --file f", text, code=1)
        assert "zebra" in result.rows[0]["claim"] and "line 1 'My claims'" in result.err
    rows = run(knight, "check --file f", "n is odd\n1 = 1\n", code=1).rows
    assert [row["verdict"] for row in rows] == ["false", "holds"]


def limit_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9, 2 * 10**9))


@pytest.mark.slow
def test_large_files_fit_in_memory(knight):
    result = run(knight, "eval edges() --board-file f", "\n" * 10**8 + "...\n" * 3,
                 preexec_fn=limit_memory)
    assert result.out == "8\n"
    result = run(knight, "check n --against f --for n=1..2", "1\n2\n" * 8_000_000,
                 preexec_fn=limit_memory)
    assert result.rows[0]["cases"] == "2"


def test_a_term_past_the_limit_on_numbers_is_refused(knight):
    (knight.folder / "f").write_text("1 " + "9" * 10**7)
    knight.refuses("check", "n", "--against", "f", saying="digits")
