"""Runs edited versions of a program, within a budget that counts work and not seconds."""

import ast
import re
from collections.abc import Sequence
from functools import cached_property

from grader.cases import Case, spread
from grader.inquiry import Inquiry
from grader.judge.judging import Judge
from grader.judge.verdicts import Verdict
from grader.run.program import Program, without
from grader.run.runner import Runner
from grader.run.session import Patch, Session, Watch
from grader.source.changes import span, unreachable
from grader.source.parsing import PROGRAM_FILE, compiled, parse
from grader.source.reach import Roots, reached_statements
from grader.source.statements import DEFINITIONS, nodes_in
from grader.suite.guide import Guide
from grader.suite.kind import Kind

# The budget's unit is one small case. More code has more edits, so each character adds to it.
LEAST_BUDGET, _A_CHARACTER, MOST_BUDGET = 1300, 3, 8000
# A process costs about as much as so many units, and so many of the next as much as one.
_A_PROCESS = 30
_CHARACTERS_COMPILED, _CHARACTERS_WRITTEN, _SIZE_OF_A_CASE, _STEPS = 200, 500, 150, 500
_CONTINUES = re.compile(r"\s|$|(elif|else)\b")  # a line that belongs to the statement above it
_MOST_SECONDS = 5.0  # for a program whose every step is slow
# A case is stopped after a few thousand steps. Only a value that keeps doubling takes this long.
_SECONDS_FOR_A_CASE = 0.1


def working_part(kind: Kind, statements: Sequence[ast.stmt], is_run_whole: bool) -> list[ast.stmt]:
    """The statements that the checks depend on. A student's own tests are not among them."""
    if is_run_whole:
        return list(statements)
    reached = reached_statements(statements, Roots(kind.names, has_top_level=False))
    return reached or [each for each in statements if isinstance(each, DEFINITIONS)]


