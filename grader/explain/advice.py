"""Hints that tell a student what to change. Each is given only if it has been seen to help."""

import ast
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any, NamedTuple

from grader.cases import spread
from grader.findings import Finding
from grader.inquiry import Inquiry
from grader.judge.verdicts import Verdict
from grader.repair.common_errors import joined
from grader.repair.trials import Trials
from grader.repair.versions import nearness
from grader.results import LINES_IN_A_FILE
from grader.source.edits import Edit, Editor
from grader.source.parsing import parse
from grader.source.statements import DEFINITIONS, IN_PLACE, called_name, is_exit, is_print, nodes_in

MOST_WAYS = 8  # of following one piece of advice


class _Code(Editor):
    """The file that a finding is about. Each public method gives ways to follow some advice."""

    def __init__(self, text: str, statements: Sequence[ast.stmt], line: int, error: str) -> None:
        super().__init__(text)
        self.statements, self.error = statements, error
        self.nodes: list[Any] = nodes_in(statements)
        self.here: list[Any] = [node for node in self.nodes if getattr(node, "lineno", 0) == line]

    def _to(self, node: ast.AST, pattern: str, *parts: ast.AST) -> Edit:
        return self._replace("advice", node, pattern.format(*map(self.source, parts or [node])))

    def _each_or_all(self, edits: Sequence[Edit]) -> list[Edit]:
        return [joined(self.text, edits), *edits] if edits else []

    def _loops(self) -> list[ast.For]:
        return [node for node in self.nodes if isinstance(node, ast.For)]

    def prompts_moved(self) -> list[Edit]:
        edits: list[Edit] = []
        for block in (self.statements, *(getattr(node, "body", None) for node in self.nodes)):
            for first, second in pairwise(block if isinstance(block, Sequence) else ()):
                said = getattr(first, "value", None)
                asking = [n for n in ast.walk(second) if called_name(n) == "input"]
                if isinstance(said, ast.Call) and is_print(said) and said.args and asking:
                    edits += self._to(first, "pass"), self._to(asking[0], "input({})", said.args[0])
        pairs = zip(edits[::2], edits[1::2], strict=True)
        return [joined(self.text, each) for each in (edits, *pairs) if each]

    def prints_removed(self) -> list[Edit]:
        prints = (n for n in self.nodes if isinstance(n, ast.Expr) and is_print(n.value))
        return self._each_or_all([self._to(node, "pass") for node in prints])

    def returns_printed(self) -> list[Edit]:
        returns = (n for n in self.nodes if isinstance(n, ast.Return) and n.value)
        return self._each_or_all([self._to(n, "return print({})", n.value or n) for n in returns])

    def outside_code_removed(self) -> list[Edit]:
        outside = [s for s in self.statements if not isinstance(s, (*DEFINITIONS, ast.Import))]
        edits = [self._to(statement, "pass") for statement in outside]
        return self._each_or_all(edits) if len(outside) < len(self.statements) else []

    def exits_printed(self) -> list[Edit]:
        calls = (n.value for n in self.here if isinstance(n, ast.Expr) and is_exit(n))
        return [self._to(n.func, "print") for n in calls if isinstance(n, ast.Call) and n.args]

    def exits_returned(self) -> Iterator[Edit]:
        for node in (n for n in self.here if isinstance(n, ast.stmt) and is_exit(n)):
            yield self._to(node, "return")
            calls = (each for each in ast.walk(node) if isinstance(each, ast.Call))
            yield from (self._to(node, "return {}", call.args[0]) for call in calls if call.args)

    def divisions_floored(self) -> list[Edit]:
        divisions = (n for n in self.nodes if isinstance(getattr(n, "op", None), ast.Div))
        sides = (ast.iter_child_nodes(node) for node in divisions)
        return self._each_or_all([self._between("advice", a, b, "/", "//") for a, _, b in sides])

    def counted_up(self) -> list[Edit]:
        return [self._to(loop.iter, "range({})") for loop in self._loops()]

    def by_position(self) -> list[Edit]:
        return [self._to(loop.iter, "range(len({}))") for loop in self._loops()]

    def over_a_copy(self) -> list[Edit]:
        return [self._to(loop.iter, "list({})") for loop in self._loops()]

    def ranges_mended(self) -> Iterator[Edit]:
        for node in (each for each in self.here if called_name(each) == "range"):
            yield from (self._to(node, form, node.args[-1]) for form in ("range(len({}))", "{}"))

    def imported(self) -> Iterator[Edit]:
        # Any import moves the crash a line down, which could pass for progress.
        for name in sys.stdlib_module_names & {*re.findall(r"name '(\w+)' is not", self.error)}:
            start = self.line_starts[self.statements[0].lineno - 1]
            yield Edit("advice", 1, start, start, f"import {name}\n")

    def lists_used_afterwards(self) -> list[Edit]:
        alone = {node.value for node in self.nodes if isinstance(node, ast.Expr)}
        calls = (n for n in self.nodes if called_name(n) in IN_PLACE and n not in alone)
        methods = (node for node in calls if isinstance(node.func, ast.Attribute))
        edits = []
        for node in methods:
            given = ", ".join(map(self.source, [*node.args, *node.keywords]))
            call = f"(_list := {self.source(node.func.value)}).{node.func.attr}({given})"
            edits.append(self._replace("advice", node, f"({call} or _list)"))
        return edits

    def reversed_by_slices(self) -> list[Edit]:
        calls = (n for n in self.nodes if called_name(n) == "reversed" and n.args)
        return [self._to(node, "({})[::-1]", node.args[0]) for node in calls]


