"""Runs a program on everything that a problem asks. Only inputs cross into the sandbox."""

from typing import NamedTuple

from grader.assignment.suite import Case, Problem
from grader.run.outcomes import UNRUN, Outcome, ScriptRun
from grader.run.program import Program
from grader.run.runner import Budget, Request, Runner


class Attempt(NamedTuple):
    generated: tuple[Outcome, ...]  # one for each generated call
    cases: tuple[ScriptRun, ...]  # one for each named case
    probes: tuple[Outcome, ...]
    # For a function-only problem: the generated calls again, each on freshly loaded code.
    afresh: tuple[Outcome, ...] = ()


def attempt(runner: Runner, problem: Problem, program: Program, budget: Budget) -> Attempt:
    requests = [Request(call.packed, call.item) for call in problem.generated]
    # For a script, each direct call stands for a run of its own. Named cases show kept state.
    generated = runner.run_calls(program, requests, budget, fresh=problem.boxes is not None)
    cases = tuple(_run_case(runner, program, case, budget) for case in problem.cases)
    probes = _run_probes(runner, problem, program, budget, generated)
    return Attempt(tuple(generated), cases, probes)


def attempt_afresh(
    runner: Runner,
    problem: Problem,
    program: Program,
    budget: Budget,
    first: Attempt,
    suspects: list[int],
) -> Attempt:
    """Repeat the suspect calls on freshly loaded code, to tell kept state from wrong logic."""
    calls = [problem.generated[index] for index in suspects]
    requests = [Request(call.packed, call.item) for call in calls]
    outcomes = list(first.generated)
    for index, outcome in zip(
        suspects, runner.run_calls(program, requests, budget, fresh=True), strict=True
    ):
        if outcome.stop != "unrun":
            outcomes[index] = outcome
    return first._replace(afresh=tuple(outcomes))


def _run_case(runner: Runner, program: Program, case: Case, budget: Budget) -> ScriptRun:
    if case.stdin is not None:
        return runner.run_script(
            program, case.stdin, [*(c.item for c in case.calls), case.item], budget
        )
    requests = [Request(call.packed, case.item) for call in case.calls]
    return ScriptRun(tuple(runner.run_calls(program, requests, budget, fresh=False)), Outcome())


def decoyed_variables(problem: Problem) -> tuple[str, ...]:
    """The boxes' own names for the argument that the probes replace."""
    subjects = {item.subject for item in problem.rubric if item.checks == "parameters"}
    variables = problem.boxes.variables if problem.boxes else ()
    return tuple(name for name, expression in variables if expression in subjects)


def _run_probes(
    runner: Runner, problem: Problem, program: Program, budget: Budget, plain: list[Outcome]
) -> tuple[Outcome, ...]:
    """Only a call that has answered once is worth repeating."""
    names = decoyed_variables(problem)
    probes = [probe for probe in problem.probes if not plain[probe.call].stop]
    requests = [
        Request(problem.generated[probe.call].packed, "probes", (names, *probe[1:]))
        for probe in probes
    ]
    outcomes = dict(
        zip(probes, runner.run_calls(program, requests, budget, fresh=True), strict=True)
    )
    return tuple(outcomes.get(probe, UNRUN) for probe in problem.probes)
