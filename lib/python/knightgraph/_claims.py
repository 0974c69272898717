"""Formulas and claims: evaluate, table, check, guess and prove.

They share these options. `piece`, `wrap`, `shape`, `holes`, `seed`, `layers`, `up_to` and
`arithmetic` are the settings that may also follow `with`, and may use the variables; `board` is
that of a quantity whose m,n are left out; `let` lists definitions such as "T(k) = k(k+1)/2";
`functions` names Python functions of integers that formulas may call; `registry` has quantities of
your own; `method` and `threads` are as in the program.

A range is text such as "m=3..9, n=m..20", or a dict from each variable to a Python range or to
(first, last), both included.
"""
from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Union

from . import _core
from ._arguments import BoardLike, Method, PieceLike, Value, context, member
from ._registry import Function, Registry, parameters_of

if TYPE_CHECKING:
    import pandas
    from numpy.typing import NDArray

Ranges = Union[str, Mapping[str, Union[range, tuple[Union[int, str], Union[int, str]]]], None]


class Counterexample(NamedTuple):
    point: dict[str, int]
    left: Value
    right: Value


@dataclass(frozen=True)
class CheckResult:
    """True if the claim holds over `range`, which is evidence and not a proof."""
    claim: str  # as it was understood
    verdict: str  # holds, false or undecided
    range: str
    cases: int
    failures: int
    undefined: int
    counterexamples: list[Counterexample]  # those nearest the origin
    holds_from: str
    used_tolerance: bool
    undecided: int = 0  # cases that seem false only within the errors of their reals

    def __bool__(self) -> bool:
        return self.verdict == "holds"


@dataclass(frozen=True)
class ProofResult:
    """True if the claim is proved on its whole domain."""
    claim: str
    verdict: str  # proved, false or undecided
    method: str
    reason: str  # why it is undecided
    counterexample: Counterexample | None
    failure_set: str

    def __bool__(self) -> bool:
        return self.verdict == "proved"


@dataclass(frozen=True)
class GuessResult:
    """True if a form was found. `check` and `prove` read its claim."""
    form: str  # none, polynomial, quasi-polynomial or recurrence
    claim: str
    range: str
    confirmed: int  # the terms that it predicted without having seen them
    proved: bool
    reason: str  # why nothing was found, or why it is not proved
    exceptions: list[tuple[dict[str, int], Value]]
    recurrence: str
    generating_function: str
    oeis: str
    latex: str

    def __bool__(self) -> bool:
        return self.form != "none"


def _formulas(*, piece: PieceLike = "knight", wrap: str = "none", board: BoardLike | None = None,
              shape: str | None = None, holes: int | str | None = None,
              seed: int | str | None = None, layers: int | str | None = None,
              up_to: str | None = None, arithmetic: str | None = None, let: Sequence[str] = (),
              functions: Mapping[str, Function] | None = None, registry: Registry | None = None,
              method: Method = "auto", threads: int | None = None) -> _core.Formulas:
    settings = {"piece": piece, "layers": layers, "shape": shape, "holes": holes, "seed": seed,
                "up_to": up_to, "arithmetic": arithmetic}
    return _core.Formulas(
        context(board, "knight", method, threads, wrap), [let] if isinstance(let, str) else let,
        [(name, str(value)) for name, value in settings.items() if value is not None],
        {name: (len(parameters_of(one)), one) for name, one in (functions or {}).items()},
        registry.entries if registry else [])


def _range_text(over: Ranges) -> str:
    if over is None or isinstance(over, str):
        return over or ""
    return ", ".join(
        f"{name}={span.start}..{span.stop - 1} step {span.step}" if isinstance(span, range)
        else f"{name}={span[0]}..{span[1]}" for name, span in over.items())


def _column(values: list[Value]) -> pandas.Series:
    """Integers never become floats: they are int64, Int64 with gaps, or Python's own."""
    import pandas
    known = [value for value in values if value is not None]
    if all(isinstance(value, int) and -2**63 <= value < 2**63 for value in known):
        return pandas.Series(values, dtype="int64" if len(known) == len(values) else "Int64")
    real = any(isinstance(value, float) for value in known)
    return pandas.Series(values, dtype="float64" if real else object)


def evaluate(formula: str, **options: Any) -> Value:
    """An int, a Fraction, a float, or None where the formula is undefined.

    Warns if the value rests on reals that were taken as equal for being within their errors.
    """
    return _formulas(**options).evaluate(formula)


def table(formulas: str | Sequence[str], over: Ranges = None, **options: Any) -> pandas.DataFrame:
    """A column for each variable and each formula, and a row for each case."""
    import pandas
    names, columns = _formulas(**options).table(
        [formulas] if isinstance(formulas, str) else formulas, _range_text(over))
    return pandas.concat([_column(column) for column in columns], axis=1, keys=names)


