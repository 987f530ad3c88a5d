"""Builds check.pyz: the engine, and answers worked out in advance, but no way to work one out."""

import hashlib
import pickle

from grader.assignment.spec import ProblemSpec
from grader.errors import UnusableError
from grader.kinds.loading import Assignment
from grader.kit.contents import template
from grader.kit.in_advance import predictions, tiny_cases
from grader.kit.packing import carried_libraries, engine_files, zipped
from grader.run.carried import library_files
from grader.run.policy import Sandbox
from grader.run.runner import Runner
from grader.suite.guide import PUBLIC_HOOKS, Described, Guide
from grader.suite.public import DATA_FILE, PublicAssignment
from grader.suite.records import Problem

LIBRARIES = ("charset_normalizer", "click", "jinja2", "markupsafe", "landlockpy", "seccompy")
_FOR_INSTRUCTORS = (
    "authoring",
    "export",
    "kit",
    "marks",
    "pytest_plugin",
    "review",
    "sheets.py",
    "similarity",
)
_PICKLE_PROTOCOL = 4


def _public_problem(problem: Problem) -> Problem:
    cases = tuple(case for case in problem.named if not case.hidden)
    owned = {case.item for case in (*cases, *problem.generated)}
    if not owned:
        raise UnusableError(f"Every case of {problem.id} is hidden, so a kit could check nothing.")
    rubric = tuple(item for item in problem.rubric if item.checks != "answer" or item.id in owned)
    repeats = tuple(each for each in problem.repeats if not each.cases[0].hidden)
    return problem._replace(named=cases, rubric=rubric, repeats=repeats)


def _public_guide(assignment: Assignment, spec: ProblemSpec, problem: Problem) -> Guide:
    # The others describe calls, so a problem that makes none does not need them.
    wanted = PUBLIC_HOOKS if problem.calls else ("same", "holds")
    hooks = {name: hook for name, hook in spec.hooks.items() if name in wanted}
    talks = (case.talk for case in spec.cases if case.talk and not case.hidden)
    hooks |= {f"talk: {hook.file}:{hook.function}": hook for hook in talks}
    secret = {other.reference for other in assignment.spec.problems} | {
        hook.file
        for other in assignment.spec.problems
        for name, hook in other.hooks.items()
        if name not in PUBLIC_HOOKS
    }
    for name, hook in hooks.items():
        if hook.file in secret:
            raise UnusableError(
                f'"{name}" goes into the students\' kit, and {hook.file} also holds what must not. '
                f"Move {hook.function} to a file of its own."
            )
    bundle = assignment.bundle.only({hook.file for hook in hooks.values()})
    for hook in hooks.values():
        bundle.module(hook.file)  # Fails here, not for a student, if it imports a private file.
    whole = assignment.guides[problem.id]
    with Runner(Sandbox()) as runner:
        tiny = tiny_cases(problem, whole, runner)
    calls = [*problem.calls, *(call for case in tiny for call in case.calls)]
    described = {c.packed: Described(whole.traits(c), whole.expected_cells(c)) for c in calls}
    guide = Guide(bundle, hooks, described)
    guide.mistakes, guide.predicted, guide.tiny = whole.mistakes, predictions(problem, whole), tiny
    guide.constant_names = whole.constant_names
    return guide


def what_kits_leave_out(assignment: Assignment) -> list[str]:
    problems = assignment.suite.problems
    secret = [f"{each.id}, {each.withheld}" for each in problems if each.withheld]
    return secret + [
        f'"{item.title}" of {each.id}, which a person marks'
        for each in problems
        for item in each.manual
    ]


def what_kits_reveal(assignment: Assignment) -> str:
    parts = [
        f"{each.revealed}, for {each.id}" for each in assignment.suite.problems if each.revealed
    ]
    return f"Students can read {'; and '.join(parts)}." if parts else "They hold no solution."


def public_part(assignment: Assignment) -> PublicAssignment:
    whole, specs = assignment.suite, {spec.id: spec for spec in assignment.spec.problems}
    problems = tuple(_public_problem(each) for each in whole.problems if not each.withheld)
    if not problems:
        raise UnusableError(
            "A kit would show students the module that they write tests for, and there is nothing "
            "else to check. If they may see it, give the problem `public_module: true`."
        )
    guides = {each.id: _public_guide(assignment, specs[each.id], each) for each in problems}
    left_out = tuple(each.title for each in whole.problems if each.withheld)
    suite = whole._replace(problems=problems, public_only=True, digest="", left_out=left_out)
    return PublicAssignment(suite, pickle.dumps(guides, _PICKLE_PROTOCOL))


def student_kit(assignment: Assignment) -> bytes:
    public = public_part(assignment)
    files = engine_files(_FOR_INSTRUCTORS) | {
        f"grader/{DATA_FILE}": pickle.dumps(public, _PICKLE_PROTOCOL)
    }
    for library in LIBRARIES:
        files |= library_files(library)
    files |= carried_libraries(public.suite)
    edition = hashlib.sha256(zipped(files)).hexdigest()[:16]
    start = template("check_start.py")
    files["__main__.py"] = start.replace("{edition}", edition).encode()
    return b"#!/usr/bin/env python3\n" + zipped(files)
