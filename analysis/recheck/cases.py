"""Decides a claim on all integer points, a case at a time.

A formula is evaluated at one point, but with polynomials for values. Each time it branches, it
notes the linear fact that sent it that way. The result then holds on the whole Case: at every point
that meets those facts. Z3 is asked for a point that no case covers yet, until there is none.
"""
import math
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from typing import Any, TypeVar

import z3

from polynomial import Number, Poly, binomial, unknown
from reading import Rejected

T = TypeVar("T")
# A linear form with integer coefficients, and a modulus: the form is a multiple of the modulus or,
# if that is 0, is not negative.
Fact = tuple[Poly, int]

MOST_CASES = 2000
MOST_TERMS = 100_000
MOST_ADDED = 100  # a sum of so few terms is quicker one term at a time


class Undefined(Exception):
    """The formula has no value anywhere in the case."""


class Sequence:
    """Terms that from the index `first` on obey some linear recurrence of that `order`."""

    def __init__(self, first: int, order: int, terms: Iterator[Any]) -> None:
        self.first, self.order, self.source = first, order, terms
        self.known: list[Any] = []

    def term(self, index: int) -> Any:
        if not 0 <= index <= MOST_TERMS:
            raise Rejected(f"the term {index} of a sequence is out of reach")
        while len(self.known) <= index:
            self.known.append(next(self.source))
        return self.known[index]


@cache
def to_z3(p: Poly, sort: Any) -> Any:
    """p times its denominator, in unknowns of the sort z3.Int or z3.Real."""
    return z3.Sum([z3.IntVal(0)] + [z3.Product([z3.IntVal(int(c))] + [sort(i) for i in monomial])
                                    for monomial, c in (p * p.denominator()).terms])


@cache
def condition(form: Poly, modulus: int) -> Any:
    left, right = to_z3(form - form.coefficient(), z3.Int), -int(form.coefficient())
    return left % modulus == right % modulus if modulus else left >= right


