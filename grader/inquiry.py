"""Asks a graded program further questions, within a budget, to repair or to explain it."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from grader.cases import Case, Check, Start, call_case
from grader.judge import faults
from grader.judge.judging import Judge
from grader.judge.verdicts import Verdict
from grader.run.observations import UNRUN, Run
from grader.run.session import Patch, Session, Watch
from grader.source.parsing import parse
from grader.source.statements import nodes_in
from grader.suite.guide import Guide
from grader.suite.kind import SecondOpinion
from grader.suite.opinions import ask_again
from grader.suite.records import Problem

STEPS = Watch("steps", 20_000)
LINES = Watch("lines", 20_000)
EXTRA_TIMEOUTS = 3
LEAST_SECONDS = 2.0
# These are told apart from a mistake of logic. Any other fault of a channel's is one.
_NOT_OF_LOGIC = faults.OF_FORM | {faults.USES_BOX_VARIABLE, faults.CANNOT_TELL}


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
        self.gives_only_none = False  # whether every call of the program has given None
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
        """Every node of the student's own code, in any of their files. Its line is a place."""
        program, statements = self.program, list(self.program.statements)
        for name, text in program.helpers:
            with suppress(SyntaxError):
                body = parse(text)[0] if name in program.numbering else []
                statements += (ast.increment_lineno(s, program.numbering[name]) for s in body)
        return nodes_in(statements)

    def is_logic_failure(self, verdict: Verdict) -> bool:
        if verdict.has_stopped:
            return verdict.observation.stop == "exception"
        if verdict.run:  # What differs at a step is told in one way.
            return bool(set(verdict.faults) - faults.SLIPS)
        return any(
            fault not in _NOT_OF_LOGIC
            and (fault != faults.WRONG_OUTPUT or not verdict.is_summary)
            and (fault != faults.CHANGED_ARGUMENTS or self.acts_on_arguments)
            for fault in verdict.faults
        )

    def case_of(self, verdict: Verdict) -> Case:
        """What to ask, to get this verdict again. For one of a script's calls, that call."""
        case = verdict.case
        if verdict.call and case.runs_script:
            case = call_case(self.kind.function, verdict.check.packed, "", "reloaded")
            return case._replace(checks=(verdict.check,))
        return case._replace(name="", hidden=False) if case.name or case.hidden else case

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
