"""Gives branches one form: conditions without `not`, and no needless `return` or `continue`."""

from grader.source.normalising.trees import Statement, conjunction, jumps, negation

_ENDINGS = {"for": "continue", "while": "continue", "def": "return"}


def tidied(block: list[Statement], ending: str = "") -> list[Statement]:
    """`ending` is the jump that happens by itself at the end of this block."""
    kept = _with_guards_closed(block, ending)
    for statement in kept:
        if statement.kind == "if":
            last = ending if statement is kept[-1] else ""
            statement.blocks = [tidied(inner, last) for inner in statement.blocks]
            _orient(statement)
        elif statement.blocks:
            body, *others = statement.blocks
            statement.blocks = [
                tidied(body, _ENDINGS.get(statement.kind, "")),
                *map(tidied, others),
            ]
    if kept and _is_only(kept[-1], ending):
        kept.pop()
    if kept[1:] and kept[-1].kind == "return" and kept[-2].kind == "assign":
        target, value = kept[-2].terms
        if kept[-2].binds and target.signature == kept[-1].terms[0].signature:
            kept[-2:] = [Statement("return", [value], kept[-2].lines + kept[-1].lines)]
    return kept


def _is_only(statement: Statement, jump: str) -> bool:
    return statement.kind == jump and all(term.label == "None" for term in statement.terms)


def _with_guards_closed(block: list[Statement], ending: str) -> list[Statement]:
    """`if c: continue`, and then the rest, becomes `if not c:` with the rest inside it."""
    for place, statement in enumerate(block[:-1]):
        if statement.kind == "if":
            for guard, other in (statement.blocks, statement.blocks[::-1]):
                if guard and _is_only(guard[-1], ending) and not jumps(other):
                    other += block[place + 1 :]
                    return block[: place + 1]
    return block


def _orient(statement: Statement) -> None:
    """An `if` that holds only another `if` is joined with it."""
    for test, side in ((statement.terms[0], 0), (negation(statement.terms[0]), 1)):
        body, other = statement.blocks[side], statement.blocks[1 - side]
        if not other and len(body) == 1 and body[0].kind == "if" and not all(body[0].blocks):
            inner = body[0]
            inner_test = inner.terms[0] if inner.blocks[0] else negation(inner.terms[0])
            statement.terms = [conjunction([test, inner_test])]
            statement.blocks = [inner.blocks[0] or inner.blocks[1], []]
            statement.lines += inner.lines
            break
    if statement.terms[0].label == "not":
        statement.terms = [negation(statement.terms[0])]
        statement.blocks.reverse()
