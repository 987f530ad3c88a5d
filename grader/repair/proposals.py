"""The programs that lie one edit from another, the likeliest first."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from grader.judge.channels.screen import ScreenDifference
from grader.judge.verdicts import Verdict
from grader.repair.common_errors import Clues, common_errors_undone
from grader.repair.ingredients import Ingredients
from grader.repair.trials import has_run_out
from grader.results import LINES_IN_A_FILE
from grader.source.edits import Edit
from grader.source.statements import nodes_in
from grader.source.steps import plain_arguments
from grader.suite.kind import Kind
from grader.values import untag

LONGEST_ANSWER = 24  # characters, of a value that an edit may spell out
MOST_SUSPECTS = 3  # lines, whose edits all come early
# The lower, the sooner that an edit of that kind is tried. The rest are in between.
_TIERS = {
    "error": -1,
    "comparison": 0,
    "bound": 0,
    "indentation": 0,
    "logic": 1,
    "constant": 1,
    "variable": 1,
    "twice": 3,
    "rare": 4,
}


class Proposal(NamedTuple):
    text: str
    makes_up: bool = False  # whether it may only make up for a mistake that it leaves in place
    is_rare: bool = False


def clues_from(kind: Kind, verdict: Verdict) -> Clues:
    check, error = verdict.check, verdict.observation.error
    screen = verdict.difference(ScreenDifference)
    difference = screen.line if screen else None
    answer = untag(check.accepted[0]) if (verdict.call or verdict.called) and check.returns else ...
    args = check.args if verdict.call else []
    if verdict.called:
        args = plain_arguments(verdict.case.steps[verdict.step].text) or []
    is_short = answer is not ... and len(repr(answer)) <= LONGEST_ANSWER
    has_crashed = error and verdict.has_stopped and not has_run_out(error.type_name)
    given = untag(verdict.observation.value or "null")
    texts = (given, answer) if isinstance(given, str) and isinstance(answer, str) else ("", "")
    if difference and difference.expected:
        texts = difference.actual or "", difference.expected.accepted[0]
    return Clues(
        verdict.called if verdict.called in kind.names else kind.function,
        args,
        repr(answer) if is_short else "",
        tuple(key for key in answer if isinstance(key, str)) if isinstance(answer, dict) else (),
        f"{error.type_name}: {error.message}" if error and has_crashed else "",
        next((n for _, n in error.frames[::-1] if n < LINES_IN_A_FILE), None)
        if has_crashed and error
        else None,
        texts,
        tuple((name, each) for each in kind.parameters for name in kind.variables_holding(each)),
        kind.constants,
    )


def _values_seen(replay: Verdict) -> dict[str, list[Any]]:
    """For each variable, the longest value of each type."""
    seen = {pair for trace in replay.traces for step in trace.steps for pair in step.variables}
    values: defaultdict[str, dict[type, Any]] = defaultdict(dict)
    for name, tagged in sorted(seen, key=lambda pair: (len(pair[1]), pair)):
        value = untag(tagged)
        values[name][type(value)] = value
    return {name: list(by_type.values()) for name, by_type in values.items()}


def _lines_that_feed(statements: Sequence[ast.stmt], crash: int | None) -> set[int]:
    """A crash often lies some way below the assignment that made the bad value."""
    nodes = nodes_in(statements)
    names = [node for node in nodes if isinstance(node, ast.Name)]
    used = {node.id for node in names if node.lineno == crash}
    return {n.lineno for n in names if n.id in used and isinstance(n.ctx, ast.Store)} - {crash}


def own_edits(
    kind: Kind,
    text: str,
    statements: Sequence[ast.stmt],
    replay: Verdict,
    suspicion: Mapping[int, float],
    borrowed: Ingredients,
) -> Iterator[Proposal]:
    """`replay` is of a failure, with the variables at each step."""
    clues = clues_from(kind, replay)._replace(values=_values_seen(replay), borrowed=borrowed)
    most = max(suspicion.values(), default=0)
    prime = {line for line in suspicion if suspicion[line] == most > min(suspicion.values())}
    prime = prime if len(prime) <= MOST_SUSPECTS else set()

    prime |= _lines_that_feed(statements, clues.line)

    def tier(edit: Edit) -> int:
        return _TIERS.get(edit.kind, 2) - 3 * (edit.line == clues.line) - (edit.line in prime)

    for edit in sorted(common_errors_undone(text, statements, clues), key=tier):
        yield Proposal(edit.applied(text), edit.kind == "making_up", edit.kind == "rare")
