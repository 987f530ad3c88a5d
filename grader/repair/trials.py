"""Runs edited versions of a program, within a budget that counts work and not seconds."""

import ast
import re
from collections.abc import Sequence
from functools import cached_property

from grader.cases import Case
from grader.inquiry import Inquiry
from grader.judge.judging import Judge
from grader.judge.verdicts import Verdict
from grader.run.program import Program, without
from grader.run.runner import Runner
from grader.run.session import Patch, Session, Watch
from grader.source.changes import span, unreachable
from grader.source.parsing import PROGRAM_FILE, compiled, parse
from grader.source.reach import Roots, reached_statements
from grader.source.statements import DEFINITIONS
from grader.suite.guide import Guide
from grader.suite.kind import Kind

LEAST_BUDGET, MOST_BUDGET = 1100, 8000
# The budget's unit is one small case. These cost about as much as so many of them.
_A_PROCESS, _RUNNING_OUT_OF_STEPS = 50, 5
_CHARACTERS_COMPILED, _SIZE_OF_A_CASE = 120, 150
_CONTINUES = re.compile(r"\s|$|(elif|else)\b")  # a line that belongs to the statement above it
_MOST_SECONDS = 5.0  # for a program whose every step is slow


def working_part(kind: Kind, statements: Sequence[ast.stmt], is_run_whole: bool) -> list[ast.stmt]:
    """The statements that the checks depend on. A student's own tests are not among them."""
    if is_run_whole:
        return list(statements)
    reached = reached_statements(statements, Roots(kind.names, has_top_level=False))
    return reached or [each for each in statements if isinstance(each, DEFINITIONS)]


class Trials:
    def __init__(self, runner: Runner, judge: Judge, guide: Guide, program: Program) -> None:
        self.program, problem = program, judge.problem
        self.is_run_whole = any(c.runs_script for c in (*problem.named, *problem.generated[:1]))
        self.statements = working_part(problem.kind, program.statements, self.is_run_whole)
        self.lines = program.text.split("\n")
        own = (x.strip() for s in self.statements for x in self.lines[s.lineno - 1 : s.end_lineno])
        characters = sum(len(line) for line in own if not line.startswith("#"))
        self.budget = min(LEAST_BUDGET + 3 * characters, MOST_BUDGET)  # More code has more edits.
        self._starts = [_first_line(each) - 1 for each in program.statements]
        tests = [
            s
            for s in program.statements
            if not (s in self.statements or isinstance(s, DEFINITIONS))
        ]
        limits = problem.limits._replace(total_seconds=_MOST_SECONDS)
        session = Session(runner, without(program, tests), limits)
        self._inquiry = Inquiry(problem, guide, session, judge)
        self._patches: dict[str, Patch | None] = {}
        nodes = (node for statement in program.statements for node in ast.walk(statement))
        self._may_catch = any(hasattr(node, "handlers") for node in nodes)

    @property
    def can_go_on(self) -> bool:
        session = self._inquiry.session
        return self.budget > 0 and session.timeouts > 0 and session.seconds > 0

    @cached_property
    def _untouchable(self) -> set[str]:
        working = {each.lineno for each in self.statements}
        whole = ast.parse(self.program.text, PROGRAM_FILE).body
        return {_text_of(s, self.lines) for s in whole if s.lineno not in working}

    def editable(self, text: str) -> list[ast.stmt]:
        """The working part of an edited program."""
        try:
            statements, lines = parse(text)[0], text.split("\n")
        except SyntaxError:  # Its patch compiles alone, but not where it stands.
            return []
        return [s for s in statements if _text_of(s, lines) not in self._untouchable]

    def cuts_lines_off(self, text: str) -> bool:
        """Whether the edit leaves more of them below a jump. Its patch compiles."""
        if not any("return" in line for line in span(self.lines, text.split("\n")).lines):
            return False
        first, last, code = self._rewritten(text)
        before = self.program.statements[first : last + 1]
        return len(unreachable(ast.parse(code, PROGRAM_FILE).body)) > len(unreachable(before))

    def _rewritten(self, text: str) -> tuple[int, int, str]:
        """The first and last top-level statement that differ, and their new code, at its lines."""
        start, end, lines = span(self.lines, text.split("\n"))
        goes_below = bool(_CONTINUES.match(lines[0])) if lines else start == end
        first = max((n for n, at in enumerate(self._starts) if at <= start - goes_below), default=0)
        last = max([first, *(n for n, at in enumerate(self._starts) if at < end)])
        top = min(start, self._starts[first])
        bottom = max(end, self.program.statements[last].end_lineno or 0)
        code = "\n".join([*self.lines[top:start], *lines, *self.lines[end:bottom]])
        return first, last, "\n" * top + code

    def patch(self, text: str) -> Patch | None:
        """What turns the program into this text, or None if that does not compile."""
        if text not in self._patches:
            first, last, code = self._rewritten(text)
            self.budget -= 1 + len(code.lstrip()) // _CHARACTERS_COMPILED
            try:
                added = text.count("\n") + 1 - len(self.lines)
                edited = compiled(code, self.program.flags)
                self._patches[text] = Patch(first, last, edited, "", text, added)
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                self._patches[text] = None
        return self._patches[text]

    def run(
        self, texts: Sequence[str], cases: Sequence[Case], mode: str = "trial"
    ) -> list[list[Verdict]]:
        """A row for each text, all of which compile."""
        if not (texts and cases):
            return [[] for _ in texts]
        patches = [patch for text in texts if (patch := self.patch(text)) for _ in cases]
        sizes = [case.size for case in cases]
        mode = "steps" if mode == "trial" and self._may_catch else mode
        verdicts = self._inquiry.ask(
            [*cases] * len(texts), Watch(mode, 400 + 40 * max(sizes)), patches
        )
        self.budget -= _A_PROCESS + len(texts) * sum(1 + size // _SIZE_OF_A_CASE for size in sizes)
        for seen in (verdict.observation for verdict in verdicts if verdict.observation.stop):
            self.budget -= _A_PROCESS * seen.is_costly
            self.budget -= _RUNNING_OUT_OF_STEPS * has_run_out(seen.error and seen.error.type_name)
        return [verdicts[n : n + len(cases)] for n in range(0, len(verdicts), len(cases))]


def behaviour(verdicts: Sequence[Verdict]) -> tuple[object, ...]:
    """Equal for two programs that are right on the same cases, and wrong in the same ways."""
    return tuple(verdict.faults and verdict.observation.gist for verdict in verdicts)


def has_run_out(error: str | None) -> bool:
    return error == "OutOfSteps"


def _text_of(statement: ast.stmt, lines: Sequence[str]) -> str:
    return "\n".join(lines[statement.lineno - 1 : statement.end_lineno])


def _first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
