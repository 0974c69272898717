"""The value of a formula on a case. What it cannot follow, it rejects."""
import math
from fractions import Fraction
from functools import cache
from itertools import count
from typing import Any

from cases import Case, Sequence, Undefined
from families import NAMED, Family, Labellings
from patterns import KINDS
from polynomial import Number, Poly, binomial, product, unknown
from quantities import Board, Border, Models
from reading import COMPARISONS, Claim, Rejected, Tree, names_in
from strips import recurring

Names = dict[str, Poly]
RULED = {"colourings": 0, "labellings": 0, "least_total": 1, "greatest_total": -1}
MOST_FACTORS = 1000


@cache
def powers_of(base: Number) -> Sequence:
    return Sequence(0, 1, (base ** i for i in count()))


def quotient(tree: Tree, x: str) -> tuple[Poly, Poly]:
    """A rational function of x alone, as its numerator and denominator."""
    if tree[0] == "number" or tree == ("name", x):
        return Poly(tree[1]) if tree[0] == "number" else unknown(0), Poly(1)
    if tree[0] == "^" and tree[2][0] == "number" and tree[2][1] in range(MOST_FACTORS):
        top, bottom = (product([part] * int(tree[2][1])) for part in quotient(tree[1], x))
        return top, bottom
    if tree[0] not in ("+", "-", "*", "/"):
        raise Rejected("a series is no rational function of its variable alone")
    (a, b), (c, d) = quotient(tree[1], x), quotient(tree[2], x)
    if tree[0] == "/" and not c.terms:
        raise Undefined
    return {"+": (a * d + b * c, b * d), "-": (a * d - b * c, b * d), "*": (a * c, b * d),
            "/": (a * d, b * c)}[tree[0]]


@cache
def series_of(tree: Tree, x: str) -> Sequence:
    top, bottom = ([Fraction(p.coefficient(*[0] * i)) for i in range(p.degree + 1)]
                   for p in quotient(tree, x))
    while bottom[0] == 0:
        if top[0] != 0:
            raise Rejected("a series has a pole at 0")
        top, bottom = top[1:] + [Fraction(0)], bottom[1:]
    coefficients = [-c / bottom[0] for c in bottom[1:]]
    terms: list[Fraction] = []
    for numerator in top + [Fraction(0)] * (len(coefficients) - len(top)):
        terms.append(numerator / bottom[0] + sum(c * t for c, t in zip(coefficients, terms[::-1])))
    order = len(coefficients)
    return Sequence(len(terms) - order, order, recurring(terms, coefficients))