class Trials:
    def __init__(
        self, runner: Runner, judge: Judge, guide: Guide, program: Program, module: str = ""
    ) -> None:
        """`module` is the helper file to edit, or "" for the program itself."""
        problem, self.module = judge.problem, module
        self.is_run_whole = problem.kind.roots(program.statements).has_top_level or any(
            case.runs_script for case in (*problem.named, *problem.generated[:1])
        )
        self.statements = working_part(problem.kind, program.statements, self.is_run_whole)
        needed = {*self.statements, *(s for s in program.statements if isinstance(s, DEFINITIONS))}
        untested = without(program, [s for s in program.statements if s not in needed])
        self.text, self._all, self._flags = program.text, program.statements, program.flags
        if module:
            self.text = dict(program.helpers)[module]
            whole, self._flags = parse(self.text)
            self._all = tuple(whole)
            self.statements = [s for s in whole if isinstance(s, (*DEFINITIONS, ast.Assign))]
        self.lines = self.text.split("\n")
        own = (x.strip() for s in self.statements for x in self.lines[s.lineno - 1 : s.end_lineno])
        characters = sum(len(line) for line in own if not line.startswith("#"))
        self.budget = min(LEAST_BUDGET + _A_CHARACTER * characters, MOST_BUDGET)
        self._starts = [_first_line(each) - 1 for each in self._all]
        # The edited file changes places with the program, so that its lines keep their numbers.
        self.first_place = program.numbering.get(module, 0)
        numbering = {**program.numbering, "": self.first_place, module: 0}
        limits = problem.limits._replace(total_seconds=_MOST_SECONDS)
        if program.is_self_contained:
            limits = limits._replace(cpu_seconds=min(limits.cpu_seconds, _SECONDS_FOR_A_CASE))
        session = Session(runner, untested._replace(numbering=numbering), limits)
        self._inquiry = Inquiry(problem, guide, session, judge)
        self._patches: dict[str, Patch | None] = {}
        self._steps_taken: dict[int, int] = {}  # by the id of a case
        nodes = nodes_in((*program.statements, *self._all))
        self._may_catch = any(hasattr(node, "handlers") for node in nodes)

    @property
    def can_go_on(self) -> bool:
        session = self._inquiry.session
        return self.budget > 0 and session.timeouts > 0 and session.seconds > 0

    @cached_property
    def _untouchable(self) -> set[str]:
        working = {each.lineno for each in self.statements}
        whole = ast.parse(self.text, PROGRAM_FILE).body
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
        before = self._all[first : last + 1]
        return len(unreachable(ast.parse(code, PROGRAM_FILE).body)) > len(unreachable(before))

    def _rewritten(self, text: str) -> tuple[int, int, str]:
        """The first and last top-level statement that differ, and their new code, at its lines."""
        start, end, lines = span(self.lines, text.split("\n"))
        goes_below = bool(_CONTINUES.match(lines[0])) if lines else start == end
        first = max((n for n, at in enumerate(self._starts) if at <= start - goes_below), default=0)
        last = max([first, *(n for n, at in enumerate(self._starts) if at < end)])
        top = min(start, self._starts[first])
        bottom = max(end, self._all[last].end_lineno or 0)
        code = "\n".join([*self.lines[top:start], *lines, *self.lines[end:bottom]])
        return first, last, "\n" * top + code

    def patch(self, text: str) -> Patch | None:
        """What turns the program into this text, or None if that does not compile."""
        if text not in self._patches:
            first, last, code = self._rewritten(text)
            self.budget -= 1 + len(code.lstrip()) // _CHARACTERS_COMPILED
            try:
                added = text.count("\n") + 1 - len(self.lines)
                file = f"<module {self.module}>" if self.module else PROGRAM_FILE
                edited = compiled(code, self._flags, file)
                self._patches[text] = Patch(first, last, edited, self.module, text, added)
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
        most_steps = max(map(self._most_steps, cases)) * (1 + 3 * (mode == "lines"))
        mode = "steps" if mode == "trial" and self._may_catch else mode
        verdicts = self._inquiry.ask([*cases] * len(texts), Watch(mode, most_steps), patches)
        cost = _A_PROCESS + len(texts) * sum(1 + case.size // _SIZE_OF_A_CASE for case in cases)
        self.budget -= cost * self._inquiry.kind.cost_of_a_case
        for verdict in verdicts:
            seen = verdict.observation
            self.budget -= _written(verdict) // _CHARACTERS_WRITTEN
            if seen.stop:
                self.budget -= _A_PROCESS * seen.is_costly
                self.budget -= (
                    most_steps // _STEPS * has_run_out(seen.error and seen.error.type_name)
                )
        return [verdicts[n : n + len(cases)] for n in range(0, len(verdicts), len(cases))]

    def passing(self, texts: Sequence[str], cases: Sequence[Case]) -> list[str]:
        for some in (spread(cases, 6), cases):
            rows = zip(texts, self.run(texts, some), strict=True)
            texts = [text for text, row in rows if not any(verdict.faults for verdict in row)]
        return list(texts)

    def replayed(self, text: str, case: Case) -> Verdict:
        """It also learns how many steps that takes, so that an edit that hangs is soon stopped."""
        verdict = self.run([text], [case], "replay")[0][0]
        if not verdict.has_stopped:
            steps = sum(trace.steps[-1].number for trace in verdict.traces if trace.steps)
            self._steps_taken[id(case)] = max(steps, self._steps_taken.get(id(case), 0))
        return verdict

    def _most_steps(self, case: Case) -> int:
        if id(case) in self._steps_taken:
            return 200 + 4 * case.size + 4 * self._steps_taken[id(case)]
        return 400 + 25 * case.size + 8 * max(self._steps_taken.values(), default=0)


def _written(verdict: Verdict) -> int:
    """How many characters it printed, or left in files."""
    return sum(
        len(seen.compared_output) + sum(len(text or "") for _, text in seen.captured)
        for seen in verdict.run or [verdict.observation]
        if seen.captured or seen.compared_output
    )


def behaviour(verdicts: Sequence[Verdict]) -> tuple[object, ...]:
    """Equal for two programs that are right on the same cases, and wrong in the same ways."""
    return tuple(verdict.faults and verdict.observation.gist for verdict in verdicts)


def has_run_out(error: str | None) -> bool:
    return error == "OutOfSteps"


def _text_of(statement: ast.stmt, lines: Sequence[str]) -> str:
    return "\n".join(lines[statement.lineno - 1 : statement.end_lineno])


def _first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
