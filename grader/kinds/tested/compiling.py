"""Compiles the problems that run under pytest: `tests`, and `tests_for`."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from grader.assignment.fields import mistake_at
from grader.assignment.spec import TestFile, TestsFor
from grader.cases import Case, Check, Guard, Limits, Setting, Step, spread
from grader.errors import UnusableError
from grader.intake.records import Source
from grader.kinds.compiling import Compiler, doubled_past
from grader.kinds.tested.outcomes import FAILS, PASSES, title_of_test
from grader.run.inside.testing import places_of
from grader.run.observations import Observation, TestRun
from grader.run.runner import Runner
from grader.run.session import Session
from grader.source.mutants import Mutant, graded_statements, mutants, rewritten
from grader.source.outline import examples_in, outline
from grader.source.parsing import parse
from grader.source.reach import Roots
from grader.source.salvaging import salvaged
from grader.source.starters import skeleton
from grader.source.statements import DEFINITIONS, bound_names, reads_input
from grader.source.usage import globals_used
from grader.suite.records import Problem
from grader.suite.reference import Reference
from grader.text import text_of

LEAST_SECONDS = 1.0  # for one test
TIMES_THE_REFERENCE = 10
MOST_MUTANTS = 40
_PATIENT = Limits(120, 1200, timeouts=1)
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
        for file in reference.spec.tests:
            name, setting = _as_laid(file, reference)
            guard = _guard(reference)
            whole, (loading, *tests) = _run_by_the_reference(reference, runner, file, name, setting)
            longest = max(longest, _ample(loading))
            for test, place in zip(tests, places_of(test.name for test in tests), strict=True):
                if test.outcome != "passed":
                    continue
                limit = max(test.marked_seconds or seconds, _ample(test))
                steps = (Step("test", place, guard=guard),)
                checks = (Check(item, accepted=PASSES, doubts=whole.doubts),)
                case = Case(item, setting, steps, "as_left", test.name, file.hidden, checks)
                cases.append(case._replace(seconds=limit))
        if reference.spec.tests:
            _refuse_if_nothing_is_tested(reference, runner)
        # The launcher's clock is for a test that its own cannot stop.
        longest = max(longest, *(case.seconds for case in cases)) + LEAST_SECONDS
        total = limits.total_seconds + sum(case.seconds or longest for case in cases)
        limits = limits._replace(cpu_seconds=longest, total_seconds=total)
        holds_answers = bool(reference.spec.tests)
        return problem._replace(named=tuple(cases), limits=limits, holds_answers=holds_answers)


def _ample(test: TestRun) -> float:
    return doubled_past(0.25, TIMES_THE_REFERENCE * test.seconds)


def _guard(reference: Reference) -> Guard:
    files, imports = tuple(dict(reference.kind.supplied)), reference.kind.imports
    shared = outline(reference.source.text).imports
    helpers = (name for name in imports if f"{name}.py" in files and name not in shared)
    return Guard(files, imports, tuple(helpers))


def _run_whole(
    reference: Reference, runner: Runner, source: Source, name: str, setting: Setting
) -> tuple[Observation, list[TestRun]]:
    """In the sandbox, since a test that needs what the sandbox refuses would fail every student."""
    limits = _PATIENT._replace(memory_mb=reference.spec.limits.memory_mb)
    session = Session(runner, next(reference.kind.readings(source)).program, limits)
    step = Step("suite", name, guard=_guard(reference) if reference.spec.tests else None)
    (run,) = session.run([Case("", setting, (step,))])
    return run[-1], session.tests


def _as_laid(file: TestFile, reference: Reference) -> tuple[str, Setting]:
    name, text = PurePosixPath(file.name).name, file.text
    if name.endswith(".py"):
        try:
            body = parse(text)[0]
        except SyntaxError as error:
            raise reference.bundle.blame(error, file.name, "does not compile") from error
        defined = {s.name for s in body if isinstance(s, DEFINITIONS)}
        if (
            (doctests := dict(_docstrings(ast.Module(body, []), "")))
            and (name == reference.kind.file_name or not defined.isdisjoint(reference.kind.names))
            and reference.kind.file_name.removesuffix(".py") not in outline(text).imports
        ):
            # The doctests stand in a starter or a solution, whose own code is not what to test.
            module = reference.kind.file_name.removesuffix(".py")
            name = f"{module}_doctests.py"
            text = (
                f"import importlib\n__test__ = {doctests!r}\n"
                f"_names = vars(importlib.import_module({module!r}))\n"
                "globals().update({k: v for k, v in _names.items() if k[:2] != '__'})\n"
            )
    # These tests were written for `unittest --buffer`. Only this way of capturing has that method.
    texts = (text, *(text_of(c) for n, c in reference.kind.supplied if n.endswith(".py")))
    nodes = (node for each in texts for statement in salvaged(each) for node in ast.walk(statement))
    is_buffered = any(
        isinstance(node, ast.Attribute) and ast.unparse(node).endswith("stdout.getvalue")
        for node in nodes
    )
    options = ("--capture=sys",) * is_buffered
    return name, Setting(argv=options, files=((name, text.encode()),))


def _docstrings(
    node: ast.Module | ast.FunctionDef | ast.ClassDef, name: str
) -> Iterator[tuple[str, str]]:
    if examples_in(text := ast.get_docstring(node) or ""):
        yield name or "module", text
    for inner in node.body:
        if isinstance(inner, ast.FunctionDef | ast.ClassDef):
            yield from _docstrings(inner, f"{name}.{inner.name}".lstrip("."))


def _run_by_the_reference(
    reference: Reference, runner: Runner, file: TestFile, name: str, setting: Setting
) -> tuple[Observation, list[TestRun]]:
    """The whole file; and its import and each test. The reference has passed or skipped all."""
    bundle, student_file = reference.bundle, reference.kind.file_name
    seen, tests = _run_whole(reference, runner, reference.source, name, setting)
    if seen.stop:
        said = seen.printed or (
            "" if seen.stop == "failed_test" else f"It ended with: {seen.stop}."
        )
        if not said:
            message = f"pytest ran no test in {file.name}. Name each test function test_..."
            raise mistake_at(bundle, file.place, message)
        way_out = "Mend the test or the reference."
        if seen.error and "ModuleNotFoundError" in seen.error.type_name:
            way_out = (
                f'The student\'s file is {student_file}: set "file" to the name that the tests '
                'import. List any other file under "supplied", and install any library.'
            )
        elif seen.error and seen.error.type_name == "PermissionError":
            way_out = "Tests run in the sandbox, and can start no program but a Python file."
        test = title_of_test(seen.given)
        message = f"the reference fails {test or 'as the tests load'}:\n{said}\n{way_out}"
        raise mistake_at(bundle, (file.name, _line_of(file.text, said, test)), message)
    nothing = Source(student_file, "")
    if not _run_whole(reference, runner, nothing, name, setting)[0].stop:
        message = (
            f"an empty {student_file} passes every test in {file.name}, so none could fail. "
            'Let the tests import it, or set "file" to the name that they do import.'
        )
        raise mistake_at(bundle, file.place, message)
    return seen, tests


def _refuse_if_nothing_is_tested(reference: Reference, runner: Runner) -> None:
    """One file may only ask what the program defines, as long as another asks for more."""
    text, files = reference.source.text, reference.spec.tests
    hollow = reference.source._replace(text="\n".join(skeleton(text, outline(text).written)))
    runs = (_run_whole(reference, runner, hollow, *_as_laid(file, reference)) for file in files)
    if not any(seen.stop for seen, _ in runs):
        message = "code that does nothing would pass every test. Add one that asserts a result."
        raise mistake_at(reference.bundle, files[0].place, message)


def _line_of(text: str, said: str, test: str) -> int:
    function = re.sub(r"\[.*|.*::", "", test)
    start = max(0, text.find(f"def {function}(")) if function else 0
    module = re.search(r"No module named '(\w+)|cannot import name '(\w+)", said)
    clue = module[1] or module[2] if module else said.partition("\n")[0]
    return text.count("\n", 0, max(start, text.find(clue, start))) + 1


def _versions(reference: Reference, runner: Runner, tested: TestsFor, item: str) -> list[Case]:
    """The module as it is, a harmless rewrite of it, and then its wrong versions."""
    bundle, spec, text = reference.bundle, reference.spec, reference.source.text
    helpers = tuple((f"{name}.py", code.encode()) for name, code in reference.source.modules)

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
        seen, _ = _run_whole(reference, runner, importing, spec.file_name, version.setting)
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
