"""Turns a `while` that counts into a `for`, and a loop over positions into one over items."""

from grader.source.normalising.expressions import plus, whole_number
from grader.source.normalising.trees import (
    ONE,
    VARIABLE,
    ZERO,
    Statement,
    Term,
    blocks_in,
    negation,
    replaced,
    walk,
)


def fold_whiles(body: list[Statement]) -> None:
    for block in blocks_in(body):
        for loop in [statement for statement in block if statement.kind == "while"]:
            _fold_counter(loop, block) or _fold_iterator(loop)


def _fold_counter(loop: Statement, block: list[Statement]) -> bool:
    """`i = a`, and `while i < b:` with `i += 1` inside it."""
    test = loop.terms[0]
    negated = test.label == "not"
    comparison = negation(test) if negated else test
    if comparison.label not in ("Lt", "Eq"):
        return False
    for counter, limit in (comparison.parts, comparison.parts[::-1]):
        if counter.label != VARIABLE:
            continue
        changes = [each for each in walk(loop.blocks[0]) if counter.text in each.binds]
        strides = [_stride(each, counter) for each in changes]
        earlier = [each for each in block[: block.index(loop)] if counter.text in each.binds]
        if not (strides and strides[0] and earlier and earlier[-1].kind == "assign"):
            continue
        if not all(stride and stride.signature == strides[0].signature for stride in strides):
            continue
        start, stride = earlier[-1], strides[0]
        if negated and comparison.label == "Lt":  # The limit itself is included.
            limit = plus(limit, -1 if (whole_number(stride) or 1) < 0 else 1)
        loop.kind, loop.terms = "for", [counter, Term("range()", [start.terms[1], limit, stride])]
        loop.lines += tuple(line for each in (start, *changes) for line in each.lines)
        block.remove(start)
        for inner in blocks_in(loop.blocks[0]):
            inner[:] = [each for each in inner if each not in changes]
        return True
    return False


def _stride(statement: Statement, counter: Term) -> Term | None:
    if statement.kind == "assign" and statement.terms[1].label == "Add":
        parts = statement.terms[1].parts
        for first, second in (parts, parts[::-1]):
            if first.signature == counter.signature:
                return second
    return None


def _fold_iterator(loop: Statement) -> bool:
    """`while True:` that begins by trying `x = next(items)`."""
    body = loop.blocks[0]
    if loop.terms[0].label != "True" or not body or body[0].kind != "try":
        return False
    match body[0].blocks[0]:
        case [Statement("assign", [target, value])] if value.label == "next()" and value.parts:
            loop.kind, loop.terms = "for", [target, value.parts[0]]
            loop.lines += tuple(line for each in walk(body[:1]) for line in each.lines)
            del body[0]
            return True
    return False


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


_MARKER = Term(VARIABLE, text="*")


def _with_marker(term: Term, item: Term) -> Term:
    if term.signature == item.signature:
        return _MARKER
    if not term.parts or item.parts[1].text not in term.variables:
        return term
    return Term(term.label, [_with_marker(part, item) for part in term.parts])


def _mentions(block: list[Statement], name: Term) -> bool:
    return any(name.text in term.variables for each in walk(block) for term in each.terms)
