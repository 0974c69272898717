"""Polynomials with rational coefficients, in unknowns that are numbered from 0."""
import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Union

Number = int | Fraction
Monomial = tuple[int, ...]  # its unknowns, sorted, each as often as its power
Operand = Union["Poly", Number]


class Poly:
    def __init__(self, terms: Number | Iterable[tuple[Monomial, Number]]) -> None:
        sums: dict[Monomial, Number] = {}
        for monomial, c in [((), terms)] if isinstance(terms, (int, Fraction)) else terms:
            sums[monomial] = sums.get(monomial, 0) + c
        self.terms = tuple(sorted((m, int(c) if c.denominator == 1 else c)
                                  for m, c in sums.items() if c))
        self.degree = max((len(monomial) for monomial, _ in self.terms), default=0)

    def __add__(self, other: Operand) -> "Poly":
        return Poly(self.terms + (other.terms if isinstance(other, Poly) else (((), other),)))

    def __mul__(self, other: Operand) -> "Poly":
        terms = other.terms if isinstance(other, Poly) else (((), other),)
        return Poly((tuple(sorted(a + b)), c * d) for a, c in self.terms for b, d in terms)

    def __neg__(self) -> "Poly":
        return self * -1

    def __sub__(self, other: Operand) -> "Poly":
        return self + -other

    def __truediv__(self, other: Number) -> "Poly":
        return self * (1 / Fraction(other))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(self.terms)

    def coefficient(self, *monomial: int) -> Number:
        return dict(self.terms).get(monomial, 0)

    def unknowns(self) -> list[int]:
        return sorted({i for monomial, _ in self.terms for i in monomial})

    def denominator(self) -> int:
        return math.lcm(*[c.denominator for _, c in self.terms])

    def at(self, value_of: Callable[[int], Number]) -> Number:
        total: Number = 0
        for monomial, term in self.terms:
            for i in monomial:
                term *= value_of(i)
            total += term
        return total

    def replace(self, i: int, value: "Poly") -> "Poly":
        terms: list[tuple[Monomial, Number]] = []
        for monomial, c in self.terms:
            others = Poly([(tuple(j for j in monomial if j != i), c)])
            terms += product([others] + [value] * monomial.count(i)).terms
        return Poly(terms)


def unknown(i: int) -> Poly:
    return Poly([((i,), 1)])


def product(factors: Iterable[Poly]) -> Poly:
    result = Poly(1)
    for factor in factors:
        result *= factor
    return result


def binomial(top: Poly, bottom: int) -> Poly:
    return product((top - j) / (j + 1) for j in range(bottom)) * (bottom >= 0)
