"""Breaks a normalised program into features: small facts about it that another may share.

None depends on what a variable is called, and few on the order of the statements.
"""

from collections import defaultdict
from collections.abc import Iterator

from grader.similarity.normalising.trees import (
    ANY_ORDER,
    VARIABLE,
    Statement,
    Term,
    jumps,
    number_for,
    walk,
)

# A feature is a number, whose last bits say what sort of fact it stands for.
EXPRESSION, CONSTANT, STATEMENT, PLACE, FLOW, ORDER = SORTS = range(6)
SORT_BITS = 3
MOST_BINDINGS = 3


def sort_of(feature: int) -> int:
    return feature & (1 << SORT_BITS) - 1


def _feature(sort: int, *facts: int) -> int:
    return hash(facts) >> SORT_BITS << SORT_BITS | sort


def features_of(body: list[Statement]) -> dict[Statement, set[int]]:
    """The features of each statement that is not the starter's."""
    bindings: defaultdict[str, set[int]] = defaultdict(set)
    for statement in walk(body):
        if statement.kind == "def":  # A copy may take its parameters in another order.
            for name in statement.reads:
                bindings[name].add(number_for("parameter"))
        for place, name in enumerate(statement.binds):
            bindings[name].add(hash((statement.shape, place)))
    origins = {name: sorted(shapes)[:MOST_BINDINGS] for name, shapes in bindings.items()}
    found = {}
    for statement, place, previous in _placed(body, 0):
        if statement.given or statement.kind in ("def", "class"):
            continue
        shape = statement.shape
        features = {_feature(STATEMENT, shape), _feature(PLACE, shape, place)}
        if previous:
            features.add(_feature(ORDER, shape, previous))
        for number, term in enumerate(statement.terms):
            if term.label == VARIABLE:
                if number or not statement.binds:
                    features.update(
                        _feature(FLOW, origin, shape, number)
                        for origin in origins.get(term.text, ())
                    )
            else:
                _add_terms(term, origins, features)
        found[statement] = features
    return found


def _placed(block: list[Statement], place: int) -> Iterator[tuple[Statement, int, int]]:
    """Each statement, with numbers for the branch or loop that it is in, and for the one before.

    What follows `if c: return` is placed as if it stood under an `else`.
    """
    previous = 0
    for statement in block:
        yield statement, place, previous
        shape = statement.shape if statement.kind != "def" else 1
        for number, inner in enumerate(statement.blocks):
            yield from _placed(inner, hash((shape, number)))
        previous = shape if statement.kind != "def" else previous
        if statement.kind == "if":
            leaving = list(map(jumps, statement.blocks))
            if any(leaving):
                place, previous = hash((shape, int(leaving[0]))), 0


def _add_terms(term: Term, origins: dict[str, list[int]], features: set[int]) -> None:
    if term.text:
        features.add(_feature(CONSTANT, term.signature))
    elif term.parts and term.label != "not":
        features.add(_feature(EXPRESSION, term.shape))
    for number, part in enumerate(term.parts):
        if part.label != VARIABLE:
            _add_terms(part, origins, features)
            continue
        side = 0 if term.label in ANY_ORDER else number
        for origin in origins.get(part.text, ()):
            features.add(_feature(FLOW, origin, term.shape, side))
