"""Compiles the problems that run under pytest: `tests`, and `tests_for`."""

from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from grader.assignment.fields import mistake_at
from grader.assignment.spec import TestsFor
from grader.cases import Case, Check, Limits, Setting, Step, spread
from grader.errors import UnusableError
from grader.intake.records import Source
from grader.kinds.compiling import Compiler
from grader.kinds.tested.instructors import compiled_tests, run_whole
from grader.kinds.tested.kind import Tested
from grader.kinds.tested.outcomes import FAILS, PASSES
from grader.run.inside.loader import module_file
from grader.run.runner import Runner
from grader.run.session import Session
from grader.source.mutants import Mutant, graded_statements, mutants, rewritten
from grader.source.parsing import parse
from grader.source.reach import Roots
from grader.source.statements import DEFINITIONS, bound_names, reads_input
from grader.source.usage import globals_used
from grader.suite.records import Problem
from grader.suite.reference import Reference

LEAST_SECONDS = 1.0  # for one test
MOST_MUTANTS = 40
_MAY_BE_EQUIVALENT = (
    "Nothing shows that every mutant of {0} can be caught, so the marks of tests that catch some "
    "of them are pending. Put your own tests in solutions/right/{0}."
)
_CHANGES = {
    "comparison": "one comparison is wrong",
    "bound": "one position or range is off by one",
    "logic": "one operator or condition is wrong",
    "constant": "one constant is wrong",
    "statement": "one statement is missing",
}


class TestsCompiler(Compiler):
    def problem(self) -> Problem:
        problem, reference, runner = self.blank_problem(), self.reference, self.runner
        item = next(item.id for item in problem.rubric if item.checks == "answer")
        limits, cases = problem.limits, []
        seconds = max(limits.cpu_seconds, LEAST_SECONDS)
        longest = seconds
        if reference.spec.tests_for:
            cases = _versions(reference, runner, reference.spec.tests_for, item)
            limits = limits._replace(timeouts=len(cases))  # A wrong version may well hang.
            if not reference.spec.tests_for.is_public:
                problem = problem._replace(withheld="whose module students must not see")
            else:
                problem = problem._replace(revealed="the module and half of its wrong versions")
            if not reference.bundle.solutions("wrong", problem.id):
                caught = _caught_by_the_authors_tests(reference, runner, cases, limits)
                uncaught = [case for case in cases[2:] if caught and case not in caught]
                cases = [case for case in cases if case not in uncaught]
                problem = problem._replace(
                    doubt="" if caught else _MAY_BE_EQUIVALENT.format(problem.id),
                    uncaught=tuple(case.checks[0].printed for case in uncaught),
                )
            # With all of them in a kit, a student could read off what to test.
            cases[3::2] = [case._replace(hidden=True) for case in cases[3::2]]
        if reference.spec.tests:
            tests = compiled_tests(reference, runner, item, seconds)
            cases, longest = tests.cases, max(longest, tests.loading_seconds)
            assert isinstance(self.kind, Tested)
            problem = problem._replace(kind=replace(self.kind, hidden_whole=tests.hidden_whole))
            if tests.points and not reference.spec.states_points:
                problem = problem._replace(points=str(tests.points))
        # The launcher's clock is for a test that its own cannot stop.
        longest = max(longest, *(case.seconds for case in cases)) + LEAST_SECONDS
        total = limits.total_seconds + sum(case.seconds or longest for case in cases)
        limits = limits._replace(cpu_seconds=longest, total_seconds=total)
        holds_answers = bool(reference.spec.tests)
        return problem._replace(named=tuple(cases), limits=limits, holds_answers=holds_answers)


