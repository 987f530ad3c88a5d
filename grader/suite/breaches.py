"""Holds a program to `forbid` and `require`. What is required has to run in some case."""

from grader.run.program import Program, without
from grader.run.runner import Runner
from grader.run.session import Session, Watch
from grader.source.reach import reached_statements
from grader.source.rules import Breach, Ran, breaches
from grader.source.statements import DEFINITIONS
from grader.suite.records import Problem

_WHAT_RUNS = Watch("ran", 20_000)


def broken_rules(problem: Problem, program: Program, runner: Runner | None) -> list[Breach]:
    """Without a runner, the code is only read."""
    if not any(problem.rules):
        return []
    roots = problem.kind.roots(program.statements)
    ran = None
    # One run of a played case need not reach what the program's other runs do.
    if runner and problem.rules.require and not any(case.is_played for case in problem.cases):
        # The student's own tests would run lines that no case does, or fill a cache.
        needed = reached_statements(program.statements, roots)
        tests = [s for s in program.statements if not (s in needed or isinstance(s, DEFINITIONS))]
        session = Session(runner, without(program, tests), problem.limits._replace(timeouts=1))
        runs = session.run(problem.cases, _WHAT_RUNS)
        if not any(run[-1].is_costly or run[-1].stop == "unrun" for run in runs):
            lines = None if "more" in session.ran else {int(n) for n in session.ran if n.isdigit()}
            ran = Ran(lines, "recursion" in session.ran)
    return breaches(program.statements, dict(program.helpers), roots, problem.rules, ran)