class Formulas:
    def __init__(self, claim: Claim, models: Models) -> None:
        self.claim, self.models = claim, models
        self.sums: dict[Any, Any] = {}

    def holds(self, case: Case, tree: Tree, names: Names) -> bool:
        return not case.is_zero(self.value(case, tree, names))

    def value(self, case: Case, tree: Tree, names: Names) -> Poly:
        x: str
        kind: str
        first: Tree
        last: Tree
        bound: Tree
        arguments: list[Tree]
        match tree:
            case ("number", number):
                return Poly(number)
            case ("name", name) if name in names:
                return names[name]
            case ("not", a):
                return Poly(not self.holds(case, a, names))
            case ("and" | "or" as operator, a, b):
                join = all if operator == "and" else any
                return Poly(join(self.holds(case, each, names) for each in (a, b)))
            case ("if", condition, a, b):
                return self.value(case, a if self.holds(case, condition, names) else b, names)
            case ("near", label) if "own" in names:
                return names.get(f"near {case.pin(self.value(case, label, names))}", Poly(0))
            case ("coefficient", series, ("name", x), index):
                k = case.integer(self.value(case, index, names))
                return case.term(series_of(series, x), k) if case.is_nonnegative(k) else Poly(0)
            case ("sum", body, ("..", ("=", ("name", index), first), last)):
                ends = [case.integer(self.value(case, end, names)) for end in (first, last)]
                return case.sum(self.sums, (tree, *names.items()), ends[0], ends[1],
                                lambda inner, k: self.value(inner, body, names | {index: k}))
            case ("sum" | "count" as total, body, ("in", bound, (kind, *arguments))):
                term = ("not", ("not", body)) if total == "count" else body
                sides = self.integers(case, arguments, names)
                return self.over_board(case, term, bound, kind, sides, names)
            case (name, m, n, labels, *rest) if name in RULED:
                return self.ruled(case, name, [m, n, labels], rest, names)
            case (name, *operands) if name in NAMED or name in KINDS or name in (
                    "degree", "components", "distance", "sphere", "ball"):
                return self.quantity(case, name, self.integers(case, operands, names), names)
            case (name, *operands) if name not in ("name", "..", "in"):
                return self.operation(case, name, [self.value(case, a, names) for a in operands])
        raise Rejected(f"'{tree[1] if tree[0] == 'name' else tree[0]}' is not covered")

    def operation(self, case: Case, name: str, operands: list[Poly]) -> Poly:
        match name, operands:
            case "+" | "-" | "*", [a, b]:
                return a * b if name == "*" else a + b if name == "+" else a - b
            case "/" | "mod", [a, b]:
                if (divisor := case.fix(b)) == 0:
                    raise Undefined
                return a / divisor if name == "/" else a - case.floor(a / divisor) * divisor
            case "=" | "!=", [a, b]:
                return Poly(case.is_zero(a - b) == (name == "="))
            case _, [a, b] if name in COMPARISONS:
                excess = a - b if name in (">=", "<") else b - a
                return Poly(case.is_nonnegative(excess) == ("=" in name))
            case "floor" | "round", [a]:
                return case.floor(a + Fraction(name == "round", 2))
            case "ceil", [a]:
                return -case.floor(-a)
            case "abs", [a]:
                return case.largest(a, -a)
            case "sign", [a]:
                return Poly(case.is_nonnegative(a) - case.is_nonnegative(-a))
            case "max", [a, b, *rest]:
                return case.largest(a, b, *rest)
            case "min", [a, b, *rest]:
                return -case.largest(-a, -b, *[-c for c in rest])
            case "binomial", [a, b]:
                return binomial(a, case.pin(b))
            case "gcd", [a, b]:
                a, b = (a, b) if a.degree else (b, a)
                modulus, a = abs(case.pin(b)), case.integer(a)
                residue = a - case.floor(a / modulus) * modulus if modulus else a
                return Poly(math.gcd(modulus, case.pin(residue)))
            case "^", [a, b] if case.is_integer(b):
                if a == Poly(-1):
                    return Poly(1 if case.is_integer(b / 2) else -1)
                if not a.degree and b.degree and case.is_nonnegative(b):
                    return case.term(powers_of(a.coefficient()), case.integer(b))
                if abs(exponent := case.pin(b)) <= MOST_FACTORS:
                    power = product([a] * abs(exponent))
                    return power if exponent >= 0 else self.operation(case, "/", [Poly(1), power])
        raise Rejected(f"'{name}' is not covered with these operands")

    def integers(self, case: Case, trees: list[Tree], names: Names) -> list[Poly]:
        """The arguments of a call, where a square stands for its two coordinates."""
        return [case.integer(value) for tree in trees for value in (
            [names[f"{tree[1]}.x"], names[f"{tree[1]}.y"]] if f"{tree[1]}.x" in names
            else [self.value(case, tree, names)])]

    def board(self, case: Case, m: Poly, n: Poly, names: Names) -> Board:
        x = len(case.point) + len(case.terms)  # this unknown and the next are not yet in use
        cell = names | {"rows": m, "columns": n, "column": unknown(x), "row": unknown(x + 1)}

        def linear(tree: Tree) -> Poly:
            if tree[0] in ("+", "-", "*"):
                return self.operation(case, tree[0], [linear(tree[1]), linear(tree[2])])
            if tree[0] != "name" and names_in(tree) & {"column", "row"}:
                raise Rejected("a shape is covered only if linear inequalities give it")
            return self.value(case, tree, cell)

        def borders(tree: Tree) -> list[Border]:
            if tree[0] == "and":
                return borders(tree[1]) + borders(tree[2])
            form = (linear(tree[1]) - linear(tree[2])) * (1 if ">" in tree[0] else -1)
            form = form * form.denominator() - ("=" not in tree[0])
            if tree[0] not in COMPARISONS[2:] or form.degree > 1 or case.terms:
                raise Rejected("a shape is covered only if linear inequalities give it")
            return [((int(form.coefficient(x)), int(form.coefficient(x + 1))),
                     form.replace(x, Poly(0)).replace(x + 1, Poly(0)))]
        shape = borders(self.claim.shape) if self.claim.shape else []
        return Board(self.claim, case, m, n, shape, self.sums)

    def quantity(self, case: Case, name: str, arguments: list[Poly], names: Names) -> Poly:
        if (name, len(arguments)) in (("distance", 2), ("sphere", 1), ("ball", 1)):
            if self.claim.shape or any(self.claim.wraps):
                raise Rejected("only the whole infinite board is covered")
            table, k = self.models.distances(), arguments[0]
            if name == "distance":
                return table.distance(case, *arguments)
            if not case.is_nonnegative(k):
                raise Undefined
            return table.ball(case, k) - (table.ball(case, k - 1) if name == "sphere" else 0)
        board, rest = self.board(case, arguments[0], arguments[1], names), arguments[2:]
        if (name, len(rest)) in (("distance", 2), ("distance", 4), ("components", 0)):
            return board.search(case, name, rest)
        if (name, len(rest)) == ("degree", 2):
            return Poly(len(board.neighbours(case, *rest)))
        if len(rest) > 1 or (name in KINDS and (name in ("squares", "edges")) == bool(rest)):
            raise Rejected(f"{name} has the wrong number of arguments")
        if rest and not case.is_nonnegative(rest[0]):
            raise Undefined
        if name == "degree_count" and not case.is_nonnegative(-rest[0] + len(self.claim.moves)):
            return Poly(0)
        size = case.pin(rest[0]) if rest else None
        if name == "placements":
            return board.placements(case, size or 0)
        if name in KINDS:
            return board.count(case, name, size or 0)
        if name not in NAMED or (rest and (NAMED[name][1] or "tours" in name or "paths" in name)):
            raise Rejected(f"{name} has the wrong number of arguments")
        if name in ("hamiltonian_paths", "undirected_tours"):
            if case.is_zero(board.m + board.n - 2):  # one square is a tour, though it has no move
                return Poly(1)
        return self.models.on_strip(case, board, *NAMED[name], size)

    def ruled(self, case: Case, name: str, sides: list[Tree], rest: list[Tree],
              names: Names) -> Poly:
        own = ("name", "own")
        rule, *sizes = [("=", ("near", own), ("number", 0))] * (name == "colourings") + rest
        m, n, *counts = self.integers(case, sides + sizes, names)
        if len(sizes) > (name == "labellings"):
            raise Rejected(f"{name} has the wrong number of arguments")
        if not all(map(case.is_nonnegative, counts)):
            raise Undefined
        fixed = tuple((each, Poly(case.fix(names[each]))) for each in sorted(names_in(rule)))
        family = self.labellings(rule, case.pin(counts[0]), fixed)
        return self.models.on_strip(case, self.board(case, m, n, names), family, RULED[name],
                                    case.pin(counts[1]) if sizes else None)

    @cache
    def labellings(self, rule: Tree, labels: int, fixed: tuple[tuple[str, Poly], ...]) -> Family:
        def holds(own: int, near: tuple[int, ...]) -> bool:
            names = {f"near {label}": Poly(each) for label, each in enumerate(near)}
            try:
                return self.holds(Case([]), rule, dict(fixed) | names | {"own": Poly(own)})
            except Undefined:
                raise Rejected("a rule is undefined at some square") from None
        return Labellings(labels, holds)

    def over_board(self, case: Case, body: Tree, bound: Tree, kind: str, arguments: list[Poly],
                   names: Names) -> Poly:
        """A sum over squares, edges or neighbours."""
        board = self.board(case, arguments[0], arguments[1], names)
        squares = [each[1] for each in bound[1:]] if bound[0] == "list" else [bound[1]]
        if (kind, len(squares), len(arguments)) not in (
                ("squares", 1, 2), ("edges", 2, 2), ("neighbours", 1, 4)):
            raise Rejected(f"a sum over {kind} is not covered")

        def term(inner: Case, *at: Poly) -> Poly:
            coordinates = [f"{square}.{axis}" for square in squares for axis in "xy"]
            return self.value(inner, body, names | dict(zip(coordinates, at)))

        def at_square(inner: Case, x: Poly, y: Poly) -> Poly:
            if not board.has(inner, x, y):
                return Poly(0)
            return term(inner, x, y) if kind == "squares" else sum((
                term(inner, x, y, u, v) for u, v in board.neighbours(inner, x, y)
                if inner.is_nonnegative(u - x if inner.is_zero(v - y) else v - y)), Poly(0))

        if kind == "neighbours":
            return sum((term(case, *w) for w in board.neighbours(case, *arguments[2:])), Poly(0))
        key = (body, bound, kind, *arguments, *names.items())
        return case.sum(self.sums, (key, "rows"), Poly(0), board.m - 1, lambda row, y: row.sum(
            self.sums, (key, "columns", y), Poly(0), board.n - 1,
            lambda cell, x: at_square(cell, x, y)))
