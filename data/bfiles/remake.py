"""Usage: python3 data/bfiles/remake.py KNIGHT [A-NUMBER...]

Writes the b-files of this folder. Each is computed by the program KNIGHT, and again here by the
code of analysis/recheck, which shares none with it. A file is written only if the two agree.
"""
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "analysis/recheck"))

from cases import Case  # noqa: E402
from families import NAMED  # noqa: E402
from formulas import Formulas  # noqa: E402
from polynomial import Poly  # noqa: E402
from quantities import Models  # noqa: E402
from reading import Square, moves_of, read_claim  # noqa: E402

Term = Callable[[int], int]


def by_recheck(text: str) -> Term:
    """By its automata for strips."""
    claim = read_claim(text)
    formulas = Formulas(claim, Models(claim, []))
    return lambda n: int(formulas.value(Case([]), claim.relation, {"n": Poly(n)}).coefficient())


def on_acute_triangle(quantity: str) -> Term:
    """By its families, a component at a time, and a square at a time from the last row up."""
    family, moves = NAMED[quantity][0], moves_of("step(2,1)+step(1,2)+step(1,-1)")

    def count(order: list[Square]) -> int:
        near = {(x, y): {(x + a, y + b) for a, b in moves}.intersection(order) for x, y in order}
        states: Counter[tuple[Any, ...]] = Counter({(): 1})
        frontier: list[Square] = []
        for done, square in enumerate(order, 1):
            earlier = [i for i, other in enumerate(frontier) if other in near[square]]
            left = [len(near[other].intersection(order[done:])) for other in frontier + [square]]
            frontier = [other for other, more in zip(frontier + [square], left) if more]
            before, states = states, Counter()
            for state, ways in before.items():
                for cells, _, _ in family.place(list(state), earlier, 0):
                    if all(more or family.leave(cell, 0) == 0 for cell, more in zip(cells, left)):
                        kept = [cell for cell, more in zip(cells, left) if more]
                        states[tuple(family.simplify(kept, [m for m in left if m]))] += ways
            states = Counter({s: w for s, w in states.items() if all(c is not False for c in s)})
        return states[()]

    def term(n: int) -> int:
        total = 1
        for colour in range(3):  # no move changes x + y modulo 3
            total *= count([(x, y) for y in reversed(range(n)) for x in range(y + 1)
                            if (x + y) % 3 == colour])
        return total
    return term


# The last index, and the second computation.
SEQUENCES: dict[str, tuple[int, Term]] = {
    "A070030": (100, by_recheck("closed_tours(3,2*n)")),
    "A169696": (100, by_recheck("undirected_tours(3,n)")),
    "A183393": (100, by_recheck("labellings(n,2,2, near(own) <= near(1 - own))/2")),
    "A189146": (100, by_recheck("rearrangements(n,3)")),
    "A208429": (100, by_recheck("(colourings(n,3,3) + 3*colourings(n,3,1))/6")),
    "A209538": (100, by_recheck("rearrangements(n,3) with piece = turn(2,1)")),
    "A263565": (100, by_recheck("rearrangements(n + 2,3,0) + rearrangements(n + 2,3,1)")),
    "A287204": (22, on_acute_triangle("independent_sets")),
    "A287230": (20, on_acute_triangle("matchings")),
    "A289902": (15, on_acute_triangle("dominating_sets")),
}


def remake(knight: str, oeis: str) -> None:
    last, second = SEQUENCES[oeis]
    command = [knight, "oeis", oeis, "--to", str(last), "--format", "bfile", "--threads", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        text = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    start = time.process_time()
    if status != 0 or any(second(int(n)) != int(term)
                          for n, term in map(str.split, text.splitlines())):
        sys.exit(f"{oeis}: the computations disagree")
    (HERE / "partial").write_text(text)
    (HERE / "partial").replace(HERE / f"b{oeis[1:]}.txt")
    print(f"{oeis}: {usage.ru_utime + usage.ru_stime:.1f} s and {usage.ru_maxrss / 1000:.0f} MB, "
          f"confirmed in {time.process_time() - start:.1f} s", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(SEQUENCES):
        sys.exit(f"{__doc__}\nThe sequences are {' '.join(SEQUENCES)}.")
    for name in sys.argv[2:] or SEQUENCES:
        remake(sys.argv[1], name)
