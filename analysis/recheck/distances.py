"""Distances on the infinite board, from a finite table that is shown to extend.

The corners of the moves' convex hull cut the plane into cones. In that of the corners u and v, a
square is alpha u + beta v. The table gives those with alpha, beta < T + 1, and each further u or v
adds one move. The extension is the distance if it is 0 at the origin, changes by at most 1 along
each move, and falls along some move from every other square. By the theorem of docs/leapers.md, it
is enough to try the squares with alpha, beta < T + c + 1, where c bounds those of a move.
"""
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import ceil, floor

from cases import Case, Undefined
from polynomial import Poly, binomial
from reading import Rejected, Square


def cross(p: Square, q: Square) -> int:
    return p[0] * q[1] - p[1] * q[0]


def folded(x: int, y: int) -> Square:
    return max(abs(x), abs(y)), min(abs(x), abs(y))


class Distances:
    def __init__(self, moves: tuple[Square, ...], threshold: int, table: list[list[int]]) -> None:
        """The table has x, y and the distance, or -1 for none, of the squares with x >= y >= 0."""
        if threshold < 1 or any((y, x) not in moves or (-x, y) not in moves for x, y in moves):
            raise Rejected("a table of distances needs a leaper, and a threshold of at least 1")
        self.threshold, self.table = threshold, {(x, y): d for x, y, d in table}
        # u and v are neighbouring corners if no move is beyond their line, or beyond them on it.
        self.cones = [(u, v) for u, v in product(moves, moves) if cross(u, v) > 0 and all(
            cross(m, v) + cross(u, m) < cross(u, v) or
            cross(m, v) + cross(u, m) == cross(u, v) and min(cross(m, v), cross(u, m)) >= 0
            for m in moves)]
        self.reach = max(x for x, _ in moves)
        core = {folded(*square) for square, _, _ in self.core()} | {(0, 0)}
        if set(self.table) != core or len(table) != len(core) or min(self.table.values()) < -1:
            raise Rejected("the table of distances is not that of its threshold")
        span = ceil(max(abs(t) for cone in self.cones for m in moves for t in self.axes(m, cone)))
        extension = cache(self.extension)
        for x in range(2 * self.reach * (threshold + span + 1) + 1):
            for y in range(x + 1):
                own, near = extension(x, y), [extension(*folded(x + a, y + b)) for a, b in moves]
                if (own == 0) != (x == 0) or not (
                        max(near) == -1 if own == -1 else
                        min(near) == (own - 1 if own else 1) and max(near) <= own + 1):
                    raise Rejected(f"the table of distances fails at {x},{y}")

    @staticmethod
    def axes(p: Square, cone: tuple[Square, Square]) -> tuple[Fraction, Fraction]:
        u, v = cone
        return Fraction(cross(p, v), cross(u, v)), Fraction(cross(u, p), cross(u, v))

    def core(self) -> list[tuple[Square, Fraction, Fraction]]:
        """The table's squares but the origin, each in the one cone where alpha > 0, beta >= 0."""
        side = range(-2 * self.reach * (self.threshold + 1), 2 * self.reach * (self.threshold + 1))
        limit = self.threshold + 1
        return [((x, y), *self.axes((x, y), (u, v))) for x in side for y in side
                for u, v in self.cones if 0 < cross((x, y), v) < limit * cross(u, v)
                and 0 <= cross(u, (x, y)) < limit * cross(u, v)]

    def extension(self, x: int, y: int) -> int:
        u, v = next((u, v) for u, v in self.cones if min(cross((x, y), v), cross(u, (x, y))) >= 0)
        i, j = (max(0, floor(t) - self.threshold) for t in self.axes((x, y), (u, v)))
        moves = self.table[folded(x - i * u[0] - j * v[0], y - i * u[1] - j * v[1])]
        return moves + i + j if moves >= 0 else -1

    def distance(self, case: Case, x: Poly, y: Poly) -> Poly:
        """The same on a whole case."""
        x, y = case.largest(x, -x), case.largest(y, -y)
        x, y = (x, y) if case.is_nonnegative(x - y) else (y, x)
        for u, v in self.cones:
            axes = [(x * v[1] - y * v[0]) / cross(u, v), (y * u[0] - x * u[1]) / cross(u, v)]
            if u[0] > 0 and v[1] > 0 and all(map(case.is_nonnegative, axes)):
                i, j = (case.floor(t) - self.threshold if case.is_nonnegative(t - self.threshold)
                        else Poly(0) for t in axes)
                moves = self.extension(case.pin(x - i * u[0] - j * v[0]),
                                       case.pin(y - i * u[1] - j * v[1]))
                if moves < 0:
                    raise Undefined
                return i + j + moves
        raise Rejected("a square is in no cone")

    @cache
    def census(self) -> Counter[tuple[int, int]]:
        """The table's squares by their distance, and by how many directions they extend in."""
        return Counter([(0, 0)] + [
            (self.extension(*square), (alpha >= self.threshold) + (beta >= self.threshold))
            for square, alpha, beta in self.core()])

    def ball(self, case: Case, k: Poly) -> Poly:
        return sum((binomial(k - moves + directions, directions) * count
                    for (moves, directions), count in self.census().items()
                    if moves >= 0 and case.is_nonnegative(k - moves)), Poly(0))
