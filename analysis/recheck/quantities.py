"""The quantities of a claim, on a case. Every hint of the certificate is verified here."""
from collections.abc import Callable
from functools import cache
from typing import Any

from cases import Case, Sequence, Undefined
from distances import Distances
from families import Family
from patterns import SIDES, list_patterns
from polynomial import Poly, unknown
from reading import Claim, Rejected, Square
from strips import Strip, shortened

# a, b and c of a*x + b*y + c >= 0.
Border = tuple[Square, Poly]


class Board:
    """The m x n board, cut by some borders, on a case where it has squares."""

    def __init__(self, claim: Claim, case: Case, m: Poly, n: Poly, shape: list[Border],
                 sums: dict[Any, Any]) -> None:
        self.claim, self.m, self.n, self.sums = claim, m, n, sums
        self.borders = list(zip(SIDES, [Poly(0), Poly(0), n - 1, m - 1])) + shape
        self.reach = max(max(move) for move in claim.moves)
        if shape and any(claim.wraps):
            raise Rejected("a shape that wraps is not covered")
        if not (case.is_nonnegative(m - 1) and case.is_nonnegative(n - 1)):
            raise Undefined
        if claim.is_hexagon and not (case.is_zero(m - n) and case.is_integer((n - 1) / 2)):
            raise Undefined
        if not self.has(case, Poly(0), Poly(0)) and case.is_zero(self.count(case, "squares", 0)):
            raise Undefined

    def has(self, case: Case, x: Poly, y: Poly) -> bool:
        return all(case.is_nonnegative(x * a + y * b + c) for (a, b), c in self.borders)

    def periods(self, case: Case, moves: int) -> Square:
        """The sides that wrap within so many moves, or else 0."""
        x, y = (case.pin(side) if wraps and case.is_nonnegative(-side + self.reach * max(moves, 2))
                else 0 for wraps, side in zip(self.claim.wraps, (self.n, self.m)))
        return x, y

    def neighbours(self, case: Case, x: Poly, y: Poly) -> list[tuple[Poly, Poly]]:
        def moved(t: Poly, step: int, wraps: bool, side: Poly) -> Poly:
            t += step
            while wraps and not (case.is_nonnegative(t) and case.is_nonnegative(side - t - 1)):
                t += -side if case.at(t) > 0 else side
            return t

        if not self.has(case, x, y):
            raise Undefined
        p, q = self.periods(case, 2)
        steps = {(a % p if p else a, b % q if q else b) for a, b in self.claim.moves} - {(0, 0)}
        squares = [(moved(x, a, self.claim.wraps[0], self.n),
                    moved(y, b, self.claim.wraps[1], self.m)) for a, b in sorted(steps)]
        return [square for square in squares if self.has(case, *square)]

    def count(self, case: Case, kind: str, size: int) -> Poly:
        periods = self.periods(case, 2 if kind == "degree_count" else size)
        width, height = (10**9 if wraps or side.degree else int(side.coefficient()) - 1
                         for wraps, side in zip(self.claim.wraps, (self.n, self.m)))
        patterns = list_patterns(kind, size, self.claim.moves, periods,
                                 tuple(direction for direction, _ in self.borders), (width, height))
        return sum((self.places(case, extremes) * weight for extremes, weight in patterns.items()),
                   Poly(0))

    def places(self, case: Case, extremes: tuple[int, ...]) -> Poly:
        """How many translates of a pattern are on the board."""
        across, down = (side if wraps else case.largest(side + least, Poly(0)) for wraps, side,
                        least in zip(self.claim.wraps, (self.n, self.m), extremes[2:4]))
        if len(self.borders) == len(SIDES):
            return across * down

        def in_row(inner: Case, y: Poly) -> Poly:
            x = len(inner.point) + len(inner.terms)
            return inner.total(Poly(1), [unknown(x) * a + y * b + c + least for ((a, b), c), least
                                         in zip(self.borders, extremes)], x)
        return case.sum(self.sums, (tuple(self.borders), extremes), Poly(0), down - 1, in_row)

    def placements(self, case: Case, size: int) -> Poly:
        """By Newton's identities, from the coefficients of Plane.clusters."""
        p = [self.count(case, "placements", j) for j in range(1, size + 1)]
        sets = [Poly(1)]
        for k in range(1, size + 1):
            sets.append(sum((p[j] * sets[k - 1 - j] for j in range(k)), Poly(0)) / k)
        return sets[size]

    def search(self, case: Case, name: str, squares: list[Poly]) -> Poly:
        """Distances and components of one board, by breadth-first search."""
        m, n = case.pin(self.m), case.pin(self.n)
        cells = [(x, y) for y in range(m) for x in range(n) if self.has(case, Poly(x), Poly(y))]
        near = {cell: [(case.pin(x), case.pin(y)) for x, y
                       in self.neighbours(case, Poly(cell[0]), Poly(cell[1]))] for cell in cells}

        def distances(start: Square) -> dict[Square, int]:
            found, queue = {start: 0}, [start]
            for here in queue:
                new = [square for square in near[here] if square not in found]
                found.update(dict.fromkeys(new, found[here] + 1))
                queue += new
            return found

        if name == "components":
            return Poly(len({min(distances(cell)) for cell in cells}))
        x, y, u, v = [0, 0, *map(case.pin, squares)][-4:]
        if (x, y) not in near or (moves := distances((x, y)).get((u, v))) is None:
            raise Undefined
        return Poly(moves)


