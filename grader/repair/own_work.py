"""Tells a repair from a new answer that only stands among the student's lines."""

import ast
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product

from grader.cases import Case, spread
from grader.judge.verdicts import Verdict
from grader.repair.borrowing import tokens_of
from grader.repair.trials import Trials, behaviour
from grader.source.changes import Changes, unreachable, working
from grader.source.edits import Editor
from grader.source.statements import DEFINITIONS, bound_names, is_print, nodes_in

MOST_REMOVED = 30
LIGHTLY_EDITED = 0.6  # the share of its tokens that a line keeps, if it is still the student's
_LOOPS = (ast.For, ast.While)
_SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Delete)


def drops_a_result(before: Sequence[ast.stmt], after: Sequence[ast.stmt]) -> bool:
    """Whether something that the student works out, and used, is still there and now unused."""
    unused = _names_read(before) - _names_read(after)
    return any(
        unused & bound_names(node)
        for node in (working(after) if unused else ())
        if isinstance(node, (ast.ImportFrom, *DEFINITIONS))
        or (isinstance(node, ast.Assign | ast.AugAssign) and _names_read([node]))
    )


def _names_read(statements: Sequence[ast.AST]) -> set[str]:
    nodes = nodes_in(statements)
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}


class OwnWork:
    """What is left of the student's work in an edited program that has passed the cases."""

    def __init__(self, trials: Trials, text: str, cases: Sequence[Case]) -> None:
        self.trials, self.text, self.cases = trials, text, cases
        self.statements = trials.editable(text)
        self.changes = Changes(trials.lines, text.split("\n"))
        self.kept = self.changes.kept()
        self.editor = Editor(text)

    def lines_made_dead(self, after: Sequence[Verdict]) -> set[int] | None:
        """As the student's file numbers them. None if the answer no longer comes from their work.

        `after` are the edited program's verdicts, with the lines that it ran.
        """
        trials, kept = self.trials, self.kept
        nodes = [n for n in working(self.statements) if not isinstance(n, DEFINITIONS)]
        ran = _lines_run(after)
        unrun = {kept[node.lineno] for node in nodes if node.lineno in kept.keys() - ran}
        idle: list[ast.stmt] = []
        if self._changes_a_name():
            own = [n for n in nodes if n.lineno in ran and isinstance(n, (*_SIMPLE, *_LOOPS))]
            without = {_without(self.editor, n): n for n in own if _may_work(n, self.statements)}
            alone = list(self._stripped(self._pasted(nodes)))
            same = self._alike([*alone, *list(without)[:MOST_REMOVED]], after)
            idle = [without[each] for each in same if each in without]
            if {*alone} & {*same} or any(isinstance(node, _LOOPS) for node in idle):
                return None
        dead = {kept[node.lineno] for node in idle if node.lineno in kept}
        if dead or unrun:
            before = trials.run([trials.text], self.cases, "lines")[0]
            # Where the student's program fails anyway, nothing that it does makes a difference.
            doubtful = dead & _lines_run([verdict for verdict in before if not verdict.faults])
            editor = Editor(trials.text)
            old = (node for node in working(trials.statements) if node.lineno in doubtful)
            lines = {_without(editor, node): node.lineno for node in old}
            dead -= {lines[each] for each in self._alike(list(lines), before)}
            dead |= unrun & _lines_run(before)
        cut_off = {kept[n] for n in unreachable(self.statements) if n in kept}
        dead |= cut_off - unreachable(trials.statements)
        loops = [node for node in working(trials.statements) if isinstance(node, _LOOPS)]
        if any(loop.lineno in dead for loop in loops):
            return None
        # A start value that is now set again inside a loop has as good as moved there.
        spared = {"continue", *(line.strip() for hunk in self.changes.hunks for line in hunk.lines)}
        dead = {line for line in dead if trials.lines[line - 1].strip() not in spared}
        # If part of a loop goes idle as a new name comes in, that name has taken over its job.
        is_hollowed = any(node.lineno in dead for node in working(loops))
        brought_in = _names_read(self.statements) - _names_read(trials.statements)
        return None if is_hollowed and brought_in else dead

    def _changes_a_name(self) -> bool:
        changes = self.changes
        old = (line for start, end, _ in changes.hunks for line in changes.old[start:end])
        new = (line for hunk in changes.hunks for line in hunk.lines)
        before, after = ({token for x in lines for token in tokens_of(x)} for lines in (old, new))
        return any(token.lstrip(".").isidentifier() for token in before ^ after)

    def _pasted(self, nodes: Sequence[ast.stmt]) -> list[ast.stmt]:
        """The new statements that are no light edit of one of the student's."""
        replaced = [tokens_of(self.trials.lines[n - 1]) for n in self.changes.replaced]
        new = (n for n in nodes if isinstance(n, (*_SIMPLE, ast.Return)))
        return [
            node
            for node in sorted(new, key=lambda node: node.lineno)
            if node.lineno not in self.kept
            and (tokens := tokens_of(self.editor.source(node)))
            and all(SequenceMatcher(None, tokens, x).ratio() < LIGHTLY_EDITED for x in replaced)
        ]

    def _stripped(self, pasted: Sequence[ast.stmt]) -> Iterator[str]:
        """Programs in which a function, or a loop, is only a line that was pasted into it."""
        old = {s.name: s for s in working(self.trials.statements) if isinstance(s, ast.FunctionDef)}
        editor = self.editor
        for outer, node in product(working(self.statements), pasted):
            if not outer.lineno < node.lineno <= (outer.end_lineno or 0):
                continue
            if isinstance(outer, _LOOPS):
                yield _replaced(editor, outer, outer, editor.source(node))
            elif isinstance(outer, ast.FunctionDef) and outer.name in old:
                returns = [each for each in (node, *outer.body) if isinstance(each, ast.Return)]
                alone = dict.fromkeys([node, *returns[:1]])
                if len(alone) < len(list(working(old[outer.name].body))):
                    for code in _with_copies(outer, list(map(editor.source, alone))):
                        yield _replaced(editor, outer.body[0], outer, code)

    def _alike(self, texts: Sequence[str], verdicts: Sequence[Verdict]) -> list[str]:
        """Those of the programs that do just the same as the one that gave these verdicts."""
        trials = self.trials
        texts = [each for each in texts if trials.patch(each)]
        for some in (spread(verdicts, 4), verdicts):
            rows = zip(texts, trials.run(texts, [verdict.case for verdict in some]), strict=True)
            texts = [each for each, row in rows if behaviour(row) == behaviour(some)]
        return list(texts)


