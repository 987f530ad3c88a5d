"""A kind's part in judging and explaining, and what it does unless it says otherwise."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from grader.findings import Finding
from grader.inquiry import Inquiry
from grader.judge.judging import Judge
from grader.judge.verdicts import Verdict
from grader.suite.kind import Kind
from grader.suite.records import Problem


@dataclass(frozen=True)
class WholeKind(Kind):
    judge: ClassVar[type[Judge]] = Judge

    def findings(self, inquiry: Inquiry, verdicts: Sequence[Verdict]) -> list[Finding]:
        """What to tell a student, some of whose verdicts have faults."""
        from grader.explain.explaining import of_cases  # Right work needs none, and starts sooner.
        from grader.play.explaining import of_played

        played = [verdict for verdict in verdicts if verdict.case.is_played]
        others = [verdict for verdict in verdicts if not verdict.case.is_played]
        return [*of_cases(inquiry, others), *of_played(inquiry, played)]


def whole_kind(problem: Problem) -> WholeKind:
    """`Problem` lies below the judge and the explanations, so it knows only the `Kind` in this."""
    assert isinstance(problem.kind, WholeKind)
    return problem.kind
