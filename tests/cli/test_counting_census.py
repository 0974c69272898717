"""The counts and optima in data/published/census.csv, term by term.

A row says how many terms the quick test takes, and how many are within about ten seconds of one
core each. With KNIGHT_LONGEST=1 the test takes that many.
"""
import csv
import itertools
import os
from dataclasses import dataclass
from typing import Callable

import pytest

ALL = 10**6


def sides(offset):
    return ((n, 0) for n in itertools.count(offset))


def antidiagonals(_):
    return ((n, total - n) for total in itertools.count(2) for n in range(1, total))


def rows_to(greatest_size, first_size=0):
    return lambda offset: ((n, k) for n in itertools.count(offset)
                           for k in range(first_size, greatest_size(n) + 1))


def most_knights(n):
    return 4 if n == 2 else (n * n + 1) // 2


@dataclass
class Row:
    formula: str
    quick: int = ALL
    longest: int = ALL
    options: str = ""
    cases: Callable = sides
    skipped: int = 0  # a board has no side 0, so terms for the empty board are passed over


def partitions(board, most):
    """Into at most so many independent sets: colourings, with the colours' names taken away."""
    return f"sum(sum((-1)^(j-q) * colourings({board},q) / (q! * (j-q)!), q=0..j), j=1..{most})"


OBTUSE = "--shape triangle --piece hex_knight"
ACUTE = "--shape triangle --piece step(2,1)+step(1,2)+step(1,-1)"
ONE_HANDED = "--piece turn(2,1)"
NIGHTRIDER = "--piece nightrider"
UP_TO = "--up-to symmetry"
HALF = "2, near(own) <= near(1-own)"
# A label is 1 or 3 for a member, and 2 or 3 for a square that just one member attacks.
MINIMAL_TOTAL = ("4, near(1) + near(3) >= 1 and if(near(1) + near(3) = 1, own >= 2, own < 2) "
                 "and (own % 2 = 0 or near(2) + near(3) >= 1)")

ROWS = {
    "A006075": Row("domination_number(n,n)", 10),
    "A006076": Row("dominating_sets(n,n,domination_number(n,n))", 9, options=UP_TO),
    "A103315": Row("dominating_sets(n,n,domination_number(n,n))", 9),
    "A261752": Row("total_domination_number(n,n)", 8),
    "A279407": Row("domination_number(n,n)", 8, options="--wrap torus"),
    "A287071": Row("dominating_sets(n,n)", 6),
    "A289201": Row("maximal_independent_sets(n,n)", 7),
    "A290785": Row("irredundant_sets(n,n)", 4),
    "A346961": Row(f"labellings(n,n,{MINIMAL_TOTAL})", 4),
    "A290765": Row("connected_sets(n,n)", 6),
    "A382047": Row("connected_domination_number(n,n)", 4),
    "A141243": Row("independent_sets(n,n)", 10, skipped=1),
    "A244081": Row("independent_sets(n,n,k)", cases=rows_to(most_knights), skipped=1),
    "A286039": Row("independent_sets(n,n)", 8, options="--piece 3,4"),
    "A172531": Row("placements(n,n,4)", options="--wrap torus"),
    "A172533": Row("placements(n,n,6)", options="--wrap torus"),
    "A194492": Row("placements(n,n,k)", options="--shape triangle", cases=antidiagonals),
    "A243716": Row("placements(n,n,k)", options=UP_TO, cases=rows_to(most_knights, 1)),
    "A243719": Row("placements(n,n,4)", 14, options=UP_TO),
    "A137774": Row("placements(n,n,n)", 10, options="--piece empress"),
    "A245011": Row("placements(n,n,n)", 8, options="--piece bishop+knight"),
    "A172141": Row("placements(n,n,2)", options=NIGHTRIDER),
    "A172218": Row("placements(3,n,3)", options=NIGHTRIDER),
    "A172219": Row("placements(4,n,4)", options=NIGHTRIDER),
    "A196810": Row("placements(n,n,2)", 20, options=NIGHTRIDER + " --wrap cylinder"),
    "A196812": Row("placements(n,n,2)", 20, options=NIGHTRIDER + " --wrap torus"),
    "A190393": Row("placements(n,n,n)", 11, options=NIGHTRIDER + " --wrap torus"),
    "A190394": Row("independence_number(n,n)", 7, options=NIGHTRIDER),
    "A287225": Row("matchings(n,n)", 7),
    "A302241": Row("matchings(n,n,k)", cases=rows_to(lambda n: n * n // 2 if n > 2 else 0)),
    "A368896": Row("min(if(maximal_matchings(n,n,k) > 0, k, n^2), k=0..n^2//2)", 5),
    "A189146": Row("rearrangements(n,3)"),
    "A263565": Row("rearrangements(n+2,3,0) + rearrangements(n+2,3,1)"),
    "A263566": Row("permanent(n+2,4)"),
    "A209538": Row("rearrangements(n,3)", options=ONE_HANDED),
    "A209540": Row("rearrangements(n,5)", options=ONE_HANDED),
    "A207998": Row(partitions("n,2", "2n"), 8),
    "A208347": Row(partitions("n,2", 4)),
    "A208348": Row(partitions("n,3", 4)),
    "A208429": Row(partitions("n,3", 3)),
    "A208434": Row(partitions("n,k", 3), cases=antidiagonals),
    "A183393": Row(f"labellings(n,2,{HALF}) / 2"),
    "A183397": Row(f"labellings(n,k,{HALF}) / 2", 36, cases=antidiagonals),
    "A179011": Row("log2(labellings(n,k,2, own != near(1) % 2))", 55, cases=antidiagonals),
    "A251532": Row("independence_number(n,n)", 10, options=OBTUSE),
    "A251534": Row("domination_number(n,n)", 12, options=OBTUSE),
    "A287228": Row("matchings(n,n)", 7, options=OBTUSE),
    "A290617": Row("maximal_independent_sets(n,n)", 9, options=OBTUSE),
    "A347510": Row("dominating_sets(n,n)", options=OBTUSE),
    "A287195": Row("independence_number(n,n)", 20, options=ACUTE),
    "A287204": Row("independent_sets(n,n)", options=ACUTE),
    "A287230": Row("matchings(n,n)", options=ACUTE),
    "A289902": Row("dominating_sets(n,n)", options=ACUTE),
}


@pytest.fixture(scope="module")
def census(root):
    with open(root / "data/published/census.csv", encoding="utf-8") as file:
        return {row["oeis"]: (int(row["offset"]), [int(term) for term in row["terms"].split()])
                for row in csv.DictReader(file)}


def ranges_of(row, cases):
    """The ranges of each table that it takes to cover the cases."""
    if row.cases is sides:
        return [[f"n={min(cases)[0]}..{max(cases)[0]}"]]
    seconds = {n: [k for m, k in cases if m == n] for n, _ in cases}
    return [[f"n={n}..{n}", f"k={min(ks)}..{max(ks)}"] for n, ks in seconds.items()]


@pytest.mark.parametrize("oeis", ROWS)
def test_terms(knight, census, oeis):
    row, (offset, terms) = ROWS[oeis], census[oeis]
    taken = row.longest if os.environ.get("KNIGHT_LONGEST") else row.quick
    expected = dict(list(zip(row.cases(offset), terms))[row.skipped:taken])
    found = {}
    for ranges in ranges_of(row, expected):
        options = [word for each in ranges for word in ("--for", each)] + row.options.split()
        for line in knight("table", row.formula, "--method", "search", *options).rows:
            found[int(line["n"]), int(line.get("k", 0))] = int(list(line.values())[-1])
    assert found and found == expected
