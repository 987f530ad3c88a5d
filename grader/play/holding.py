"""Refuses a `holds` hook that the reference fails, or that no answer could fail."""

from collections.abc import Iterator
from typing import Any

from grader.assignment.fields import mistake_at
from grader.cases import Case
from grader.judge.channels.base import StepRun
from grader.judge.channels.holding import asked
from grader.run.observations import Observation
from grader.suite.guide import Guide
from grader.suite.records import Problem
from grader.suite.reference import Reference
from grader.values import shown


class HoldsTrial:
    def __init__(self, problem: Problem, reference: Reference) -> None:
        self.problem, self.reference = problem, reference
        self.guide = Guide(reference.bundle, reference.spec.hooks, {})

    def _questions(self, *cases: Case) -> Iterator[tuple[Any, list[Any]]]:
        for case in cases if self.problem.compare.holds else ():
            if case.talk:
                continue
            step = StepRun(self.problem, case, case.checks[-1], Observation(), len(case.steps) - 1)
            if question := asked(step):
                yield question

    def require_held(self, *cases: Case) -> None:
        bundle, spec = self.reference.bundle, self.reference.spec
        for answer, args in self._questions(*cases):
            whose = f"the reference's own answer {shown(answer, 200)}"
            try:
                said = self.guide.holds(answer, answer, args)
            except Exception as error:
                raise bundle.blame(error, spec.hooks["holds"].file, f"failed on {whose}") from error
            if said:
                raise mistake_at(
                    bundle, spec.place, f'in {spec.id}, "holds" rejects {whose}: {said}'
                )

    def require_sound(self, *cases: Case) -> None:
        self.require_held(*cases)
        spec, questions = self.reference.spec, list(self._questions(*cases))
        if self.problem.compare.holds and not any(self._rejects_a_blank(*q) for q in questions):
            message = (
                f'in {spec.id}, "holds" accepts a program that gives no answer. '
                "Let it assert what a right answer is, on cases that return or print one."
            )
            raise mistake_at(self.reference.bundle, spec.place, message)

    def _rejects_a_blank(self, answer: Any, args: list[Any]) -> bool:
        try:
            return bool(self.guide.holds(answer, "" if isinstance(answer, str) else None, args))
        except Exception:  # That would leave a mark pending, and so would pass nobody.
            return True