class Advice(NamedTuple):
    about: str  # a pattern for the finding's kind, a space, and its error
    ways: Callable[[_Code], Iterable[Edit]]
    hint: str


# The first that helps is given.
ADVICE = (
    Advice(
        "wrong_output",
        _Code.prompts_moved,
        "Print only the answer. A prompt belongs inside input(), where it does not count.",
    ),
    Advice(
        "wrong_output|extra_output",
        _Code.prints_removed,
        "Remove the prints that the assignment does not ask for.",
    ),
    Advice(
        "wrong_output",
        _Code.returns_printed,
        "Your code returns its answer. Here it has to print it.",
    ),
    Advice(
        "wrong_output",
        _Code.outside_code_removed,
        "Your code outside the function gets in the way. Check which variables it changes.",
    ),
    Advice(
        "exited_early",
        _Code.exits_printed,
        "Text that is given to exit() is an error message. An answer needs print().",
    ),
    Advice(
        "exited_early",
        _Code.exits_returned,
        "exit() ends the whole program. To leave a function, use return.",
    ),
    Advice(
        ".* TypeError.*(float|slice indices)",
        _Code.divisions_floored,
        "/ always gives a float. // gives a whole number.",
    ),
    Advice(
        ".*'int' object is not iterable", _Code.counted_up, "To count up to a number, use range()."
    ),
    Advice(
        ".*indices must be",
        _Code.by_position,
        "Your loop gives you the items themselves, and not their positions.",
    ),
    Advice(
        ".*'(list|tuple|str)' object cannot be interpreted",
        _Code.ranges_mended,
        "len() gives the number of items. To go through the items themselves, leave range() out.",
    ),
    Advice(".*changed size during", _Code.over_a_copy, "Loop over a copy, which list() makes."),
    Advice(".* NameError", _Code.imported, "That is the name of a module, so import it first."),
    Advice(
        "exception|failed_test|wrong_",
        _Code.lists_used_afterwards,
        "Methods such as append(), sort() and reverse() change their list, and give None. "
        "Call one on a line of its own, and then use the list.",
    ),
    Advice(
        "exception|failed_test|wrong_",
        _Code.reversed_by_slices,
        "reversed() gives neither text nor a list, only something to loop over. "
        "[::-1] gives text or a list backwards.",
    ),
)


def advised(inquiry: Inquiry, verdicts: Sequence[Verdict], finding: Finding) -> Finding:
    """With the first advice that helps, if it has no hint yet. No hidden case is asked."""
    if finding.hint or not finding.example:
        return finding
    program, error = inquiry.program, finding.error or ""
    file, line = divmod(
        finding.frames[-1][1] if finding.frames else finding.line or 0, LINES_IN_A_FILE
    )
    module = {first: name for name, first in program.numbering.items()}.get(
        file * LINES_IN_A_FILE, ""
    )
    text = dict(program.helpers).get(module, program.text)
    code = _Code(text, parse(text)[0] if module else program.statements, line, error)
    ways = [
        (edit.applied(text), edit.line, advice.hint)
        for advice in ADVICE
        if code.statements and re.match(advice.about, f"{finding.kind} {error}")
        for edit in islice(advice.ways(code), MOST_WAYS)
    ]
    if not ways:
        return finding
    trials = Trials(inquiry.session.runner, inquiry.judge, inquiry.guide, program, module)
    public = [v for v in verdicts if not (v.hidden or v.observation.is_costly)]
    own = spread([v for v in public if _is_about(finding, v)] or [v for v in public if v.faults], 4)
    cases = [inquiry.case_of(v) for v in (*own, *spread([v for v in public if not v.faults], 3))]
    ways = [way for way in ways if trials.patch(way[0])]
    before, *rows = trials.run([text, *(edited for edited, *_ in ways)], cases)
    for (_, at, hint), row in zip(ways, rows, strict=True):
        pairs = list(zip(before, row, strict=True))
        breaks = any(new.faults and not old.faults for old, new in pairs)
        if not breaks and 2 * sum(_is_better(*pair) for pair in pairs) > len(own):
            if not finding.line:
                finding = finding._replace(line=trials.first_place + at, line_is_guess=True)
            return finding._replace(hint=hint)
    return finding


def _is_about(finding: Finding, verdict: Verdict) -> bool:
    error = verdict.observation.error
    if finding.frames:
        return bool(error and verdict.has_stopped and error.line == finding.frames[-1][1])
    return finding.kind in verdict.faults


def _is_better(old: Verdict, new: Verdict) -> bool:
    """It has lost a fault and gained none, or it gets past the line at which it crashed."""
    has_crashed = old.has_stopped and old.observation.stop in ("exception", "failed_test")
    return set(new.faults) < set(old.faults) or (has_crashed and nearness(new) > nearness(old))