class Case:
    def __init__(self, point: list[int]) -> None:
        self.point = point  # the values of the first unknowns
        self.facts: dict[Fact, None] = {}
        self.solved: list[tuple[int, Poly]] = []  # unknowns that equations give by the others
        self.terms: list[tuple[Sequence, Poly]] = []  # what the unknowns after the point stand for

    def at(self, p: Poly) -> Number:
        def value_of(i: int) -> Any:
            if i < len(self.point):
                return self.point[i]
            sequence, index = self.terms[i - len(self.point)]
            return sequence.term(int(self.at(index)))
        return p.at(value_of)

    def has_terms(self, p: Poly) -> bool:
        return bool(self.terms) and max(p.unknowns(), default=-1) >= len(self.point)

    def term(self, sequence: Sequence, index: Poly) -> Poly:
        if index.degree != 1 or not self.is_nonnegative(index - sequence.first):
            return Poly(sequence.term(self.pin(index)))
        self.terms.append((sequence, index))
        return unknown(len(self.point) + len(self.terms) - 1)

    def reduced(self, p: Poly) -> Poly:
        for i, value in self.solved:
            p = p.replace(i, value) if i in p.unknowns() else p
        return p

    def fix(self, p: Poly) -> Number:
        """Narrows the case to where p has its present value."""
        p = self.reduced(p)
        others = range(len(self.point)) if self.has_terms(p) else p.unknowns()
        for form in [p] if p.degree <= 1 and not self.has_terms(p) else map(unknown, others):
            if (form := self.reduced(form - self.at(form))).degree:
                self.is_nonnegative(form)
                self.is_nonnegative(-form)
                i = form.unknowns()[-1]
                self.solved.append((i, unknown(i) - form / form.coefficient(i)))
        return self.at(p)

    def pin(self, p: Poly) -> int:
        return int(self.fix(self.integer(p)))

    def floor(self, p: Poly) -> Poly:
        if self.has_terms(p := self.reduced(p)):
            return Poly(math.floor(self.fix(p)))
        if (scale := (p - p.coefficient()).denominator()) > 1:
            # The residue of a polynomial depends only on those of its unknowns.
            for form in [p * scale] if p.degree == 1 else map(unknown, p.unknowns()):
                residues = Poly((m, c % scale) for m, c in (form - self.at(form)).terms)
                self.facts[residues, scale] = None
        return p - self.at(p) % 1

    def is_integer(self, p: Poly) -> bool:
        return self.at(self.floor(p)) == self.at(p)

    def integer(self, p: Poly) -> Poly:
        if not self.is_integer(p):
            raise Undefined
        return self.floor(p)

    def inequalities(self) -> list[Poly]:
        return [form for form, modulus in self.facts if not modulus]

    def narrow(self) -> bool:
        """Fixes a form that takes finitely many values in the case, if there is one."""
        slopes = {form: to_z3(form - form.coefficient(), z3.Real)
                  for form in map(self.reduced, self.inequalities()) if form.degree}
        directions = z3.SimpleSolver()
        directions.add([slope >= 0 for slope in slopes.values()])
        for form, slope in slopes.items():
            if directions.check(slope > 0) == z3.unsat:
                self.fix(form)
                return True
        return False

    def is_nonnegative(self, p: Poly) -> bool:
        answer = self.at(p) >= 0
        p = p if p.degree <= 1 else self.reduced(p)
        p *= p.denominator()
        if self.has_terms(p):
            self.fix(p)
        elif p.degree == 1:
            self.facts[p if answer else -p - 1, 0] = None
        elif len(p.unknowns()) == 1:
            # From twice this bound on, the leading term outweighs all the others.
            bound, x, lead = 1, unknown(p.unknowns()[0]), abs(p.terms[-1][1])
            while any(lead * bound ** (p.degree - len(m)) < abs(c) for m, c in p.terms):
                bound += 1 + bound // 8
            if not self.is_nonnegative(x - 2 * bound) and not self.is_nonnegative(-x - 2 * bound):
                self.fix(x)
        elif p.degree > 1 and self.narrow():
            self.is_nonnegative(p)
        elif p.degree > 1:
            solver = z3.SolverFor("QF_NRA")
            solver.set("timeout", 60_000)
            solver.add([to_z3(form, z3.Real) >= 0
                        for form in self.inequalities() + [-p - 1 if answer else p]])
            if solver.check() != z3.unsat:
                raise Rejected(f"the sign of a polynomial is not known around {self.point}")
        return answer

    def is_zero(self, p: Poly) -> bool:
        if not self.has_terms(p) or self.at(p) != 0:
            return not self.reduced(p).terms or self.is_nonnegative(p) and self.is_nonnegative(-p)
        while not self.is_zero_onward(self.reduced(p)):
            if not self.narrow():
                raise Rejected(f"an equation of sequences holds at {self.point}, but not onward")
        return True

    def is_zero_onward(self, p: Poly) -> bool:
        """Whether p is 0 along a progression of its one free unknown; the case narrows to that.

        There p lies in a space of sequences that a shift keeps. Sums add the dimensions of such
        spaces, and products multiply them. A member that starts with that many zeros is 0.
        """
        later = Case(list(self.point))
        later.terms = [(sequence, self.reduced(index)) for sequence, index in self.terms]
        free = {i for form in [p] + [index for _, index in later.terms]
                for i in form.unknowns() if i < len(self.point)}
        if len(free) != 1:
            return not free
        n = free.pop()
        kinds = [(sequence, Fraction(index.coefficient(n))) for sequence, index in later.terms]
        if any(slope < 0 for _, slope in kinds):
            return False
        stride = math.lcm(*[modulus or 1 for _, modulus in self.facts],
                          *[slope.denominator for _, slope in kinds])
        powers: Counter[tuple[tuple[Sequence, Fraction], ...]] = Counter()
        for monomial, _ in p.terms:
            factors = tuple(kinds[i - len(self.point)] for i in monomial if i != n)
            powers[factors] = max(powers[factors], monomial.count(n) + 1)
        dimension = sum(count * math.prod(sequence.order for sequence, _ in factors)
                        for factors, count in powers.items())
        for _ in range(dimension):
            if later.at(p) != 0:
                return False
            later.point[n] += stride
        self.is_nonnegative(unknown(n) - self.point[n])
        self.floor(unknown(n) / stride)
        return True

    def largest(self, *polys: Poly) -> Poly:
        best = max(polys, key=self.at)
        for i, other in enumerate(polys):  # of equals, the first is the largest
            self.is_nonnegative(other - best if i < polys.index(best) else best - other)
        return best

    def total(self, value: Poly, bounds: list[Poly], k: int) -> Poly:
        """The sum of a polynomial over the integers k at which no linear bound is negative."""
        ends = [(form.coefficient(k), form.replace(k, Poly(0))) for form in bounds]
        if not all(self.is_nonnegative(rest) for slope, rest in ends if slope == 0):
            return Poly(0)
        first = -self.floor(-self.largest(*[-rest / slope for slope, rest in ends if slope > 0]))
        last = self.floor(-self.largest(*[rest / slope for slope, rest in ends if slope < 0]))
        total = Poly(0)
        for j in range(value.degree + 1 if self.is_nonnegative(last - first) else 0):
            total += value.replace(k, first) * binomial(last - first + 1, j + 1)  # Newton's series
            value = value.replace(k, unknown(k) + 1) - value
        return total

    def sum(self, known: dict[Any, Any], name: Any, first: Poly, last: Poly,
            body: Callable[["Case", Poly], Poly]) -> Poly:
        """The sum of body(case, k). Its cases, with k as one more unknown, are kept in `known`."""
        k = len(self.point)

        def term(case: Case) -> Poly | None:
            try:
                if not all(map(case.is_nonnegative, [unknown(k) - first, last - unknown(k)])):
                    return Poly(0)
                value = body(case, unknown(k))
            except Undefined:
                value = None
            if case.terms:
                raise Rejected("a sum is of a sequence")
            return value

        if max(first.degree, last.degree) > 1:
            first, last = Poly(self.fix(first)), Poly(self.fix(last))
        if max(first.degree, last.degree) == 0 and self.at(last - first) < MOST_ADDED:
            terms = range(self.pin(first), self.pin(last) + 1)
            return sum((body(self, Poly(i)) for i in terms), Poly(0))
        if (key := (name, k, first, last)) not in known:
            known[key] = [(case, value) for case, value in cover(k + 1, term) if value != Poly(0)]
        total = Poly(0)
        for case, value in known[key]:
            if not all(self.is_nonnegative(f) for f in case.inequalities() if not f.coefficient(k)):
                continue
            stride = math.lcm(*[m for form, m in case.facts if m and form.coefficient(k)])
            for r in range(stride):
                if all(self.is_integer(f.replace(k, Poly(r)) / m) for f, m in case.facts if m):
                    index = unknown(k) * stride + r
                    bounds = [form.replace(k, index) for form in case.inequalities()]
                    if value is not None:
                        total += self.total(value.replace(k, index), bounds, k)
                    elif not self.is_zero(self.total(Poly(1), bounds, k)):
                        raise Undefined
        return total


def cover(size: int, evaluate: Callable[[Case], T]) -> Iterator[tuple[Case, T]]:
    """Cases that between them hold every integer point of that many unknowns, small points first.

    Each is a leaf of one tree of decisions, so no two overlap unless they have terms of sequences.
    """
    solver, radius, unknowns = z3.SimpleSolver(), 2, [z3.Int(i) for i in range(size)]
    for _ in range(MOST_CASES):
        if solver.check(*[z3.And(-radius <= x, x <= radius) for x in unknowns]) == z3.sat:
            case = Case([solver.model().eval(x, True).as_long() for x in unknowns])
            yield case, evaluate(case)
            solver.add(z3.Not(z3.And([condition(*fact) for fact in case.facts])))
        elif solver.check() == z3.unsat:
            return
        else:
            radius *= 2
    raise Rejected(f"the claim is not settled by {MOST_CASES} cases")
