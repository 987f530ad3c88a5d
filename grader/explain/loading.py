"""Findings for top-level statements that were passed over as a file loaded."""

import ast
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.explain.examples import example_of
from grader.explain.failures import error_finding
from grader.findings import Finding, note
from grader.inquiry import Inquiry
from grader.judge.verdicts import Verdict
from grader.run.observations import Error
from grader.source.imports import unused_imports, works_somewhere
from grader.source.statements import bound_names
from grader.source.usage import globals_used, reached, sets_up
from grader.values import shortened

_HABITS = {"EOFError": "asks for input", "SystemExit": "ends the program"}
_LIMITS = {
    "timeout": "runs past the time limit",
    "memory": "runs out of memory",
    "output_limit": "prints too much",
    "died": "ends the program",
}


class PassedOver(NamedTuple):
    statement: ast.stmt
    what_it_does: str
    error: Error | None  # None if it only asks, exits or runs past a limit
    is_habit: bool


def _passed_over(inquiry: Inquiry) -> list[PassedOver]:
    """In the file's order, less those that fail only for want of an earlier one."""
    statements, found = inquiry.program.statements, []
    unfinished: set[str] = set()
    for place in sorted({*inquiry.passed_over, *inquiry.left_out}):
        if place[0] or not 0 <= place[1] < len(statements):
            continue
        statement, error = statements[place[1]], inquiry.passed_over.get(place)
        if error is None:
            stop = inquiry.left_out[place]
            found.append(PassedOver(statement, _LIMITS[stop], None, stop == "died"))
        elif error.type_name in _HABITS:
            found.append(PassedOver(statement, _HABITS[error.type_name], None, True))
        elif unfinished.isdisjoint(reached(globals_used(statement), statements)):
            said = f"{error.type_name}: {shortened(error.message, 200)}".removesuffix(": ")
            found.append(PassedOver(statement, f"stops with {said}", error, False))
        unfinished |= bound_names(statement)
    return found


def _missing_name(verdict: Verdict, function: str) -> str | None:
    error = verdict.observation.error
    if error and error.type_name == "NameError" and (name := re.search(r"'(\w+)'", error.message)):
        return name[1]
    return function if "missing_function" in verdict.faults else None


def to_blame(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> tuple[list[Finding], list[Verdict]]:
    """A finding for each statement for want of which the function fails, and the other verdicts."""
    statements, graded = inquiry.program.statements, inquiry.kind.names
    function = inquiry.kind.function
    findings, rest = [], list(verdicts)
    for statement, what, error, _ in _passed_over(inquiry):
        names = sets_up(statement, statements, graded)
        if "*" in bound_names(statement):
            names = reached(graded, statements)
        lacking = names | _derived_from(bound_names(statement), statements)
        own = [verdict for verdict in rest if _missing_name(verdict, function) in lacking]
        # An error inside the function is the function's own, which its checks show better.
        is_outside = error and all(name not in graded for name, _ in error.frames)
        if not own and not (names and is_outside and any(map(inquiry.is_logic_failure, rest))):
            continue
        public = [verdict for verdict in own if not verdict.hidden]
        name = _missing_name(public[0], function) if public else min(names or lacking)
        found = Finding("exception", f"A line outside the function {what}", "")
        if error:
            is_refused = error.type_name == "PermissionError"
            found = error_finding(inquiry, "forbidden" if is_refused else "exception", error)
        message = (
            f"As your file loads, this statement {what}, so it does not finish setting up {name}"
            + ("." if name in graded else f", which {inquiry.function} needs.")
        )
        findings.append(
            found._replace(
                message=message,
                line=found.line or statement.lineno,
                failures=len(own),
                example=example_of(inquiry, public[0]) if public else None,
            )
        )
        rest = [verdict for verdict in rest if _missing_name(verdict, function) not in lacking]
    return findings, rest


def _derived_from(names: set[str], statements: Sequence[ast.stmt]) -> set[str]:
    found = set(names)
    for statement in statements:
        if isinstance(statement, ast.Assign) and globals_used(statement.value) & found:
            found |= bound_names(statement)
    return found


def notes_on_loading(
    inquiry: Inquiry, names_its_errors: bool, blamed: Sequence[Finding]
) -> Iterator[Finding]:
    program = inquiry.program
    lines = {finding.line for finding in blamed if finding.kind in ("exception", "forbidden")}
    for statement, what, error, is_habit in _passed_over(inquiry):
        line = (error and error.line) or statement.lineno
        if works_somewhere(statement) and unused_imports(
            [statement], program.text, program.modules
        ):
            message = (
                "You never use this import, and it does not work here, so it was passed over. "
                "Remove it: on another computer it may stop your program."
            )
            yield note("unused_import", "An unused import", message, line)
        elif names_its_errors and not is_habit and line not in lines:
            message = f"As your file loads, this statement {what}. The grader went on without it."
            yield note("passed_over", "A statement was passed over", message, statement.lineno)
    for (module, _), error in inquiry.passed_over.items():
        if module and names_its_errors and error.type_name == "AssertionError":
            message = f"As {module}.py loads, an assert in it fails. The grader went on without it."
            yield note("passed_over", "A statement was passed over", message)
