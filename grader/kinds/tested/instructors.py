"""Makes cases of the instructor's own tests, by running them on the reference."""

import ast
import re
import shlex
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.assignment.fields import mistake_at
from grader.assignment.finding_tests import is_otters
from grader.assignment.spec import TestFile
from grader.cases import Case, Check, Guard, Limits, Marking, Setting, Step
from grader.intake.records import Source
from grader.kinds.compiling import doubled_past
from grader.kinds.tested.hiding import files_named_by, without_tests
from grader.kinds.tested.markings import (
    gave_part,
    has_points,
    is_hidden,
    markings,
    usual_visibility,
)
from grader.kinds.tested.outcomes import PASSES, title_of_test
from grader.run.inside.other_graders import STAND_INS
from grader.run.inside.testing import places_of
from grader.run.observations import Observation, TestRun
from grader.run.runner import Runner
from grader.run.session import Session
from grader.source.outline import examples_in, outline
from grader.source.parsing import parse
from grader.source.salvaging import salvaged
from grader.source.starters import skeleton
from grader.source.statements import DEFINITIONS
from grader.suite.reference import Reference
from grader.text import text_of

TIMES_THE_REFERENCE = 10
_PATIENT = Limits(120, 1200, timeouts=1)


class CompiledTests(NamedTuple):
    cases: list[Case]
    loading_seconds: float  # the limit for importing a file of tests
    points: Fraction | None  # in all, if the tests state their own
    hidden_whole: tuple[str, ...]


class _Tried(NamedTuple):
    """A file of tests, as the reference has passed it."""

    file: TestFile
    setting: Setting
    doubts: tuple[str, ...]
    runs: list[TestRun]  # its import, and then each test

    @property
    def tests(self) -> dict[str, TestRun]:
        """Those that count, by their places. One for Gradescope's leaderboard does not."""
        places = places_of(test.name for test in self.runs[1:])
        return {
            place: test
            for place, test in zip(places, self.runs[1:], strict=True)
            if test.outcome == "passed" and not test.marks.get("leaderboard_column")
        }


def compiled_tests(
    reference: Reference, runner: Runner, item: str, seconds: float
) -> CompiledTests:
    tried = [_run_by_the_reference(reference, runner, file) for file in reference.spec.tests]
    hidden = _hidden_tests(reference, tried)
    tried = [each for each in tried if each.tests]
    _refuse_if_nothing_is_tested(reference, runner, [each.file for each in tried])
    is_weighted = any(has_points(test) for each in tried for test in each.tests.values())
    cases, hidden_whole = [], []
    for whole in tried:
        file, shown = whole.file, None
        if any(test.name not in hidden.get(file.name, ()) for test in whole.tests.values()):
            shown = _visible_part(reference, runner, whole, hidden)
            if shown is None:
                hidden_whole.append(file.name)
        for (place, test), marking in zip(
            whole.tests.items(), _markings(reference, whole, is_weighted), strict=True
        ):
            is_shown = shown is not None and test.name not in hidden.get(file.name, ())
            own = shown if shown and is_shown else whole
            steps = (Step("test", place, guard=_guard(reference, own.setting)),)
            checks = (Check(item, accepted=PASSES, doubts=own.doubts),)
            case = Case(item, own.setting, steps, "as_left", test.name, not is_shown, checks)
            limit = max(test.marked_seconds or seconds, _ample(test))
            says_nothing = not is_weighted and marking == Marking()
            cases.append(case._replace(seconds=limit, marking=None if says_nothing else marking))
    points = sum(((case.marking or Marking()).weight for case in cases), Fraction(0))
    if not points:
        message = "no test is worth any points. Give one a weight above 0."
        raise mistake_at(reference.bundle, reference.spec.tests[0].place, message)
    cases.sort(key=lambda case: case.hidden)
    loading = max(_ample(each.runs[0]) for each in tried)
    return CompiledTests(cases, loading, points if is_weighted else None, tuple(hidden_whole))


def _hidden_tests(reference: Reference, tried: Sequence[_Tried]) -> dict[str, set[str]]:
    """Their names, for each file that has any. One that does not count is a secret all the same."""
    usual, hidden = usual_visibility(reference.bundle), {}
    for file, _, _, (_, *tests) in tried:
        if names := {test.name for test in tests if file.hidden or is_hidden(test, usual)}:
            hidden[file.name] = names
        if names and file.name in dict(reference.kind.supplied):
            message = f'{file.name} has hidden tests, so it cannot be "supplied". Take it off that.'
            raise mistake_at(reference.bundle, file.place, message)
    return hidden


def _markings(reference: Reference, tried: _Tried, is_weighted: bool) -> Sequence[Marking]:
    try:
        return markings(tried.file.name, list(tried.tests.values()), is_weighted)
    except ValueError as error:
        raise mistake_at(reference.bundle, (tried.file.name, 1), f"{error}.") from error


