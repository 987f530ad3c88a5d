"""Finds the lines that a repair keeps in the file, but leaves with nothing to do."""

import ast
from collections.abc import Sequence

from grader.cases import Case, spread
from grader.judge.verdicts import Verdict
from grader.repair.borrowing import tokens_of
from grader.repair.trials import Trials, behaviour
from grader.source.changes import Changes, unreachable
from grader.source.edits import Editor
from grader.source.statements import is_print

MOST_REMOVED = 30
_REMOVABLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Delete, ast.For, ast.While)


def made_dead(
    trials: Trials,
    text: str,
    statements: Sequence[ast.stmt],
    changes: Changes,
    cases: Sequence[Case],
) -> set[int]:
    """As the student's file numbers them. `text` and `statements` are the repaired program's."""
    kept = changes.kept()
    before, after = trials.run([trials.program.text, text], cases, "lines")
    ran = _lines_run(after)
    dead = (_lines_run(before) & {*kept.values()}) - {kept.get(line) for line in ran}
    dead |= {kept[n] for n in unreachable(statements) if n in kept} - unreachable(trials.statements)
    if _changes_a_name(changes):
        idle = {kept[n] for n in _idle(trials, text, statements, ran & kept.keys(), after)}
        idle -= _plainly_idle(trials)
        # Where the student's program crashes anyway, nothing that it does above makes a difference.
        doubtful = idle & _lines_run([verdict for verdict in before if not verdict.faults])
        dead |= idle - {*_idle(trials, trials.program.text, trials.statements, doubtful, before)}
    return {line for line in dead if trials.lines[line - 1].strip() not in ("pass", "continue")}


def _changes_a_name(changes: Changes) -> bool:
    old = (line for start, end, _ in changes.hunks for line in changes.old[start:end])
    new = (line for hunk in changes.hunks for line in hunk.lines)
    before, after = ({token for line in lines for token in tokens_of(line)} for lines in (old, new))
    return any(token.lstrip(".").isidentifier() for token in before ^ after)


def _lines_run(verdicts: Sequence[Verdict]) -> set[int]:
    return {line for verdict in verdicts for line in verdict.lines_run}


def _idle(
    trials: Trials,
    text: str,
    statements: Sequence[ast.stmt],
    lines: set[int],
    verdicts: Sequence[Verdict],
) -> list[int]:
    """Those of the lines without which the program does just the same."""
    editor = Editor(text)
    without = {
        text[: editor.start(node)] + "pass" + text[editor.end(node) :]: node.lineno
        for statement in statements
        for node in ast.walk(statement)
        if isinstance(node, _REMOVABLE) and node.lineno in lines
    }
    texts = [each for each in list(without)[:MOST_REMOVED] if trials.patch(each)]
    for some in (spread(verdicts, 4), verdicts):
        rows = zip(texts, trials.run(texts, [verdict.case for verdict in some]), strict=True)
        texts = [each for each, row in rows if behaviour(row) == behaviour(some)]
    return [without[each] for each in texts]


def _plainly_idle(trials: Trials) -> set[int]:
    """Lines of the student's that plainly never did anything."""
    nodes = [node for statement in trials.statements for node in ast.walk(statement)]
    read = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    return {
        node.lineno
        for node in nodes
        if (
            isinstance(node, ast.Assign)
            and all(getattr(t, "id", None) not in (None, *read) for t in node.targets)
        )
        or (isinstance(node, ast.Expr) and not _may_work(node.value))
    }


def _may_work(value: ast.expr) -> bool:
    return isinstance(value, ast.Call) and not is_print(value)
