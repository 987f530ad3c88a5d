"""Builds check.pyz: the engine, and answers worked out in advance, but no way to work one out."""

import hashlib
import pickle

from grader.assignment.spec import ProblemSpec
from grader.errors import UnusableError
from grader.kit.contents import template
from grader.kit.packing import engine_files, library_files, zipped
from grader.suite.guide import PUBLIC_HOOKS, Described, Guide
from grader.suite.loading import Assignment
from grader.suite.public import DATA_FILE, PublicAssignment
from grader.suite.records import Problem

LIBRARIES = ("click", "jinja2", "markupsafe", "landlockpy", "seccompy")
_FOR_INSTRUCTORS = ("authoring", "export", "kit", "marks", "pytest_plugin", "sheets.py")
_PICKLE_PROTOCOL = 4


def _public_problem(problem: Problem) -> Problem:
    cases = tuple(case for case in problem.named if not case.hidden)
    owned = {case.item for case in (*cases, *problem.generated)}
    if not owned:
        raise UnusableError(f"Every case of {problem.id} is hidden, so a kit could check nothing.")
    rubric = tuple(item for item in problem.rubric if item.checks != "answer" or item.id in owned)
    return problem._replace(named=cases, rubric=rubric)


def _public_guide(assignment: Assignment, spec: ProblemSpec, problem: Problem) -> Guide:
    # They describe calls, so a problem that makes none needs none of them.
    hooks = {
        name: hook for name, hook in spec.hooks.items() if name in PUBLIC_HOOKS and problem.calls
    }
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
    described = {
        c.packed: Described(whole.traits(c), whole.expected_cells(c)) for c in problem.calls
    }
    return Guide(bundle, hooks, described)


def student_kit(assignment: Assignment) -> bytes:
    problems = tuple(map(_public_problem, assignment.suite.problems))
    guides = {
        problem.id: _public_guide(assignment, spec, problem)
        for spec, problem in zip(assignment.spec.problems, problems, strict=True)
    }
    suite = assignment.suite._replace(problems=problems, public_only=True, warnings=(), digest="")
    public = PublicAssignment(suite, pickle.dumps(guides, _PICKLE_PROTOCOL))
    files = engine_files(_FOR_INSTRUCTORS) | {
        f"grader/{DATA_FILE}": pickle.dumps(public, _PICKLE_PROTOCOL)
    }
    for library in LIBRARIES:
        files |= library_files(library)
    edition = hashlib.sha256(zipped(files)).hexdigest()[:16]
    start = template("check_start.py")
    files["__main__.py"] = start.replace("{edition}", edition).encode()
    return b"#!/usr/bin/env python3\n" + zipped(files)
