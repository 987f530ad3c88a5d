"""The programs that lie one edit from another, the likeliest first."""

import ast
from collections.abc import Iterator, Mapping, Sequence

from grader.judge.channels.screen import ScreenDifference
from grader.judge.verdicts import Verdict
from grader.repair.common_errors import Clues, common_errors_undone
from grader.source.edits import Edit, Editor
from grader.source.steps import plain_arguments
from grader.suite.kind import Kind
from grader.values import untag

LONGEST_ANSWER = 24  # characters, of a value that an edit may spell out
MOST_SUSPECTS = 3  # lines, whose edits all come early
_TIERS = {
    "comparison": 0,
    "bound": 0,
    "indentation": 0,
    "logic": 1,
    "constant": 1,
    "common_error": 2,
    "flow": 1,
    "name": 3,
}
_FOUND_WHERE_THEY_STOP = ("NameError", "AttributeError", "TypeError", "UnboundLocalError")


def clues_from(kind: Kind, verdict: Verdict) -> Clues:
    check, error = verdict.check, verdict.observation.error
    screen = verdict.difference(ScreenDifference)
    difference = screen.line if screen else None
    answer = untag(check.accepted[0]) if (verdict.call or verdict.called) and check.returns else ...
    args = check.args if verdict.call else []
    if verdict.called:
        args = plain_arguments(verdict.case.steps[verdict.step].text) or []
    is_short = answer is not ... and len(repr(answer)) <= LONGEST_ANSWER
    has_crashed = error and verdict.has_stopped
    return Clues(
        verdict.called if verdict.called in kind.names else kind.function,
        args,
        repr(answer) if is_short else "",
        tuple(key for key in answer if isinstance(key, str)) if isinstance(answer, dict) else (),
        f"{error.type_name}: {error.message}" if error and has_crashed else "",
        error.line if error and has_crashed else None,
        (difference.actual or "", difference.expected.accepted[0])
        if difference and difference.expected
        else ("", ""),
        tuple((name, each) for each in kind.parameters for name in kind.variables_holding(each)),
    )


def own_edits(
    kind: Kind,
    text: str,
    statements: Sequence[ast.stmt],
    failures: Sequence[Verdict],
    suspicion: Mapping[int, float],
) -> Iterator[str]:
    clues = [clues_from(kind, verdict) for verdict in failures]
    editor = Editor(text)
    edits = [edit for each in statements for edit in editor.edits(each, kind.constants)]
    edits += (
        editor.placings(list(statements))
        if kind.roots(statements).has_top_level and statements
        else ()
    )
    edits += [edit for each in clues for edit in common_errors_undone(text, statements, each)]
    crashes = [each.line or 0 for each in clues if each.error.startswith(_FOUND_WHERE_THEY_STOP)]
    # A call that fails before any line has run does not fit a heading, or finds none.
    nodes = (node for each in statements for node in ast.walk(each)) if 0 in crashes else ()
    headings = {node.lineno for node in nodes if isinstance(node, ast.FunctionDef)}

    most = max(suspicion.values(), default=0)
    prime = {line for line in suspicion if suspicion[line] == most > min(suspicion.values())}
    prime = prime if len(prime) <= MOST_SUSPECTS else set()

    def tier(edit: Edit) -> int:
        if edit.line in headings:
            return 0
        if len(crashes) < len(clues) or not crashes:
            return max(0, _TIERS.get(edit.kind, 2) - 2 * (edit.line in prime))
        # Every case stops on the way, so only an edit at the crash or above it can show anything.
        if edit.line in crashes:
            return 0
        return 4 if edit.line > max(crashes) else max(1, _TIERS.get(edit.kind, 2))

    return (edit.applied(text) for edit in sorted(dict.fromkeys(edits), key=tier) if tier(edit) < 4)
