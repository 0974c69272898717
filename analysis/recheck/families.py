"""Families of sets, each as what it must remember of the last squares of a strip.

A new square decides its own label, or its edges to earlier squares. A cell is None once its square
has no neighbour still to come. `extra` is whatever belongs to no square.
"""
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, product
from typing import Any

Cells = list[Any]
Choices = Iterator[tuple[Cells, Any, int]]  # the cells with the new one, `extra`, and added size


class Family:
    repeats = 1  # how often each set is counted

    def place(self, cells: Cells, near: list[int], extra: Any) -> Choices:
        raise NotImplementedError

    def leave(self, cell: Any, extra: Any) -> Any:
        """`extra` once a square has all its neighbours; None if the square is not content."""
        raise NotImplementedError

    def simplify(self, cells: Cells, moves_left: list[int]) -> Cells:
        """Cells that have the same future."""
        return cells

    def accepts(self, extra: Any) -> bool:
        return True


class Labellings(Family):
    """A cell is a label, and how many neighbours have each label."""

    def __init__(self, labels: int, rule: Callable[[int, tuple[int, ...]], bool]) -> None:
        self.labels, self.rule = range(labels), cache(rule)
        self.first_with_future: dict[Any, Any] = {}

    def place(self, cells: Cells, near: list[int], extra: Any) -> Choices:
        counts = tuple(sum(cells[i][0] == label for i in near) for label in self.labels)
        for own in self.labels:
            yield [(cell[0], tuple(c + (label == own) for label, c in enumerate(cell[1])))
                   if i in near else cell for i, cell in enumerate(cells)] + [(own, counts)], 0, own

    def leave(self, cell: Any, extra: Any) -> Any:
        return 0 if self.rule(*cell) else None

    @cache
    def simplest(self, cell: Any, left: int) -> Any:
        future = tuple(self.rule(cell[0], tuple(map(int.__add__, cell[1], more)))
                       for more in product(range(left + 1), repeat=len(self.labels))
                       if sum(more) <= left)
        return self.first_with_future.setdefault((cell[0], future), cell) if any(future) else False

    def simplify(self, cells: Cells, moves_left: list[int]) -> Cells:
        return [cell and self.simplest(cell, left) for cell, left in zip(cells, moves_left)]


class EdgeSets(Family):
    """Matchings, or edge covers. A cell is the degree, up to 1."""

    def __init__(self, is_cover: bool) -> None:
        self.is_cover = is_cover

    def place(self, cells: Cells, near: list[int], extra: Any) -> Choices:
        free = [i for i in near if self.is_cover or cells[i] == 0]
        for size in range(len(free) + 1 if self.is_cover else 2):
            for chosen in combinations(free, size):
                after = [1 if i in chosen else cell for i, cell in enumerate(cells)]
                yield after + [min(size, 1)], 0, size

    def leave(self, cell: Any, extra: Any) -> Any:
        return 0 if cell or not self.is_cover else None


class Permutations(Family):
    """A cell has 1 once its square has an image, and 2 more once it is one. Size counts stayers."""

    def __init__(self, may_stay: bool) -> None:
        self.may_stay = may_stay

    def place(self, cells: Cells, near: list[int], extra: Any) -> Choices:
        for image, source in product([-1] + [i for i in near if not cells[i] & 2],
                                     [-1] + [i for i in near if not cells[i] & 1]):
            yield [c + 2 * (i == image) + (i == source) if i in near else c for i, c
                   in enumerate(cells)] + [(image >= 0) + 2 * (source >= 0)], 0, 0
        if self.may_stay:
            yield cells + [3], 0, 1

    def leave(self, cell: Any, extra: Any) -> Any:
        return 0 if cell == 3 else None


class Routes(Family):
    """One cycle, or one path with a move: edges with no square on three, and one cycle and no end
    or two ends and no cycle. A cell is 0 for no edge, -1 for two, or the name of its piece. `extra`
    counts the cycles, or the ends."""

    def __init__(self, closed: bool, spanning: bool, repeats: int = 1) -> None:
        self.closed, self.spanning, self.repeats = closed, spanning, repeats

    def place(self, cells: Cells, near: list[int], extra: Any) -> Choices:
        for size in range(3):
            for chosen in combinations([i for i in near if cells[i] >= 0], size):
                names, new = [cells[i] for i in chosen if cells[i]], len(cells) + 1
                closes = len(names) == 2 and names[0] == names[1]
                if not closes or (self.closed and extra == 0):
                    after = [(-1 if c else new) if i in chosen else new if c in names else c
                             for i, c in enumerate(cells)]
                    yield after + [(0, new, -1)[size]], extra + closes, size

    def leave(self, cell: Any, extra: Any) -> Any:
        if cell > 0:
            return None if self.closed or extra == 2 else extra + 1
        return None if cell == 0 and self.spanning else extra

    def simplify(self, cells: Cells, moves_left: list[int]) -> Cells:
        return [cells.index(cell) + 1 if cell and cell > 0 else cell for cell in cells]

    def accepts(self, extra: Any) -> bool:
        return bool(extra == (1 if self.closed else 2))


INDEPENDENT = Labellings(2, lambda own, near: not (own and near[1]))
MAXIMAL = Labellings(2, lambda own, near: (own == 1) == (near[1] == 0))
DOMINATING = Labellings(2, lambda own, near: own + near[1] > 0)
TOTAL = Labellings(2, lambda own, near: near[1] > 0)

# By quantity: the family, and 0 for its count, 1 for its least size, or -1 for its greatest.
NAMED: dict[str, tuple[Family, int]] = {
    "independent_sets": (INDEPENDENT, 0), "independence_number": (INDEPENDENT, -1),
    "maximal_independent_sets": (MAXIMAL, 0), "independent_domination_number": (MAXIMAL, 1),
    "dominating_sets": (DOMINATING, 0), "domination_number": (DOMINATING, 1),
    "total_dominating_sets": (TOTAL, 0), "total_domination_number": (TOTAL, 1),
    "matchings": (EdgeSets(False), 0), "matching_number": (EdgeSets(False), -1),
    "edge_covers": (EdgeSets(True), 0),
    "permanent": (Permutations(False), 0), "rearrangements": (Permutations(True), 0),
    "closed_tours": (Routes(True, True), 0), "undirected_tours": (Routes(False, True), 0),
    "hamiltonian_paths": (Routes(False, True, 2), 0), "all_cycles": (Routes(True, False), 0),
    "all_paths": (Routes(False, False), 0)}
