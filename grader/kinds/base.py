"""A kind's part in compiling, judging and explaining, and what it does unless it says otherwise."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grader.judge.judging import Judge
from grader.suite.kind import Kind

# A student's kit compiles nothing, and right work needs no explaining. So every kind imports
# those parts only when it is asked for them, and the kit starts sooner.
if TYPE_CHECKING:
    from grader.assignment.spec import CaseSpec
    from grader.findings import Finding
    from grader.inquiry import Inquiry
    from grader.judge.verdicts import Verdict
    from grader.kinds.compiling import Compiler
    from grader.run.observations import Run
    from grader.run.runner import Runner
    from grader.run.session import Session
    from grader.suite.guide import SameHook
    from grader.suite.records import Problem
    from grader.suite.reference import Reference


@dataclass(frozen=True)
class WholeKind(Kind):
    def compiler(self, reference: Reference, runner: Runner, drawn: Sequence[CaseSpec]) -> Compiler:
        from grader.kinds.compiling import Compiler

        return Compiler(reference, runner, drawn)

    def handouts(self, reference: Reference) -> dict[str, bytes]:
        """The files that students get beside the starter."""
        return dict(self.supplied)

    def judge(self, problem: Problem, runs: Sequence[Run], same: SameHook | None) -> Judge:
        return Judge(problem, runs, same)

    def probed(self, session: Session, judge: Judge, verdicts: Sequence[Verdict]) -> list[Verdict]:
        """Further verdicts, from questions that depend on the program's first answers."""
        return []

    def findings(self, inquiry: Inquiry, verdicts: Sequence[Verdict]) -> list[Finding]:
        """What to tell a student, some of whose verdicts have faults."""
        from grader.explain.explaining import of_cases

        return of_cases(inquiry, verdicts)


def whole_kind(problem: Problem) -> WholeKind:
    """`Problem` lies below the stages that these methods use, so it knows only the `Kind` in it."""
    assert isinstance(problem.kind, WholeKind)
    return problem.kind
