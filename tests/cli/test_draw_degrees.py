"""knight degrees --board NxN: the dotted matrix, held to the matrices of real boards."""
import re

import pytest


def stretched(lines, is_dots, length):
    """The lines of a side of that length."""
    dots = [index for index, line in enumerate(lines) if is_dots(line)]
    if not dots:
        return lines
    before, middle, after = lines[:dots[0] - 1], lines[dots[0] - 1], lines[dots[0] + 2:]
    assert lines[dots[0] + 1] == middle
    return before + [middle] * (length - len(before) - len(after)) + after


@pytest.mark.parametrize("sides, piece, wrap", [
    ("NxN", "knight", "none"), ("MxN", "zebra", "none"), ("3xN", "camel+king", "none"),
    ("m × 4", "knight", "none"), ("MxN", "step(3,1)", "none"), ("NxN", "step(1,2)", "none"),
    ("NxN", "turn(2,1)", "none"), ("MxN", "step(2,0)", "none"), ("MxN", "knight", "cylinder"),
    ("NxN", "zebra", "torus")])
def test_the_pattern_is_the_matrix_from_the_stated_size_on(knight, sides, piece, wrap):
    options = ["--piece", piece, "--wrap", wrap, "--format", "csv"]
    pattern = knight("degrees", "--board", sides, *options)
    least = {letter: int(size) for letter, size in re.findall(r"(\w) >= (\d+)", pattern.err)}
    lines = [line.split(",") for line in pattern.out.splitlines()]
    for more in [-1] * ("one shorter" in pattern.err) + [0, 1, 6]:
        rows, columns = (least[side] + more if side in least else int(side)
                         for side in re.split(" ?[x×] ?", sides.lower()))
        expected = [",".join(stretched(line, lambda cell: cell == "...", columns))
                    for line in stretched(lines, lambda line: line[0] == "...", rows)]
        assert expected == knight("degrees", "--board", f"{rows}x{columns}", *options,
                                  "--method", "reference").out.splitlines()


def test_text_and_latex_state_the_size(knight):
    text = knight("degrees", "--board", "NxN").out
    assert text.split()[:7] == "2 3 4 ... 4 3 2".split() and "for n >= 5." in text
    latex = knight("degrees", "--board", "MxN", "--format", "latex").out
    assert r"4 & 6 & 8 & \cdots & 8 & 6 & 4" in latex and r"(m \ge 5, n \ge 5)" in latex


@pytest.mark.parametrize("arguments, saying", [
    ("NxN --piece queen", "rider"), ("Nx?", "3xN"), ("NxN --piece 1,9999", "shorter"),
    ("NxN --board-file b.txt", "--board-file"), ("0xN", "")])
def test_refusals(knight, arguments, saying):
    knight.refuses("degrees", "--board", *arguments.split(), saying=saying)
