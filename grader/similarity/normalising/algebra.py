"""Builds terms so that conditions and sums which mean the same come out the same.

Every condition is made of `not`, `and`, `<`, `==` and `in`. Numbers are taken to be whole, so
`i <= n - 1` is `i < n`.
"""

from collections.abc import Iterable, Mapping

from grader.similarity.normalising.trees import VARIABLE, Term

SHORT_TEXT = 3
TRUE, FALSE, NONE, ZERO, ONE = map(Term, ("True", "False", "None", "0", "1"))
_OPPOSITES = {"NotEq": "Eq", "IsNot": "Is", "NotIn": "In", "GtE": "Lt", "LtE": "Gt"}
_NEUTRAL = {"Add": "''", "Mult": "1"}


def constant(value: object) -> Term:
    """A longer text is left out of the shape, since a copy may word its messages differently."""
    if isinstance(value, str) and len(value) > SHORT_TEXT:
        return Term("text", text=value)
    if isinstance(value, int) and value.bit_length() > 64:
        return Term("text", text=hex(value))  # Python refuses to print a very long one in decimal.
    return Term(ascii(value))


def whole_number(term: Term) -> int | None:
    return int(term.label) if term.label.removeprefix("-").isdecimal() else None


def negation(term: Term) -> Term:
    if term.label == "not":
        return term.parts[0]
    return {"True": FALSE, "False": TRUE}.get(term.label) or Term("not", [term])


def conjunction(terms: Iterable[Term]) -> Term:
    parts = [
        part
        for term in terms
        for part in (term.parts if term.label == "and" else [term])
        if part.label != "True"
    ]
    if any(part.label == "False" for part in parts):
        return FALSE
    return Term("and", parts) if parts[1:] else parts[0] if parts else TRUE


def split(term: Term) -> tuple[Term, int]:
    """`n - 1` is `n` and -1. A number is ZERO and itself."""
    if (number := whole_number(term)) is not None:
        return ZERO, number
    if term.label == "Add":
        for part, rest in (term.parts, term.parts[::-1]):
            if (number := whole_number(part)) is not None:
                return rest, number
    return term, 0


def plus(term: Term, amount: int) -> Term:
    rest, number = split(term)
    if rest is ZERO:
        return constant(number + amount)
    return Term("Add", [rest, constant(number + amount)]) if number + amount else rest


def arithmetic(kind: str, left: Term, right: Term) -> Term:
    if kind in ("Add", "Sub") and (amount := whole_number(right)) is not None:
        return plus(left, amount if kind == "Add" else -amount)
    if kind == "Add" and (amount := whole_number(left)) is not None:
        return plus(right, amount)
    if _NEUTRAL.get(kind) in (left.label, right.label):
        return left if right.label == _NEUTRAL[kind] else right
    return Term(kind, [left, right])


def comparison(kind: str, left: Term, right: Term) -> Term:
    if kind in _OPPOSITES:
        return negation(comparison(_OPPOSITES[kind], left, right))
    if kind == "In":
        return Term(kind, [left, right])
    if kind in ("Lt", "Gt"):
        return _less(left, right) if kind == "Lt" else _less(right, left)
    (one, this), (other, that) = split(left), split(right)
    if _are_the_same(one, other):
        return TRUE if this == that else FALSE
    for term, value in ((left, right), (right, left)):
        if value.label in ("True", "False"):
            return term if value.label == "True" else negation(term)
        if (term.label, len(term.parts), value.label) == ("len()", 1, "0"):
            return negation(term.parts[0])
    return Term("Eq", [left, right])


def _less(left: Term, right: Term) -> Term:
    (one, this), (other, that) = split(left), split(right)
    gap = that - this
    if _are_the_same(one, other):
        return TRUE if gap > 0 else FALSE
    if one is ZERO:
        if other.label == "len()" and other.parts and gap >= 0:
            return TRUE if gap else other.parts[0]
        return Term("Lt", [constant(-gap), other])
    if other is ZERO or gap > 0:
        return negation(_less(other, plus(one, 1 - gap)))
    return Term("Lt", [one, plus(other, gap)])


def _are_the_same(one: Term, other: Term) -> bool:
    return one.signature == other.signature and (one is ZERO or one.label == VARIABLE)


def replaced(term: Term, replacements: Mapping[str, Term]) -> Term:
    """With other terms in the place of these variables."""
    if replacements.keys().isdisjoint(term.variables):
        return term
    if term.label == VARIABLE:
        return replacements[term.text]
    parts = [replaced(part, replacements) for part in term.parts]
    match term.label:
        case "not":
            return negation(parts[0])
        case "and":
            return conjunction(parts)
        case "Lt" | "Eq":
            return comparison(term.label, *parts)
        case "Add" | "Sub" | "Mult":
            return arithmetic(term.label, *parts)
    return Term(term.label, parts)
