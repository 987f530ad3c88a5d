"""Puts a value in the place of a variable that only gives it a name."""

from collections import Counter

from grader.source.normalising.trees import VARIABLE, Statement, Term, replaced, walk

LARGEST_VALUE = 40
LARGEST_LENGTH = 6  # `len(grid[0])` and the like, which may be written out any number of times


def inline_variables(body: list[Statement]) -> None:
    """A variable that is set once goes if it is read once, or if it holds something simple."""
    bindings: Counter[str] = Counter()
    readings: Counter[str] = Counter()
    for statement in walk(body):
        reads = statement.reads
        bindings.update(statement.binds)
        (bindings if statement.kind == "def" else readings).update(reads)
    values: dict[str, Term] = {}
    lines: dict[str, tuple[int, ...]] = {}
    read_already: set[str] = set()

    def can_go(statement: Statement) -> bool:
        if statement.kind != "assign" or statement.terms[0].label != VARIABLE:
            return False
        name, value = statement.terms[0].text, statement.terms[1]
        if bindings[name] != 1 or name in read_already or not readings[name]:
            return False
        if not value.parts and value.label not in ("List", "Dict", "set()", "table"):
            return not value.label.endswith("()") or readings[name] == 1
        if statement.given:
            return False
        if value.label == "len()" and value.size <= LARGEST_LENGTH:
            return True
        return readings[name] == 1 and value.size <= LARGEST_VALUE

    def inline(block: list[Statement]) -> None:
        kept = []
        for statement in block:
            for name in statement.reads:
                if name not in values:
                    read_already.add(name)
                statement.lines += lines.pop(name, ())
            statement.terms = [replaced(term, values) for term in statement.terms]
            if can_go(statement):
                name = statement.terms[0].text
                values[name], lines[name] = (
                    statement.terms[1],
                    statement.lines * (not statement.given),
                )
                continue
            kept.append(statement)
            for inner in statement.blocks:
                functions.append(inner) if statement.kind == "def" else inline(inner)
        block[:] = kept

    # A function's body comes after all that stands around it, wherever the function is written.
    functions = [body]
    for function in functions:
        inline(function)
