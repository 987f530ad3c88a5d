"""Takes out the statements that make no difference to what a program does."""

from collections import defaultdict
from collections.abc import Collection

from grader.similarity.normalising.algebra import constant
from grader.similarity.normalising.trees import (
    VARIABLE,
    Statement,
    Term,
    blocks_in,
    jumps,
    subterms,
    walk,
)

_CHANGING = """
    exec exit input next open print quit .add .append .appendleft .clear .discard .extend .insert
    .pop .popitem .popleft .read .readline .readlines .remove .reverse .setdefault .sort .update
    .write
"""
_CHANGING_CALLS = {f"{name}()" for name in _CHANGING.split()}
_FILLING_CALLS = (".append()", ".add()", ".extend()", ".clear()")
_EFFECTS = ("call", "Yield", "YieldFrom", "Await", "NamedExpr")
_CAN_BE_IDLE = ("assign", "do", "if", "for", "while", "try", "except")
_TRUTH = {"False": False, "0": False, "None": False, "True": True, "1": True}
_NEW_CONTAINERS = ("List", "Dict", "Set", "set()", "table")


def remove_unused(body: list[Statement], graded: Collection[str]) -> list[Statement]:
    """Change the body in place, and return the outermost statements that were taken out."""
    unused: list[Statement] = []
    _remove_unreachable(body, unused)
    needed = _Needs(body, graded).needed
    if all(statement.given or statement.kind == "def" for statement in needed):
        return unused  # An answer that forgets to return its result can be a copy too.
    for block in blocks_in(body):
        if block is body or any(statement in needed for statement in block):
            unused += [statement for statement in block if statement not in needed]
    waiting = [body]
    for block in waiting:
        block[:] = [statement for statement in block if statement in needed]
        waiting += [inner for statement in block for inner in statement.blocks]
    return unused


def has_fixed_test(statement: Statement) -> bool:
    if statement.kind not in ("if", "while"):
        return False
    test = statement.terms[0].label
    return test in _TRUTH and (statement.kind, test) != ("while", "True")


def _remove_unreachable(block: list[Statement], unused: list[Statement]) -> None:
    kept: list[Statement] = []
    for statement in block:
        if jumps(kept):
            unused.append(statement)
            continue
        for inner in statement.blocks:
            _remove_unreachable(inner, unused)
        test = statement.terms[0].label if statement.kind in ("if", "while") else ""
        if test in _TRUTH:
            statement.terms = [constant(_TRUTH[test])]
            test = statement.terms[0].label
        if statement.kind == "for" and _is_empty(statement.terms[1]):
            test = "False"
        if test == "False" or (test, statement.kind) == ("True", "if"):
            taken, other = statement.blocks if test == "True" else statement.blocks[::-1]
            kept += taken
            unused += other
        else:
            kept.append(statement)
    block[:] = kept


def _is_empty(items: Term) -> bool:
    if items.label == "range()":
        return [part.label for part in items.parts] == ["0", "0", "1"]
    return items.label in ("List", "''") and not items.parts


def _has_effect(terms: Collection[Term]) -> bool:
    return any(term.label in _EFFECTS or term.label in _CHANGING_CALLS for term in subterms(terms))


def _may_raise(term: Term) -> bool:
    return bool(term.variables) and (term.label in ("item", "Div") or term.label.endswith("()"))


class _Needs:
    """Starts from the statements that have an effect, and follows the variables that they read."""

    def __init__(self, body: list[Statement], graded: Collection[str]) -> None:
        self.needed: set[Statement] = set()
        self._parents: dict[Statement, Statement] = {}
        self._serving: defaultdict[str, list[Statement]] = defaultdict(list)
        self._effects: defaultdict[Statement | None, list[Statement]] = defaultdict(list)
        self._containers = _own_containers(body)
        self._sort(body, None, None)
        functions = [statement for statement in body if statement.kind == "def"]
        called = [f for f in functions if f.binds[0] in graded or f.binds[0].startswith("test")]
        self._follow([*self._effects[None], *called])
        # Otherwise the answer is in a function whose name we do not know.
        if 2 * len(self.needed) < sum(1 for _ in walk(body)) and not any(
            inner in self.needed and not inner.given for each in called for inner in each.blocks[0]
        ):
            self._follow(functions)

    def _sort(
        self, block: list[Statement], parent: Statement | None, function: Statement | None
    ) -> None:
        for statement in block:
            if parent:
                self._parents[statement] = parent
            served = self._served_by(statement, parent)
            if served is None:
                self._effects[function].append(statement)
            for name in served or ():
                self._serving[name].append(statement)
            for inner in statement.blocks:
                self._sort(inner, statement, statement if statement.kind == "def" else function)

    def _served_by(self, statement: Statement, parent: Statement | None) -> Collection[str] | None:
        """The variables for whose sake alone the statement is there. None if it has an effect."""
        kind, terms = statement.kind, statement.terms
        if parent and parent.kind == "class" and kind in ("def", "assign"):
            return None
        if kind == "def":
            return statement.binds
        if kind == "assert" and terms[0].label == "True":
            return ()
        if kind == "do" and terms[0].label == "print()":
            silent = all(part.label in ("''", "end=") for part in terms[0].parts)
            ends = [part.parts[0].label for part in terms[0].parts if part.label == "end="]
            return () if silent and ends == ["''"] else None
        if kind == "do" and terms[0].label in _FILLING_CALLS:
            return self._filling(terms[0].parts[0], terms[0].parts[1:])
        if (
            kind == "do"
            and terms[0].label.startswith((".", "module "))
            and terms[0].label.endswith("()")
        ):
            return None  # A method or a library's function is called for what it does.
        if kind not in _CAN_BE_IDLE or _has_effect(terms):
            return None
        if parent and parent.kind == "try" and any(map(_may_raise, subterms(terms))):
            return None  # It may be there for the error that it raises.
        if kind != "assign":
            return ()
        if terms[0].signature == terms[1].signature:
            return ()
        if terms[0].label == "item":
            return self._filling(terms[0].parts[0], ())
        return statement.binds or None

    def _filling(self, container: Term, values: Collection[Term]) -> Collection[str] | None:
        if container.label == VARIABLE and container.text in self._containers:
            return None if _has_effect(values) else container.variables
        return None

    def _follow(self, waiting: list[Statement]) -> None:
        while waiting:
            statement = waiting.pop()
            if statement in self.needed:
                continue
            self.needed.add(statement)
            if statement in self._parents:
                waiting.append(self._parents[statement])
            waiting += self._effects.get(statement, ())
            waiting += statement.blocks[1] if statement.kind == "try" else ()
            for name in statement.reads:
                waiting += self._serving.pop(name, ())


def _own_containers(body: list[Statement]) -> set[str]:
    """Variables that only ever hold a new list or the like, which nothing else can refer to."""
    new: set[str] = set()
    other: set[str] = set()
    for statement in walk(body):
        is_new = statement.kind == "assign" and statement.terms[1].label in _NEW_CONTAINERS
        (new if is_new else other).update(
            statement.reads if statement.kind == "def" else statement.binds
        )
    return new - other
