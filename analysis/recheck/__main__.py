"""Usage: python3 recheck CERTIFICATE

Rechecks what `knight prove --certificate` wrote, with no code of knightgraph's. Exits 0 if the
certificate proves its claim, 1 if it does not, and 2 if it cannot be read.
"""
import json
import sys
from typing import Any

# Debian's Z3 module is plain Python, and so serves any interpreter that has none of its own.
sys.path.append("/usr/lib/python3/dist-packages")
try:
    from cases import Case, Undefined, cover
    from formulas import Formulas
    from polynomial import unknown
    from quantities import Models
    from reading import Rejected, Unreadable, names_in, read_claim
except ModuleNotFoundError as missing:
    print(f"recheck: {missing}; install python3-z3, or z3-solver with pip", file=sys.stderr)
    sys.exit(2)

VERSION = 1


def recheck(certificate: Any) -> int:
    """The number of cases in which the claim was shown to hold."""
    if certificate["version"] != VERSION:
        raise Unreadable(f"its version is not {VERSION}; use the recheck that came with it")
    claim = read_claim(certificate["claim"])
    models = Models(claim, certificate["hints"])
    formulas = Formulas(claim, models)
    of_shape = names_in(claim.shape) - {"rows", "columns", "row", "column"}
    variables = sorted(names_in(claim.relation) | names_in(claim.domain) | of_shape)
    names = {name: unknown(i) for i, name in enumerate(variables)}

    def is_in_domain(case: Case) -> bool:
        try:
            if not formulas.holds(case, claim.domain, names):
                return False
        except Undefined:
            return False
        point = ", ".join(f"{name}={x}" for name, x in zip(variables, case.point)) or "its one case"
        try:
            if formulas.holds(case, claim.relation, names):
                return True
        except Undefined:
            raise Rejected(f"the claim is undefined at {point}") from None
        raise Rejected(f"the claim is false at {point}")

    cases = sum(inside for _, inside in cover(len(variables), is_in_domain))
    if cases == 0:
        raise Rejected("the domain is empty")
    if models.unused:
        raise Rejected(f"a hint of the kind '{models.unused[0]['kind']}' does not hold")
    return cases


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or arguments[0] in ("-h", "--help"):
        print(__doc__, file=sys.stderr, end="")
        return 2
    try:
        with open(arguments[0], "rb") as file:
            certificate = json.load(file)
        cases = recheck(certificate)
    except Rejected as fault:
        print(f"not proved: {fault}")
        return 1
    except (Unreadable, OSError, ValueError, LookupError, TypeError, AttributeError,
            RecursionError) as fault:
        cause = fault if isinstance(fault, (Unreadable, OSError)) else repr(fault)
        print(f"recheck: {arguments[0]} is no certificate: {cause}", file=sys.stderr)
        return 2
    print(f"proved, in {cases} case{'s' * (cases > 1)}: {certificate['claim']}")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
