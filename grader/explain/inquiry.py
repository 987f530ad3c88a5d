"""Further questions to a student's program, within a budget."""

import ast
from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from grader.assignment.guide import Guide
from grader.assignment.suite import Call, Problem
from grader.judge import verdicts as faults
from grader.judge.verdicts import Judge, Verdict
from grader.run.outcomes import Outcome
from grader.run.program import Program
from grader.run.runner import Budget, Request, Runner, Watch

STEPS: Watch = ("steps", 20_000)
LINES: Watch = ("lines", 20_000)
EXTRA_TIMEOUTS = 3
T = TypeVar("T")


def spread(items: Sequence[T], count: int) -> list[T]:
    """At most `count` of them, evenly spaced, starting with the first."""
    if len(items) <= count:
        return list(items)
    return [items[index * len(items) // count] for index in range(count)]


class Inquiry:
    def __init__(self, runner: Runner, problem: Problem, guide: Guide, program: Program) -> None:
        self.runner, self.problem, self.guide, self.program = runner, problem, guide, program
        self.judge = Judge(problem)
        self.budget = Budget(problem.limits._replace(timeouts=EXTRA_TIMEOUTS))
        self.function = problem.function or "your program"

    @cached_property
    def acts_on_arguments(self) -> bool:
        return any(call.after for call in self.problem.generated)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Every node of the student's own code."""
        return [node for statement in self.program.statements for node in ast.walk(statement)]

    def is_logic_failure(self, verdict: Verdict) -> bool:
        return any(
            fault in (faults.WRONG_ANSWER, faults.WRONG_CHANGES, "exception")
            or fault.startswith("key:")
            or (fault == faults.CHANGED_ARGUMENTS and self.acts_on_arguments)
            for fault in verdict.faults
        )

    def run(
        self, requests: Sequence[Request], watch: Watch | None, fresh: bool = True
    ) -> list[Outcome]:
        self.budget.ended_groups.clear()
        return self.runner.run_calls(self.program, requests, self.budget, fresh=fresh, watch=watch)

    def ask(self, calls: Sequence[Call], watch: Watch | None = STEPS) -> list[Verdict]:
        """Make each call on freshly loaded code. After one that hangs, the rest are unrun."""
        outcomes = self.run([Request(call.packed) for call in calls], watch)
        return list(map(self.judge.call, calls, outcomes))

    def watch_script(self, stdin: str, watch: Watch) -> list[Outcome]:
        self.budget.ended_groups.clear()
        run = self.runner.run_script(self.program, stdin, [""], self.budget, watch)
        return [*run.calls, run.end]
