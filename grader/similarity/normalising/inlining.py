"""Puts a value in the place of a variable that only gives it a name."""

from collections import defaultdict

from grader.similarity.normalising.algebra import replaced
from grader.similarity.normalising.trees import VARIABLE, Statement, Term, blocks_in

LARGEST_VALUE = 40
LARGEST_LENGTH = 6  # `len(grid[0])` and the like, which may be written out any number of times
_MUTABLE = ("List", "Dict", "table")


def inline_variables(body: list[Statement]) -> None:
    """A variable goes if each value that it gets is read once, or if it has one simple value."""
    inliner = _Inliner(body)
    # A function's body comes after all that stands around it, wherever the function is written.
    for function in inliner.functions:
        inliner.inline(function)


def _assigned(statement: Statement) -> str | None:
    if statement.kind == "assign" and statement.terms[0].label == VARIABLE:
        return statement.terms[0].text
    return None


class _Inliner:
    def __init__(self, body: list[Statement]) -> None:
        self.functions = [body]
        self._bindings: defaultdict[str, int] = defaultdict(int)
        self._readings: defaultdict[str, int] = defaultdict(int)
        # How many of its values are next read in the block that sets them.
        self._handed_on: defaultdict[str, int] = defaultdict(int)
        for block in blocks_in(body):
            waiting: set[str | None] = set()
            for statement in block:
                for name in statement.binds:
                    self._bindings[name] += 1
                for name in statement.reads:
                    (self._bindings if statement.kind == "def" else self._readings)[name] += 1
                    self._handed_on[name] += name in waiting
                    waiting.discard(name)
                waiting.add(_assigned(statement))
        self._values: dict[str, Term] = {}
        self._lines: dict[str, tuple[int, ...]] = {}
        self._read_already: set[str] = set()

    def inline(self, block: list[Statement]) -> None:
        kept = []
        for statement in block:
            for name in statement.reads:
                if name not in self._values:
                    self._read_already.add(name)
                statement.lines += self._lines.pop(name, ())
            first = 1 if statement.binds else 0
            statement.terms[first:] = [replaced(t, self._values) for t in statement.terms[first:]]
            if assigned := _assigned(statement):
                self._values.pop(assigned, None)
                if self._can_go(assigned, statement):
                    self._values[assigned] = statement.terms[1]
                    self._lines[assigned] = () if statement.given else statement.lines
                    continue
            kept.append(statement)
            for inner in statement.blocks:
                if statement.kind == "def":
                    self.functions.append(inner)
                else:
                    self.inline(inner)
        block[:] = kept

    def _can_go(self, name: str, statement: Statement) -> bool:
        value, readings, bindings = statement.terms[1], self._readings[name], self._bindings[name]
        if not readings or value.size > LARGEST_VALUE:
            return False
        if bindings > 1:
            return bindings == readings == self._handed_on[name] and not statement.given
        if name in self._read_already:
            return False
        if not (value.parts or value.label in _MUTABLE or value.label.endswith("()")):
            return True
        is_length = value.label == "len()" and value.size <= LARGEST_LENGTH
        return not statement.given and (readings == 1 or is_length)