def _with_copies(function: ast.FunctionDef, lines: list[str]) -> Iterator[str]:
    """A new line may do the whole job, on an argument of which the student's lines make a copy."""
    yield "; ".join(lines)
    names = sorted({name for each in function.body for name in bound_names(each)})
    for argument, place in product(function.args.args if names else (), range(len(lines))):
        yield "; ".join([*lines[:place], " = ".join([*names, argument.arg]), *lines[place:]])


def _replaced(editor: Editor, first: ast.stmt, last: ast.stmt, code: str) -> str:
    return editor.text[: editor.start(first)] + code + editor.text[editor.end(last) :]


def _without(editor: Editor, node: ast.stmt) -> str:
    return _replaced(editor, node, node, "pass")


def _lines_run(verdicts: Sequence[Verdict]) -> set[int]:
    return {line for verdict in verdicts for line in verdict.lines_run}


def _may_work(node: ast.stmt, statements: Sequence[ast.stmt]) -> bool:
    """A print, or a variable that nothing reads, was never part of the student's way."""
    if isinstance(node, _LOOPS):
        return not all(isinstance(s, ast.Expr) and is_print(s.value) for s in node.body)
    if isinstance(node, ast.Assign) and all(isinstance(t, ast.Name) for t in node.targets):
        return not bound_names(node).isdisjoint(_names_read(statements))
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Call) and not is_print(node.value)
    return True
