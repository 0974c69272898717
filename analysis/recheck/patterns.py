"""Counts of patterns: paths, cycles and the like, listed once from the origin and then translated.

A side that wraps and is short is fixed, and the patterns are listed modulo it. Along any other side
that wraps, a pattern fits everywhere. Otherwise it fits where its extreme squares are on the board.
"""
import math
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations

from polynomial import Number
from reading import Square

KINDS = ("squares", "edges", "paths", "cycles", "walks", "closed_walks", "degree_count",
         "placements")
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
# For each direction, the least scalar product of a pattern's squares with it.
Extremes = tuple[int, ...]


class Plane:
    """The graph of some moves, with x and y taken modulo their `periods` unless those are 0."""

    def __init__(self, moves: tuple[Square, ...], periods: Square, directions: tuple[Square, ...]):
        def neighbours(square: Square) -> frozenset[Square]:
            def wrap(t: int, period: int) -> int:
                return t % period if period else t
            return frozenset((wrap(square[0] + x, periods[0]), wrap(square[1] + y, periods[1]))
                             for x, y in moves) - {square}

        self.near = cache(neighbours)
        self.origin = (0,) * len(directions)
        self.widened = cache(lambda extremes, square: tuple(
            min(least, a * square[0] + b * square[1])
            for least, (a, b) in zip(extremes, directions)))

    def paths(self, size: int, closed: bool, extent: Square) -> Counter[Extremes]:
        """Directed paths from the origin; those wider or higher than `extent` may be left out."""
        found: Counter[Extremes] = Counter()
        ends: Counter[tuple[Extremes, Square]] = Counter()  # of the paths one square shorter

        def follow(path: list[Square], extremes: Extremes) -> None:
            if -extremes[0] - extremes[2] > extent[0] or -extremes[1] - extremes[3] > extent[1]:
                return
            if len(path) == size:
                found[extremes] += not closed or (size > 2 and path[0] in self.near(path[-1]))
            elif len(path) == size - 1 and not closed:
                ends[extremes, path[-1]] += 1
                found[extremes] -= len(self.near(path[-1]).intersection(path))
            elif len(path) < size:
                for square in self.near(path[-1]).difference(path):
                    follow(path + [square], self.widened(extremes, square))

        follow([(0, 0)], self.origin)
        for (extremes, _), count in self.stepped(ends).items():
            found[extremes] += count
        return found

    def stepped(self, walks: Counter[tuple[Extremes, Square]]) -> Counter[tuple[Extremes, Square]]:
        longer: Counter[tuple[Extremes, Square]] = Counter()
        for (extremes, end), count in walks.items():
            for square in self.near(end):
                longer[self.widened(extremes, square), square] += count
        return longer

    def walks(self, moves: int, closed: bool) -> Iterator[tuple[Extremes, Number]]:
        walks = Counter({(self.origin, (0, 0)): 1})
        for _ in range(moves):
            walks = self.stepped(walks)
        return ((extremes, count) for (extremes, end), count in walks.items()
                if not closed or end == (0, 0))

    def degrees(self, degree: int) -> Iterator[tuple[Extremes, Number]]:
        """Squares with exactly that many moves, by inclusion and exclusion over sets of moves."""
        sets = Counter({(self.origin, 0): 1})
        for square in self.near((0, 0)):
            for (extremes, size), count in list(sets.items()):
                sets[self.widened(extremes, square), size + 1] += count
        return ((extremes, (-1) ** (size - degree) * math.comb(size, degree) * count)
                for (extremes, size), count in sets.items() if size >= degree)

    def clusters(self, j: int) -> Iterator[tuple[Extremes, Number]]:
        """The coefficient p_j of x I'/I, where I counts independent sets by size.

        It adds over components and each of its terms has at most j squares. So by Möbius inversion
        it is a sum of weights of the connected sets of at most j squares.
        """
        @cache
        def p(size: int, edges: frozenset[tuple[int, ...]]) -> int:
            sets = [sum(edges.isdisjoint(combinations(chosen, 2))
                        for chosen in combinations(range(size), k)) for k in range(j + 1)]
            ps = [0]
            for k in range(1, j + 1):
                ps.append(k * sets[k] - sum(ps[i] * sets[k - i] for i in range(1, k)))
            return ps[j]

        def edges_of(squares: list[Square]) -> frozenset[tuple[int, ...]]:
            return frozenset((a, b) for a, b in combinations(range(len(squares)), 2)
                             if squares[a] in self.near(squares[b]))

        weights: dict[frozenset[tuple[int, ...]], int] = {}
        level = {frozenset([(0, 0)])}
        for size in range(1, j + 1):
            for squares in [sorted(cluster) for cluster in level]:
                if (edges := edges_of(squares)) not in weights:
                    weights[edges] = sum((-1) ** (size - k) * p(k, edges_of(list(part)))
                                         for k in range(size + 1)
                                         for part in combinations(squares, k))
                corners = [self.widened(self.origin, square) for square in squares]
                yield tuple(map(min, zip(*corners))), Fraction(weights[edges], size)
            level = {cluster | {square} for cluster in level if size < j for member in cluster
                     for square in self.near(member) - cluster}


@cache
def list_patterns(kind: str, size: int, moves: tuple[Square, ...], periods: Square = (0, 0),
                  directions: tuple[Square, ...] = SIDES,
                  extent: Square = (10**9, 10**9)) -> dict[Extremes, Number]:
    """Weights by extremes, with each pattern moved so that its least x and least y are 0."""
    plane = Plane(moves, periods, directions)
    if kind in ("walks", "closed_walks"):
        found = plane.walks(size, kind == "closed_walks")
    elif kind in ("degree_count", "placements"):
        found = plane.degrees(size) if kind == "degree_count" else plane.clusters(size)
    else:
        size, repeats = {"squares": (1, 1), "edges": (2, 2), "paths": (size, 1),
                         "cycles": (size, max(2 * size, 1))}[kind]
        found = ((extremes, Fraction(count, repeats))
                 for extremes, count in plane.paths(size, kind == "cycles", extent).items())
    weights: dict[Extremes, Number] = {}
    for extremes, weight in found:
        key = tuple(least - a * extremes[0] - b * extremes[1]
                    for least, (a, b) in zip(extremes, directions))
        weights[key] = weights.get(key, 0) + weight
    return {key: weight for key, weight in weights.items() if weight}
