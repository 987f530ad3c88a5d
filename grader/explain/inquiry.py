"""Further questions to a student's program, within a budget."""

import ast
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from grader.cases import Case, Check, Start, call_case
from grader.judge import verdicts as faults
from grader.judge.judging import Judge
from grader.judge.verdicts import Verdict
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
_OF_LOGIC = (
    faults.WRONG_ANSWER,
    faults.WRONG_CHANGES,
    faults.WRONG_FILE,
    faults.WRONG_ENDING,
    "exception",
)


class Lead(NamedTuple):
    """An edit that mends some of the failures."""

    line: int
    described: str  # for the instructor
    patch: Patch
    is_proved: bool  # to mend them all


def _start(case: Case, is_edited: bool) -> Start:
    if case.runs_script:
        return "reloaded" if is_edited else "clean"
    return "refreshed" if is_edited else "reloaded"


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
        self.leads: Sequence[Lead] = ()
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
        return self.problem.acts_on_arguments

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Every node of the student's own code."""
        return [node for statement in self.program.statements for node in ast.walk(statement)]

    def stands_alone(self, verdict: Verdict) -> bool:
        """Whether it can be asked by itself. A boxed script's output only repeats its calls."""
        return verdict.call is not None or not self.kind.repeats_its_calls

    def is_logic_failure(self, verdict: Verdict) -> bool:
        if verdict.run and not verdict.has_stopped:  # What differs at a step is told in one way.
            return bool(set(verdict.faults) - faults.SLIPS)
        return any(
            fault in _OF_LOGIC
            or fault.startswith("key:")
            or (fault == faults.WRONG_OUTPUT and self.stands_alone(verdict))
            or (fault == faults.CHANGED_ARGUMENTS and self.acts_on_arguments)
            for fault in verdict.faults
        )

    def case_of(self, verdict: Verdict) -> Case:
        """What to ask, to get this verdict again. For one of a script's calls, that call."""
        case = verdict.case
        if verdict.call and case.runs_script:
            case = call_case(self.kind.function, verdict.check.packed, "", "reloaded")
            return case._replace(checks=(verdict.check,))
        return case._replace(name="", hidden=False)

    def ask(
        self,
        cases: Sequence[Case],
        watch: Watch | None = STEPS,
        patches: Sequence[Patch] = (),
    ) -> list[Verdict]:
        """Run each on code as it is when freshly loaded, edited by its patch if it has one."""
        # After a case that hangs, the rest of its group is left unrun.
        groups = [str(id(patch)) for patch in patches] or [""] * len(cases)
        cases = [
            case._replace(item=group, start=_start(case, bool(patches)))
            for case, group in zip(cases, groups, strict=True)
        ]
        if self.opinion and all(case.action == "call" for case in cases):
            calls = [case.checks[0] for case in cases]
            seen = ask_again(self.session, self.opinion, cases, calls, watch, patches)
            runs = [(each,) if each else UNRUN for each in seen]
        else:
            # A check names its own rubric item, for which a hang would skip every other edit too.
            sent = [case._replace(checks=()) for case in cases] if patches else cases
            runs = self.session.run(sent, watch, patches)
        return list(map(self.judge.whole_case, cases, runs))

    def again(self, verdict: Verdict, watch: Watch | None = STEPS) -> Verdict:
        return self.ask([self.case_of(verdict)], watch)[0]

    def watch(self, verdict: Verdict, watch: Watch) -> Run:
        """Its case again, as it was first run."""
        if verdict.case.runs_script:
            return self.session.run([verdict.case], watch)[0]
        return (self.again(verdict, watch).observation,)
