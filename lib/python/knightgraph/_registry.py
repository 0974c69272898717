"""A program's own quantities."""
from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Literal, NamedTuple, TypeVar

from . import _core
from ._arguments import Value, member

Function = Callable[..., Value]
Definition = TypeVar("Definition", bound=Function)


class Entry(NamedTuple):
    name: str
    parameters: list[str]
    result: _core.ResultKind
    help: str
    definition: Function
    cost: Function | None


def parameters_of(function: Function) -> list[str]:
    return [name for name, parameter in inspect.signature(function).parameters.items()
            if parameter.default is parameter.empty]


class Registry:
    """Quantities that formulas may use when they are given `registry=`."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []

    def add(self, definition: Definition, *, name: str | None = None,
            result: Literal["integer", "rational", "real"] = "integer",
            cost: Function | None = None) -> Definition:
        """Adds `definition(board, piece, ...)` as the quantity `name(m,n,...)`; also a decorator.

        The name is by default the function's, and hides a built-in one. Further parameters are
        integers; `x, y` and `u, v` are squares, and off the board the quantity is undefined.
        `cost` takes the same arguments and estimates the seconds, from which default ranges are
        chosen and hopeless cases refused.
        """
        parameters = parameters_of(definition)
        if len(parameters) < 2:
            raise _core.InputError("a quantity's definition takes a board and a piece first")
        kind = member(_core.ResultKind.__members__, result, "result")
        self.entries.append(Entry(
            name or definition.__name__, parameters[2:], kind,
            (inspect.getdoc(definition) or "").partition("\n")[0], definition, cost))
        return definition
