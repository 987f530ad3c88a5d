"""Gives branches one form: conditions without `not`, and no needless `return` or `continue`."""

from grader.similarity.normalising.algebra import conjunction, negation
from grader.similarity.normalising.trees import Statement, Term, jumps

_ENDINGS = {"for": "continue", "while": "continue", "def": "return"}


def tidied(block: list[Statement], ending: str = "") -> list[Statement]:
    """`ending` is the jump that happens by itself at the end of this block."""
    kept = _with_guards_closed(block, ending)
    for statement in kept:
        if statement.kind == "if":
            last = ending if statement is kept[-1] else ""
            statement.blocks = [tidied(inner, last) for inner in statement.blocks]
            _join_inner(statement)
            if statement.terms[0].label == "not":
                statement.terms = [negation(statement.terms[0])]
                statement.blocks.reverse()
        elif statement.blocks:
            body, *others = statement.blocks
            statement.blocks = [
                tidied(body, _ENDINGS.get(statement.kind, "")),
                *map(tidied, others),
            ]
    kept = _with_guards_joined(kept)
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


def _with_guards_joined(block: list[Statement]) -> list[Statement]:
    """`if a: return x` and then `if b: return x` is one `if`."""
    kept: list[Statement] = []
    for statement in block:
        one, other = (_guard(kept[-1]) if kept else None), _guard(statement)
        if one and other and _are_the_same(one[1], other[1]):
            _join(kept[-1], statement, [negation(one[0]), negation(other[0])], [[], one[1]])
        else:
            kept.append(statement)
    return kept


def _guard(statement: Statement) -> tuple[Term, list[Statement]] | None:
    ways = _ways(statement) if statement.kind == "if" else []
    return next(((test, body) for test, body, other in ways if jumps(body) and not other), None)


def _ways(statement: Statement) -> list[tuple[Term, list[Statement], list[Statement]]]:
    """Each branch of an `if`: when it is taken, the branch, and the other branch."""
    test, (body, other) = statement.terms[0], statement.blocks
    return [(test, body, other), (negation(test), other, body)]


def _join_inner(statement: Statement) -> None:
    """An `if` that holds only another `if` is one with it, if they have the same alternative."""
    for test, body, other in _ways(statement):
        if len(body) == 1 and body[0].kind == "if":
            for inner_test, inner_body, inner_other in _ways(body[0]):
                if _are_the_same(other, inner_other):
                    return _join(statement, body[0], [test, inner_test], [inner_body, other])


def _join(
    statement: Statement, other: Statement, tests: list[Term], blocks: list[list[Statement]]
) -> None:
    statement.terms, statement.blocks = [conjunction(tests)], blocks
    statement.lines += other.lines


def _are_the_same(one: list[Statement], other: list[Statement]) -> bool:
    if len(one) != len(other):
        return False
    return all(
        a.signature == b.signature and all(map(_are_the_same, a.blocks, b.blocks))
        for a, b in zip(one, other, strict=True)
    )