class Models:
    """What the hints are about. A hint is unused until it has been shown to hold."""

    def __init__(self, claim: Claim, hints: list[dict[str, Any]]) -> None:
        self.claim, self.table = claim, None
        self.unused = [hint for hint in hints if hint["kind"] not in ("patterns", "distances")]
        for hint in hints:
            if hint["kind"] == "distances":
                self.table = Distances(claim.moves, hint["threshold"], hint["table"])
            elif hint["kind"] == "patterns":
                found = list_patterns(hint["quantity"], hint.get("size", 0), claim.moves, (0, 0),
                                      SIDES, (10**9, 10**9))
                if sorted([h, w, int(count)] for h, w, count in hint["counts"]) != sorted(
                        [-extremes[3], -extremes[2], count] for extremes, count in found.items()):
                    raise Rejected(f"the patterns of {hint['quantity']} are not those listed")

    def distances(self) -> Distances:
        if self.table is None:
            raise Rejected("there is no table of distances")
        return self.table

    def on_strip(self, case: Case, board: Board, family: Family, sign: int,
                 size: int | None) -> Poly:
        if any(self.claim.wraps) or self.claim.shape:
            raise Rejected("only a bare strip is covered")
        turns = not case.is_nonnegative(board.n - board.m)
        moves = tuple((y, x) if turns else (x, y) for x, y in self.claim.moves)
        rows, length = (board.n, board.m) if turns else (board.m, board.n)
        return self.strip(family, moves, case.pin(rows), size, sign)(case, length)

    @cache
    def strip(self, family: Family, moves: tuple[Square, ...], rows: int, size: int | None,
              sign: int) -> Callable[[Case, Poly], Poly]:
        strip = Strip(family, moves, rows, size, sign)
        kind = "period" if sign else "recurrence"
        hints = [hint for hint in self.unused if hint["kind"] == kind]
        if not sign:
            long = counts = Sequence(0, strip.states, strip.counts())
            for hint in hints:
                numbers = [list(map(int, hint[key])) for key in ("terms", "coefficients")]
                if (short := shortened(long, hint["from"], *numbers)) is not long:
                    counts = short
                    self.unused.remove(hint)
            return lambda case, length: case.term(counts, length)
        optima, period, gain = strip.optima()

        def optimum(case: Case, length: Poly) -> Poly:
            past = length - (len(optima) - period)
            periods = case.floor(past / period) if case.is_nonnegative(past) else Poly(0)
            if (value := optima[case.pin(length - periods * period)]) is None:
                raise Undefined
            return periods * gain + value

        def at(length: int) -> int | None:
            try:
                return int(optimum(Case([]), Poly(length)).coefficient())
            except Undefined:
                return None

        for hint in hints:  # past both transients, they agree for ever if for a common period
            terms, first = hint["terms"], hint["from"]
            if terms and first >= 0 and all(
                    at(first + i) == (None if (term := terms[i % len(terms)]) is None
                                      else term + i // len(terms) * hint["gain"])
                    for i in range(len(optima) + 2 * period * len(terms))):
                self.unused.remove(hint)
        return optimum
