"""Shortest paths, tours and trapped-knight walks."""
from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Union

from . import _core
from ._arguments import BoardLike, Method, PieceLike, Square, SquareLike, context

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

RulePart = Union[int, str, tuple[int, int]]


@dataclass(frozen=True)
class TourResult:
    """True if a tour was found."""
    verdict: str  # found, impossible or undecided
    squares: list[Square]
    reason: str

    def __bool__(self) -> bool:
        return self.verdict == "found"


@dataclass(frozen=True)
class WalkResult:
    steps: int  # moves, so one less than the squares visited
    last_square: int
    position: Square
    trapped: bool  # False if max_steps ended the walk


def distance(to: SquareLike, *, start: SquareLike = (0, 0), board: BoardLike | None = None,
             piece: PieceLike = "knight", method: Method = "auto") -> int | None:
    """The fewest moves, or None if there is no route. The board is infinite by default."""
    return _core.distance(context(board, piece, method), start, to)


def shortest_path(to: SquareLike, *, start: SquareLike = (0, 0), board: BoardLike | None = None,
                  piece: PieceLike = "knight") -> list[Square]:
    """A shortest route with both of its ends; empty if there is none."""
    return _core.shortest_path(context(board, piece), start, to)


def tour(board: BoardLike, piece: PieceLike = "knight", *, closed: bool = True,
         start: SquareLike | None = None, to: SquareLike | None = None) -> TourResult:
    """A route through every square once, or the reason that there is none.

    `start` and `to` fix its first and its last square.
    """
    return TourResult(*_core.tour(context(board, piece), closed, start, to))


def _options(rule: dict[str, RulePart]) -> list[tuple[str, str]]:
    # `oeis` replaces the whole rule, so it goes first.
    return [(name, str(rule[name])) for name in sorted(rule, key=lambda name: name != "oeis")]


def walk(**rule: RulePart) -> WalkResult:
    """Where a trapped knight ends. The rule has the options of `knight walk`: walk(cutoff=6)."""
    return WalkResult(*_core.walk(_options(rule), False)[:4])


def walk_terms(count: int, **rule: RulePart) -> NDArray[numpy.int64]:
    """The numbers of the walk's first `count` squares, or fewer if it is trapped sooner."""
    return _core.walk(_options({**rule, "max_steps": max(count - 1, 0)}), True)[4][:max(count, 0)]


def draw_walk(**rule: RulePart) -> _core.Picture:
    """The walk, coloured by time."""
    return _core.draw_walk(_options(rule))


def draw_tour(squares: Sequence[SquareLike], board: BoardLike,
              piece: PieceLike = "knight") -> _core.Picture:
    """Raises InputError, naming the fault, unless the squares are a tour."""
    return _core.draw_tour(context(board, piece), squares)
