"""Our formula for each published sequence, and the commands that use the table of them."""
import csv
from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[2] / "data"


def rows_of(name):
    with open(DATA / "published" / name, encoding="utf-8") as file:
        return {row["oeis"]: row for row in csv.DictReader(file)}


FORMULAS = rows_of("formulas.csv")
PUBLISHED = rows_of("sequences.csv") | rows_of("census.csv")


@pytest.mark.parametrize("method", ["search", pytest.param("auto", marks=pytest.mark.slow)])
@pytest.mark.parametrize("oeis", FORMULAS)
def test_published_terms(knight, oeis, method):
    count = int(FORMULAS[oeis]["tested_terms"])
    last = int(PUBLISHED[oeis]["offset"]) + count - 1
    rows = knight("oeis", oeis, "--to", last, "--method", method).rows
    assert count >= 3
    assert [row["value"] for row in rows] == PUBLISHED[oeis]["terms"].split()[:count]


def test_a_sequence_is_checked_as_far_as_is_quick(knight):
    result = knight("oeis", "a001230")
    assert "closed_tours(2n,2n)" in result.err and "Brendan McKay" in result.err
    assert [row["value"] for row in result.rows] == ["0", "0", "9862"]
    assert "agree; --to N goes further" in result.err


def test_a_bfile_goes_past_the_published_terms(knight):
    lines = knight("oeis", "33996", "--to", 1000, "--format", "bfile").out.splitlines()
    assert lines == [f"{n} {4 * n * (n + 1)}" for n in range(1001)]


def test_the_list_has_every_sequence(knight):
    listed = {row["oeis"]: row["formula"] for row in knight("oeis").rows}
    assert listed == {oeis: FORMULAS.get(oeis, {}).get("formula", "") for oeis in PUBLISHED}


@pytest.mark.parametrize("arguments, saying", [
    (["oeis", "A000045"], "not among"), (["oeis", "knights"], "not among"),
    (["oeis", "A003192"], "no formula"), (["oeis", "A070030", "--to", "0"], "--to"),
    (["identify", "edges(m,n)"], "one variable"), (["identify", "n/2"], "integers"),
    (["identify", "n^2", "--for", "k=1..9"], "--for n=")])
def test_refusals(knight, arguments, saying):
    knight.refuses(*arguments, saying=saying)


@pytest.mark.parametrize("arguments, oeis, shift", [
    (["edges(n,n) for n >= 2"], "A033996", -2), (["edges(n,n)"], "A033996", -2),
    (["matchings(k,k)"], "A287225", 0), (["diameter(n,n)"], "A232007", 0),
    (["14k^2 + 22k + 13 for k >= 3"], "A018836", 1),
    (["ball(n)", "--piece", "zebra"], "A297740", 0),
    (["closed_tours(3,2n+2)", "--for", "n=4..9"], "A070030", 1)])
def test_identify_gives_the_shift(knight, arguments, oeis, shift):
    rows = knight("identify", *arguments).rows
    assert [(row["oeis"], int(row["shift"])) for row in rows] == [(oeis, shift)]


@pytest.mark.parametrize("formula", ["n^3 + 7", "0*n", "if(n = 9, 1, 4n(n+1))"])
def test_identify_finds_nothing(knight, formula):
    result = knight("identify", formula, code=1)
    assert result.rows == [] and "none of the" in result.err


@pytest.mark.parametrize("path", sorted(DATA.glob("bfiles/b*.txt")), ids=lambda path: path.stem)
def test_a_stored_bfile_goes_on_from_the_published_terms(knight, path):
    oeis = "A" + path.stem[1:]
    published, lines = PUBLISHED[oeis]["terms"].split(), path.read_text().splitlines()
    assert [line.split()[1] for line in lines[:len(published)]] == published
    first_new = int(PUBLISHED[oeis]["offset"]) + len(published)
    made = knight("oeis", oeis, "--to", first_new, "--format", "bfile").out.splitlines()
    assert made == lines[:len(published) + 1]