def _visible_part(
    reference: Reference, runner: Runner, whole: _Tried, hidden: dict[str, set[str]]
) -> _Tried | None:
    """What a kit may hold, and a visible test's process. None if that cannot run by itself."""
    file = whole.file
    if hidden.keys().isdisjoint((file.name, *dict(file.beside))):
        return whole
    secret = hidden.get(file.name, set())
    visible = [test.name for test in whole.tests.values() if test.name not in secret]
    gone, kept = ({title_of_test(n.partition("[")[0]) for n in each} for each in (secret, visible))
    text = without_tests(file.text, gone, kept) if secret else file.text
    if text is None:
        return None
    harmless = tuple(each for each in file.beside if each[0] not in hidden)
    file = file._replace(text=text, beside=files_named_by(text, harmless))
    setting = _as_laid(file, reference)
    seen, runs = _run_file(reference, runner, reference.source, setting)
    part = _Tried(file, setting, seen.doubts, runs)
    is_whole = not seen.stop and [test.name for test in part.tests.values()] == visible
    return part if is_whole else None


def _ample(test: TestRun) -> float:
    return doubled_past(0.25, TIMES_THE_REFERENCE * test.seconds)


def _guard(reference: Reference, setting: Setting) -> Guard:
    files = (*dict(reference.kind.supplied), *dict(setting.files[1:]))
    imports, shared = reference.kind.imports, outline(reference.source.text).imports
    modules = {PurePosixPath(name).stem for name in files if name.endswith(".py")}
    helpers = (name for name in imports if name in modules and name not in shared)
    return Guard(files, (*imports, *STAND_INS), tuple(helpers))


def _run_file(
    reference: Reference, runner: Runner, source: Source, setting: Setting
) -> tuple[Observation, list[TestRun]]:
    return run_whole(reference, runner, source, setting.files[0][0], setting)


def run_whole(
    reference: Reference, runner: Runner, source: Source, name: str, setting: Setting
) -> tuple[Observation, list[TestRun]]:
    """In the sandbox, since a test that needs what the sandbox refuses would fail every student."""
    limits = _PATIENT._replace(memory_mb=reference.spec.limits.memory_mb)
    session = Session(runner, next(reference.kind.readings(source)).program, limits)
    step = Step("suite", name, guard=_guard(reference, setting) if reference.spec.tests else None)
    (run,) = session.run([Case("", setting, (step,))])
    return run[-1], session.tests


def _as_laid(file: TestFile, reference: Reference) -> Setting:
    """Its first file is the tests themselves."""
    path, text = PurePosixPath(file.name), file.text
    name = file.name if file.folder else path.name
    # The tests import their helpers as they would if unittest had been pointed at their folder.
    options = [f"-opythonpath={shlex.quote(file.folder)}"] if file.folder else []
    if is_otters(text):
        stem = re.sub(r"\W", "_", path.stem)
        name = f"{path.parent if file.folder else 'tests'}/{stem}.py"
        options += ["-opython_functions=", "-opython_classes="]  # A decorator marks each test.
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
    if is_buffered:
        options.append("--capture=sys")
    return Setting(argv=tuple(options), files=((name, text.encode()), *file.beside))


def _docstrings(
    node: ast.Module | ast.FunctionDef | ast.ClassDef, name: str
) -> Iterator[tuple[str, str]]:
    if examples_in(text := ast.get_docstring(node) or ""):
        yield name or "module", text
    for inner in node.body:
        if isinstance(inner, ast.FunctionDef | ast.ClassDef):
            yield from _docstrings(inner, f"{name}.{inner.name}".lstrip("."))


def _run_by_the_reference(reference: Reference, runner: Runner, file: TestFile) -> _Tried:
    bundle, student_file = reference.bundle, reference.kind.file_name
    setting = _as_laid(file, reference)
    seen, tests = _run_file(reference, runner, reference.source, setting)
    if seen.stop:
        said = seen.printed or (
            "" if seen.stop == "failed_test" else f"It ended with: {seen.stop}."
        )
        if not said and file.folder:  # It may only hold what the folder's other files share.
            return _Tried(file, setting, seen.doubts, tests)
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
    return _Tried(file, setting, seen.doubts, tests)


def _refuse_if_nothing_is_tested(
    reference: Reference, runner: Runner, files: Sequence[TestFile]
) -> None:
    """One file may only ask what the program defines, as long as another asks for more."""
    text, name = reference.source.text, reference.kind.file_name

    def passes(source: Source, files: Sequence[TestFile]) -> bool:
        runs = (_run_file(reference, runner, source, _as_laid(file, reference)) for file in files)
        return not any(seen.stop or _falls_short(tests) for seen, tests in runs)

    for place, file in {file.place: file for file in files}.items():
        if passes(Source(name, ""), [each for each in files if each.place == place]):
            message = (
                f"an empty {name} passes every test in {file.folder or file.name}, so none could "
                'fail. Let the tests import it, or set "file" to the name that they do import.'
            )
            raise mistake_at(reference.bundle, place, message)
    hollow = "\n".join(skeleton(text, outline(text).written))
    if passes(reference.source._replace(text=hollow), files):
        message = "code that does nothing would pass every test. Add one that asserts a result."
        raise mistake_at(reference.bundle, reference.spec.tests[0].place, message)


def _falls_short(tests: Sequence[TestRun]) -> bool:
    return any(gave_part(test.marks) for test in tests)


def _line_of(text: str, said: str, test: str) -> int:
    function = re.sub(r"\[.*|.*::", "", test)
    start = max(0, text.find(f"def {function}(")) if function else 0
    module = re.search(r"No module named '(\w+)|cannot import name '(\w+)", said)
    clue = module[1] or module[2] if module else said.partition("\n")[0]
    return text.count("\n", 0, max(start, text.find(clue, start))) + 1
