"""Turns a `while` that counts into a `for`, and a loop over positions into one over items."""

from collections.abc import Iterator

from grader.similarity.normalising.algebra import (
    ONE,
    ZERO,
    negation,
    plus,
    replaced,
    split,
    whole_number,
)
from grader.similarity.normalising.trees import VARIABLE, Statement, Term, blocks_in, subterms, walk

_MARKER = Term(VARIABLE, text="*")


def fold_whiles(body: list[Statement]) -> bool:
    """Returns whether anything changed."""
    changed = False
    for block in blocks_in(body):
        for loop in [statement for statement in block if statement.kind == "while"]:
            _fold_break(loop)
            if not any(_fold_counter(loop, block, *bound) for bound in _bounds(loop.terms[0])):
                _fold_taking(loop)
            changed |= loop.kind == "for"
    return changed


def _fold_break(loop: Statement) -> None:
    """`while True:` that begins with `if c: break`, perhaps after one assignment."""
    body = loop.blocks[0]
    place = int(bool(body) and body[0].kind == "assign" and body[0].terms[0].label == VARIABLE)
    if loop.terms[0].label != "True" or len(body) <= place or body[place].kind != "if":
        return
    guard, test = body[place], body[place].terms[0]
    if place:
        name, value = body[0].terms
        if not (_stride(body[0], name) or value.label == "next()"):
            return
        test = replaced(test, {name.text: value})
    for side, staying in ((0, negation(test)), (1, test)):
        if [each.kind for each in guard.blocks[side]] == ["break"]:
            loop.terms = [staying]
            loop.lines += guard.lines + guard.blocks[side][0].lines
            body[place : place + 1] = guard.blocks[1 - side]
            return


def _bounds(test: Term) -> Iterator[tuple[Term, Term]]:
    """Each variable that the test might count with, and the value at which the loop would end."""
    opposite = negation(test)
    if test.label == "Lt" or opposite.label == "Eq":
        sides = (test if test.label == "Lt" else opposite).parts
    elif opposite.label == "Lt":
        sides = (opposite.parts[1], plus(opposite.parts[0], 1))
    else:
        return
    for side, limit in (sides, sides[::-1]):
        counter, offset = split(side)
        if counter.label == VARIABLE:
            yield counter, plus(limit, -offset)


def _fold_counter(loop: Statement, block: list[Statement], counter: Term, limit: Term) -> bool:
    """`i = a`, and `while i < b:` with `i += 1` inside it."""
    body = loop.blocks[0]
    changes = [each for each in walk(body) if counter.text in each.binds]
    strides = [_stride(each, counter) for each in changes]
    if not strides or not (stride := strides[0]):
        return False
    if not all(each and each.signature == stride.signature for each in strides):
        return False
    if not any(each in body for each in changes):  # It does not count every time round.
        return False
    earlier = [each for each in block[: block.index(loop)] if counter.text in each.binds]
    if not earlier or earlier[-1].kind != "assign" or earlier[-1].terms[0].label != VARIABLE:
        return False
    start = earlier[-1]
    ahead = (whole_number(stride) or 0) if body[0] is changes[0] and body[1:] else 0
    span = Term("range()", [plus(start.terms[1], ahead), plus(limit, ahead), stride])
    loop.kind, loop.terms = "for", [counter, span]
    loop.lines += tuple(line for each in (start, *changes) for line in each.lines)
    block.remove(start)
    for inner in blocks_in(body):
        inner[:] = [each for each in inner if each not in changes]
    return True


def _stride(statement: Statement, counter: Term) -> Term | None:
    if statement.kind == "assign" and statement.terms[1].label == "Add":
        parts = statement.terms[1].parts
        for first, second in (parts, parts[::-1]):
            if first.signature == counter.signature:
                return second
    return None


def _fold_taking(loop: Statement) -> None:
    """A loop that begins with `x = items.pop(0)`, or with `x = next(items)`."""
    test, body = loop.terms[0], loop.blocks[0]
    first = body[0].blocks[0] if body and body[0].kind == "try" else body[:1]
    if len(first) != 1 or first[0].kind != "assign" or not first[0].terms[1].parts:
        return
    target, value = first[0].terms
    ends_with_items = test.label == "True" or value.signature in (
        t.signature for t in subterms([test])
    )
    if (value.label == "next()" and ends_with_items) or (
        value.signature == Term(".pop()", [test, ZERO]).signature and not _mentions(body[1:], test)
    ):
        loop.kind, loop.terms = "for", [target, value.parts[0]]
        loop.lines += tuple(line for each in walk([body.pop(0)]) for line in each.lines)


def fold_indexes(body: list[Statement]) -> bool:
    """Returns whether anything changed."""
    changed = False
    for loop in walk(body):
        while loop.kind == "for" and _fold_index(loop):
            changed = True
    return changed


def _fold_index(loop: Statement) -> bool:
    target, items = loop.terms
    body = loop.blocks[0]
    if items.label in ("list()", "tuple()", "iter()") and len(items.parts) == 1:
        loop.terms[1] = items.parts[0]
        return True
    if items.label == "enumerate()" and len(items.parts) == 1 and len(target.parts) == 2:
        (index, item), sequence = target.parts, items.parts[0]
        loop.terms = [index, Term("range()", [ZERO, Term("len()", [sequence]), ONE])]
        body.insert(0, Statement("assign", [item, Term("item", [sequence, index])], loop.lines))
        return True
    if target.label != VARIABLE:
        return False
    if body and body[0].binds and body[0].kind == "assign":
        name, value = body[0].terms
        if value.signature == target.signature and not _mentions(body[1:], target):
            loop.terms[0] = name
            loop.lines += body.pop(0).lines
            return True
    labels = [part.label for part in items.parts]
    if items.label != "range()" or labels != ["0", "len()", "1"] or not items.parts[1].parts:
        return False
    sequence = items.parts[1].parts[0]
    item = Term("item", [sequence, target])
    inside = list(walk(body))
    changed = [[_with_marker(term, item) for term in each.terms] for each in inside]
    if any(target.text in term.variables for terms in changed for term in terms):
        return False  # The position is wanted for something else as well.
    for statement, terms in zip(inside, changed, strict=True):
        statement.terms = [replaced(term, {_MARKER.text: target}) for term in terms]
    loop.terms[1] = sequence
    return True


def _with_marker(term: Term, item: Term) -> Term:
    if term.signature == item.signature:
        return _MARKER
    if not term.parts or item.parts[1].text not in term.variables:
        return term
    return Term(term.label, [_with_marker(part, item) for part in term.parts])


def _mentions(block: list[Statement], name: Term) -> bool:
    return any(name.text in term.variables for each in walk(block) for term in each.terms)
