"""Further questions to a student's program, within a budget."""

import ast
from collections.abc import Sequence
from functools import cached_property

from grader.cases import Case, Check, call_case
from grader.judge import verdicts as faults
from grader.judge.verdicts import Judge, Verdict
from grader.kinds.asking import ask_again
from grader.kinds.kind import SecondOpinion
from grader.run.observations import UNRUN, Run
from grader.run.session import Patch, Session, Watch
from grader.suite.guide import Guide
from grader.suite.records import Problem

STEPS: Watch = ("steps", 20_000)
LINES: Watch = ("lines", 20_000)
EXTRA_TIMEOUTS = 3
LEAST_SECONDS = 2.0


class Inquiry:
    def __init__(
        self,
        problem: Problem,
        guide: Guide,
        session: Session,
        judge: Judge,
        opinion: SecondOpinion | None = None,
    ) -> None:
        """`opinion` is the way of asking that has overruled plain calls, if one has."""
        self.problem, self.guide, self.session, self.judge = problem, guide, session, judge
        self.opinion = opinion
        self.kind, self.program = problem.kind, session.program
        self.function = self.kind.function or "your program"
        # As they were before any edit of ours could add to them.
        self.passed_over, self.left_out = dict(session.passed_over), dict(session.left_out)
        session.timeouts, session.seconds = EXTRA_TIMEOUTS, max(session.seconds, LEAST_SECONDS)

    @cached_property
    def generated_calls(self) -> list[Check]:
        return [call for case in self.problem.generated for call in case.calls]

    @cached_property
    def acts_on_arguments(self) -> bool:
        return any(call.after for call in self.generated_calls)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Every node of the student's own code."""
        return [node for statement in self.program.statements for node in ast.walk(statement)]

    @cached_property
    def _named_cases(self) -> dict[int, Case]:
        """A named call may have a seed of its own, which its expected answer depends on."""
        return {id(case.checks[0]): case for case in self.problem.named if not case.runs_script}

    def is_logic_failure(self, verdict: Verdict) -> bool:
        return any(
            fault in (faults.WRONG_ANSWER, faults.WRONG_CHANGES, "exception")
            or fault.startswith("key:")
            or (fault == faults.WRONG_OUTPUT and verdict.call is not None)
            or (fault == faults.CHANGED_ARGUMENTS and self.acts_on_arguments)
            for fault in verdict.faults
        )

    def case_of(self, call: Check, group: str = "") -> Case:
        """After a call that hangs, the rest of its group is left unrun."""
        case = call_case(self.kind.function, call.packed, group, "reloaded")
        named = self._named_cases.get(id(call))
        return case._replace(setting=named.setting) if named else case

    def ask(
        self,
        calls: Sequence[Check],
        watch: Watch | None = STEPS,
        patches: Sequence[Patch] = (),
    ) -> list[Verdict]:
        """Make each call on freshly loaded code, which its patch, if it has one, has edited."""
        groups = [str(id(patch)) for patch in patches] or [""] * len(calls)
        cases = list(map(self.case_of, calls, groups))
        if self.opinion:
            seen = ask_again(self.session, self.opinion, cases, calls, watch, patches)
        else:
            seen = [run[0] for run in self.session.run(cases, watch, patches)]
        return [
            self.judge.call(case, call, each or UNRUN[0])
            for case, call, each in zip(cases, calls, seen, strict=True)
        ]

    def watch(self, verdict: Verdict, watch: Watch) -> Run:
        """Its case again, as it was first run."""
        if verdict.case.runs_script:
            return self.session.run([verdict.case], watch)[0]
        return (self.ask([verdict.check], watch)[0].observation,)