def _versions(reference: Reference, runner: Runner, tested: TestsFor, item: str) -> list[Case]:
    """The module as it is, a harmless rewrite of it, and then its wrong versions."""
    bundle, spec, text = reference.bundle, reference.spec, reference.source.text
    modules = dict(reference.source.modules)
    helpers = tuple((module_file(name, modules), code.encode()) for name, code in modules.items())

    def case(name: str, version: str, check: Check) -> Case:
        files = (*helpers, (f"{tested.module}.py", version.encode()))
        steps = (Step("suite", spec.file_name),)
        return Case(
            check.item,
            Setting(files=files),
            steps,
            name=name,
            checks=(check,),
            is_gate=not check.item,
        )

    try:
        right = [("the right module", text), ("a rewrite of it", rewritten(text))]
    except SyntaxError as error:
        raise bundle.blame(error, spec.reference, "does not compile") from error
    cases = [case(name, version, Check("", accepted=PASSES)) for name, version in right]
    importing = Source(spec.file_name, f"import {tested.module}\ndef test_it(): pass\n")

    def refuse_unless_it_imports(file: str, version: Case) -> None:
        seen, _ = run_whole(reference, runner, importing, spec.file_name, version.setting)
        if seen.stop:
            raise UnusableError(
                f"{bundle.path(file)}: no test could import it. {seen.printed or seen.stop}\n"
                'Mend it, and put what runs the program under `if __name__ == "__main__":`.'
            )

    refuse_unless_it_imports(spec.reference, cases[0])
    for path in bundle.solutions("wrong", spec.id):
        title = PurePosixPath(path).stem.replace("_", " ").replace("-", " ")
        check = Check(item, accepted=FAILS, message=f'the version called "{title}"', printed=path)
        cases.append(case(path, bundle.read(path), check))
        refuse_unless_it_imports(path, cases[-1])
    for name, mutant in () if cases[2:] else _mutants_to_catch(reference):
        change = f"Line {mutant.number}, `{mutant.line}`, is `{mutant.becomes}` there."
        check = Check(
            item,
            accepted=FAILS,
            message=f"a version of {name} in which {_CHANGES[mutant.kind]}",
            printed=change,
        )
        cases.append(case(f"{mutant.number}: {mutant.becomes}", mutant.text, check))
    if not cases[2:]:
        message = f"there is nothing to catch. Put wrong versions in solutions/wrong/{spec.id}."
        raise mistake_at(bundle, spec.place, message)
    return cases


def _caught_by_the_authors_tests(
    reference: Reference, runner: Runner, cases: list[Case], limits: Limits
) -> list[Case]:
    """A mutant may behave just as the module does. Only a test that catches it shows otherwise."""
    bundle, caught = reference.bundle, []
    for path in bundle.solutions("right", reference.spec.id, loose_too=True):
        with suppress(SyntaxError):  # `grader verify` tells of that.
            program = next(reference.kind.readings(Source(path, bundle.read(path)))).program
            runs = Session(runner, program, limits).run_all(cases)
            stopped = [case for case, run in zip(cases, runs, strict=True) if run[-1].stop]
            caught += [] if any(case.is_gate for case in stopped) else stopped
    return caught


def _mutants_to_catch(reference: Reference) -> list[tuple[str, Mutant]]:
    """Not of `main`, nor of what only talks to a user: a test is not expected to call those."""
    text = reference.source.text
    marked = {
        (" ".join(e.line.split()), " ".join(e.becomes.split())) for e in reference.spec.equivalents
    }
    names = [
        s.name
        for s in parse(text)[0]
        if isinstance(s, DEFINITIONS) and s.name != "main" and "input" not in globals_used(s)
    ]
    found = [
        (min(bound_names(statement)), mutant)
        for statement in graded_statements(text, Roots(names, has_top_level=False))
        if bound_names(statement) and not reads_input(statement)
        for mutant in mutants(text, [statement])
        # Without a constant, the module may not even load.
        if (isinstance(statement, DEFINITIONS) or mutant.kind != "statement")
        and (mutant.line, mutant.becomes) not in marked
    ]
    return spread(found, MOST_MUTANTS)