def value_matrix(formula: str, over: Ranges = None, **options: Any) -> NDArray[Any]:
    """A formula of two variables as an array, with a row for each value of the first.

    The variables x and y are a square, so they give [y, x] in either order. Small integers stay
    integers and exact numbers exact, but a gap among small integers makes them floats and is NaN.
    """
    import numpy
    frame = table(formula, over, **options)
    variables = list(frame.columns[:-1])
    if len(variables) != 2:
        raise _core.InputError("a matrix needs a range for each of two variables, as in x,y=0..7")
    rows, columns = ["y", "x"] if sorted(variables) == ["x", "y"] else variables
    cells = {(row, column): value for row, column, value in zip(
        frame[rows], frame[columns], frame.iloc[:, -1].astype(object).where(
            frame.iloc[:, -1].notna(), None))}
    grid = [[cells.get((row, column)) for column in sorted(set(frame[columns]))]
            for row in sorted(set(frame[rows]))]
    values = [value for line in grid for value in line]
    if all(value is None or isinstance(value, float)
           or isinstance(value, int) and abs(value) < 2**53 for value in values):
        return numpy.array(grid, dtype=float if None in values else None)
    return numpy.array(grid, dtype=object)


def check(claim: str, over: Ranges = None, *, against: Function | None = None, keep: int = 5,
          program: str | Sequence[str | os.PathLike[str]] | None = None, timeout: float = 10,
          **options: Any) -> CheckResult:
    """Compares a claim with the graphs, and keeps `keep` of its counterexamples.

    With `against`, the text is a formula, perhaps with a domain, and the claim is that it equals
    that function, whose parameters name the variables:

        check("edges(m,n) for m,n >= 2", against=lambda m, n: (2*m - 3) * (2*n - 3) - 1)

    With `program`, a command or its words, the formula is compared with that program instead. It
    reads a case a line and prints an answer a line, each within `timeout` seconds.
    """
    if against is not None and program is not None:
        raise _core.InputError("against and program both give the other side; drop one of them")
    if against is not None:
        formula, *qualifiers = re.split(r"(?=\s(?:for|with)\s)", claim, maxsplit=1)
        claim = f"{formula} = closed_form({','.join(parameters_of(against))}){''.join(qualifiers)}"
        options["functions"] = {**options.get("functions", {}), "closed_form": against}
    if program is None:
        fields = _formulas(**options).check(claim, _range_text(over), keep)
    else:
        words = (_core.command_words(program) if isinstance(program, str)
                 else [os.fspath(word) for word in program])
        fields = _formulas(**options).check_program(
            claim, _range_text(over), keep, words,
            [name + b"=" + value for name, value in os.environb.items()], timeout)
    fields["counterexamples"] = [Counterexample(*one) for one in fields["counterexamples"]]
    return CheckResult(**fields)


def prove(claim: str, *, timeout: float = 60, **options: Any) -> ProofResult:
    """Decides a claim on its whole domain, or says why it cannot within `timeout` seconds."""
    fields = _formulas(**options).prove(claim, timeout)
    refuted = fields["verdict"] == "false"
    fields["counterexample"] = Counterexample(*fields["counterexample"]) if refuted else None
    return ProofResult(**fields)


def explain(claim: str, *, format: str = "markdown", timeout: float = 60, **options: Any) -> str:
    """What `prove` finds, written out for a reader as a document in markdown, latex or html."""
    chosen = member(_core.ProofFormat.__members__, format, "format")
    return _formulas(**options).explain(claim, chosen, timeout)


def guess(formula: str, over: Ranges = None, **options: Any) -> GuessResult:
    """Finds a closed form or a recurrence for a formula's values, and proves it if it can."""
    return GuessResult(**_formulas(**options).guess(formula, _range_text(over)))


def draw_counterexamples(claim: str, over: Ranges = None, **options: Any) -> _core.Picture:
    """The plane of the claim's two variables, with the false cases marked."""
    return _formulas(**options).draw_counterexamples(claim, _range_text(over))


def draw_optimum(formula: str, **options: Any) -> _core.Picture | None:
    """What attains an optimum such as "domination_number(8,8)"; None where that is undefined."""
    return _formulas(**options).draw_optimum(formula)


def quantities(registry: Registry | None = None) -> pandas.DataFrame:
    """The quantities that formulas may use."""
    import pandas
    return pandas.DataFrame(_formulas(registry=registry).quantities(),
                            columns=["quantity", "oeis", "meaning"])
