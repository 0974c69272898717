"""A family on the strips of some rows, as an automaton that reads a square at a time.

With N states between columns, the counts by length obey a recurrence of order N (Cayley-Hamilton).
The least sizes repeat, but for a constant, once the vector of all the states' least sizes does.
"""
from collections import Counter
from collections.abc import Iterator
from typing import Any

from cases import Sequence
from families import Family
from reading import Rejected, Square

MOST_STATES = 500_000
MOST_COLUMNS = 1000


class Strip:
    def __init__(self, family: Family, moves: tuple[Square, ...], rows: int, size: int | None,
                 sign: int) -> None:
        """Of the sets of one `size`, or of all. Sizes count `sign` times, so not at all for 0."""
        self.family, self.rows, self.size, self.sign = family, rows, size, sign
        # For each row, how many squares back, or on, each neighbour is.
        steps = [[x * rows + y for x, y in moves if 0 <= row + y < rows] for row in range(rows)]
        width = max([step for row in steps for step in row], default=0)
        states = [(0, (None,) * width, 0, 0)]
        numbers = {states[0]: 0}
        self.arcs: list[Counter[tuple[int, int]]] = []  # by state: to which, at what cost
        for row, cells, extra, so_far in states:
            near = [width + step for step in steps[row] if step < 0
                    and cells[width + step] is not None]
            left = [sum(step > back for step in steps[(row - back) % rows])
                    for back in range(width, -1, -1)]
            self.arcs.append(Counter())
            for after, now, added in family.place(list(cells), near, extra):
                now = self.leave([c for c, count in zip(after, left) if count == 0], now)
                after = [cell if count else None for cell, count in zip(after, left)]
                after = family.simplify(after[1:], left[1:])
                total = 0 if size is None else so_far + added
                if now is not None and all(c is not False for c in after) and total <= (size or 0):
                    state = ((row + 1) % rows, tuple(after), now, total)
                    if numbers.setdefault(state, len(states)) == len(states):
                        states.append(state)
                    self.arcs[-1][numbers[state], sign * added] += 1
            if len(states) > MOST_STATES:
                raise Rejected(f"a strip has more than {MOST_STATES} states")
        self.merge([(row, row == 0 and so_far == (size or 0) and
                     (last := self.leave(cells, extra)) is not None and family.accepts(last))
                    for row, cells, extra, so_far in states])

    def leave(self, cells: Any, extra: Any) -> Any:
        for cell in cells:
            extra = extra if cell is None or extra is None else self.family.leave(cell, extra)
        return extra

    def merge(self, kinds: list[tuple[int, bool]]) -> None:
        """Drops the states that lead to no final one, and merges those whose arcs are alike."""
        alive: set[int] = set()
        while found := {state for state, arcs in enumerate(self.arcs) if state not in alive
                        and (kinds[state][1] or any(to in alive for to, _ in arcs))}:
            alive |= found
        classes = {state: 0 for state in sorted(alive | {0})}
        names: dict[Any, int] = {}
        count = -1
        while count < len(names):
            count, names, before = len(names), {}, classes
            classes = {state: names.setdefault((kinds[state], before[state], tuple(sorted(
                (before[to], cost) for to, cost in self.arcs[state].elements() if to in alive))),
                len(names)) for state in before}
        self.merged = [list(Counter(arcs).items()) for _, _, arcs in names]
        self.final = [number for ((_, is_final), _, _), number in names.items() if is_final]
        self.states = sum(row == 0 for (row, _), _, _ in names)

    def counts(self) -> Iterator[int]:
        vector = Counter({0: 1})
        while True:
            yield self.family.repeats * sum(vector[state] for state in self.final)
            for _ in range(self.rows):
                before, vector = vector, Counter()
                for state, count in before.items():
                    for (to, _), ways in self.merged[state]:
                        vector[to] += count * ways

    def optima(self) -> tuple[list[int | None], int, int]:
        """The optimum for each length up to a last period, that period, and what each one adds."""
        vector = {0: 0}
        seen: dict[frozenset[tuple[int, int]], tuple[int, int]] = {}
        optima: list[int | None] = []
        for length in range(MOST_COLUMNS):
            least = min(vector.values(), default=0)
            shape = frozenset((state, cost - least) for state, cost in vector.items())
            if shape in seen:
                return optima, length - seen[shape][0], self.sign * (least - seen[shape][1])
            seen[shape] = (length, least)
            ends = [vector[state] for state in self.final if state in vector]
            optima.append(self.sign * min(ends) if ends else None)
            for _ in range(self.rows):
                before, vector = vector, {}
                for state, total in before.items():
                    for (to, cost), _ in self.merged[state]:
                        vector[to] = min(vector.get(to, total + cost), total + cost)
        raise Rejected(f"the optima of a strip do not repeat within {MOST_COLUMNS} columns")


def recurring(terms: list[Any], coefficients: list[Any]) -> Iterator[Any]:
    """These terms, and then each as the sum of coefficients[i] times the term i + 1 before it."""
    yield from terms
    while True:
        terms.append(sum(c * terms[-i] for i, c in enumerate(coefficients, 1) if c))
        yield terms[-1]


def shortened(counts: Sequence, first: int, terms: list[int], coefficients: list[int]) -> Sequence:
    """The same counts with this shorter recurrence, if it holds from these terms on.

    What the recurrence leaves over obeys the long one, and so is 0 if that many of its terms are.
    """
    order = len(coefficients)
    if len(terms) != order or terms != [counts.term(first + i) for i in range(order)]:
        return counts
    short = Sequence(first, order, recurring(counts.known[:first + order], coefficients))
    holds = all(short.term(n) == counts.term(n) for n in range(first, first + order + counts.order))
    return short if holds else counts
