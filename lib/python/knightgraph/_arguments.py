"""The forms that arguments may take, and their conversion for the extension module."""
from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal, TypeVar, Union

from ._core import Board, Context, InputError

BoardLike = Union[Board, str, int, tuple[int, int]]
Square = tuple[int, int]
SquareLike = Union[Square, str]
PieceLike = Union[str, tuple[int, int]]
Method = Literal["auto", "search", "reference"]
Value = Union[int, Fraction, float, None]
Member = TypeVar("Member")


def member(members: Mapping[str, Member], name: str, what: str) -> Member:
    """One of an enumeration of the extension module."""
    if name not in members:
        *others, last = members
        raise InputError(f"{name!r} is not a {what}; give {', '.join(others)} or {last}")
    return members[name]


def as_board(board: BoardLike) -> Board:
    if isinstance(board, Board):
        return board
    return Board(*board) if isinstance(board, tuple) else Board.parse(str(board))


def context(board: BoardLike | None, piece: PieceLike, method: Method = "auto",
            threads: int | None = None, wrap: str = "none") -> Context:
    return Context(None if board is None else as_board(board), str(piece), wrap, method,
                   threads or 0)
