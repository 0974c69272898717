"""Reads a claim as knightgraph prints it: every product has its *, and no name is the user's."""
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

# (operator or function, operands...), ("number", Fraction) or ("name", str).
Tree = tuple[Any, ...]
Square = tuple[int, int]

COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
LEAPS = {"knight": "1,2", "camel": "1,3", "zebra": "2,3", "giraffe": "1,4", "antelope": "3,4",
         "wazir": "0,1", "ferz": "1,1", "dabbaba": "0,2", "alfil": "2,2", "king": "0,1+1,1",
         "hex_knight": "step(3,1)+step(3,2)+step(2,3)+step(1,3)+step(-1,2)+step(-2,1)"}
SHAPES = {"triangle": "column <= row",
          "hexagon": "2*(column - row) < rows and 2*(row - column) < rows"}


class Unreadable(Exception):
    """A file that is no certificate."""


class Rejected(Exception):
    """A certificate that does not prove its claim."""


@dataclass(frozen=True)
class Claim:
    relation: Tree
    domain: Tree
    moves: tuple[Square, ...]
    wraps: tuple[bool, bool]  # whether x, and whether y, is taken modulo its side
    shape: Tree | None  # a condition on column, row, rows and columns
    is_hexagon: bool


class Parser:
    def __init__(self, text: str) -> None:
        self.tokens = re.findall(r"\d+(?:\.\d+)?|\w+(?:\.[xy]\b)?|\.\.|[<>!]=|\S", text)[::-1]

    def take(self, *choices: str) -> str:
        """The next token, if it is one of these; else the empty string."""
        return str(self.tokens.pop()) if self.tokens and self.tokens[-1] in choices else ""

    def need(self, token: str) -> None:
        if not self.take(token):
            raise Unreadable(f"the claim lacks a '{token}'")

    def whole(self) -> Tree:
        tree = self.formula()
        if self.tokens:
            raise Unreadable(f"the claim has a stray '{self.tokens[-1]}'")
        return tree

    def formula(self, level: int = 0) -> Tree:
        operators = [("or",), ("and",), ("not",), COMPARISONS, ("+", "-"), ("mod",), ("*", "/")]
        if level == len(operators):
            if self.take("-"):
                return ("-", ("number", Fraction(0)), self.formula(level))
            base = self.atom()
            return ("^", base, self.formula(level)) if self.take("^") else base
        if operators[level] == ("not",):
            return ("not", self.formula(level)) if self.take("not") else self.formula(level + 1)
        tree = last = self.formula(level + 1)
        while operator := self.take(*operators[level]):
            right = self.formula(level + 1)
            if operator in COMPARISONS and tree is not last:  # a < b < c
                tree = ("and", tree, (operator, last, right))
            else:
                tree = (operator, tree, right)
            last = right
        return tree

    def atom(self) -> Tree:
        if self.take("("):
            return self.closing(("list",))
        token = self.tokens.pop() if self.tokens else "the end"
        if token[0].isdigit():
            return ("number", Fraction(token))
        if not re.fullmatch(r"[\w.]+", token) or token in ("number", "name", "list"):
            raise Unreadable(f"the claim has no formula before '{token}'")
        return self.closing((token,)) if self.take("(") else ("name", token)

    def closing(self, tree: Tree) -> Tree:
        """Adds the operands of a call or a bracket, up to its end."""
        while len(tree) == 1 or self.take(","):
            operand = self.formula()
            if operator := self.take("..", "in"):
                operand = (operator, operand, self.formula())
            tree += (operand,)
        self.need(")")
        return tuple(tree[1]) if tree[0] == "list" and len(tree) == 2 else tree


def moves_of(piece: str) -> set[Square]:
    moves: set[Square] = set()
    for part in piece.replace(" ", "").split("+"):
        found = re.fullmatch(r"(turn\(|step\(|)\(?(-?\d+)\)?,\(?(-?\d+)\)*", part)
        if part in LEAPS:
            moves |= moves_of(LEAPS[part])
        elif found and (int(found[2]), int(found[3])) != (0, 0):
            x, y = int(found[2]), int(found[3])
            halves = [(x, y), (-y, x), (y, x), (-x, y)][:{"step(": 1, "turn(": 2, "": 4}[found[1]]]
            moves |= {move for a, b in halves for move in ((a, b), (-a, -b))}
        else:
            raise Unreadable(f"'{part}' is no piece that is known here")
    return moves


def read_claim(text: str) -> Claim:
    text, _, rest = text.partition(" with ")
    relation, _, domain = text.partition(" for ")
    parts = re.split(r"(?:^|, )(piece|wrap|shape) = ", rest)
    settings = dict(zip(parts[1::2], parts[2::2]))
    wraps = {"none": (False, False), "cylinder": (True, False), "torus": (True, True)}
    wrap, shape = settings.get("wrap", "none"), settings.get("shape")
    if parts[0] or len(parts) != 2 * len(settings) + 1 or wrap not in wraps:
        raise Unreadable(f"the settings '{rest}' are not known here")
    return Claim(Parser(relation).whole(), Parser(domain or "1").whole(),
                 tuple(sorted(moves_of(settings.get("piece", "knight")))), wraps[wrap],
                 Parser(SHAPES.get(shape, shape)).whole() if shape else None, shape == "hexagon")


def names_in(tree: Tree | None) -> set[str]:
    """The free variables. The coordinates v.x and v.y count as v."""
    if tree is None or tree[0] == "number":
        return set()
    if tree[0] == "name":
        return {tree[1].split(".")[0]} - {"own"}
    if tree[0] == "coefficient":
        return names_in(tree[1]) - names_in(tree[2]) | names_in(tree[3])
    if tree[-1][0] == "in":
        return names_in(tree[1]) - names_in(tree[2][1]) | names_in(tree[2][2])
    if tree[-1][0] == "..":
        (_, index, first), last = tree[2][1:]
        return names_in(tree[1]) - names_in(index) | names_in(first) | names_in(last)
    return set().union(*map(names_in, tree[1:]))
