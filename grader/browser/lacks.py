"""A program that fails for want of something that a browser lacks gets no score, and is told so."""

import ast
from collections.abc import Collection

from grader.findings import Finding
from grader.grading.problem_results import ungraded
from grader.intake.records import Source
from grader.results import ProblemResult
from grader.source.imports import modules_of, unused_imports
from grader.suite.records import Problem

_REASONS = {
    "threads": "Your program starts a thread, and Python in a browser has none.",
    "stack": "Your program's calls go deeper than a browser has room for.",
    "integers": "Your program uses a length or an index that is too large for a browser.",
    "system": "Your program needs a part of the operating system that a browser does not have.",
}
_ADVICE = "That does not mean that your work is wrong. To check it, ask for check.pyz."


def allowing_for(
    lacking: Collection[str], problem: Problem, source: Source, result: ProblemResult
) -> ProblemResult:
    if result["status"] == "passed" or not lacking:
        return result
    modules = {what.removeprefix("module ") for what in lacking if what.startswith("module ")}
    reasons = [reason for what, reason in _REASONS.items() if what in lacking]
    reasons += [
        f"Your program imports {name}, which this page does not have. Check the spelling, and "
        "if it is a file of yours, choose it too."
        for name in sorted(modules - _never_used(source.text))[:3]
    ]
    if not reasons:
        return result
    message = " ".join(reasons)
    finding = Finding("needs_review", "This page cannot run your program", message, hint=_ADVICE)
    unscored = ungraded(problem, "needs_review", [finding], source)
    if result["status"] != "syntax_error":
        return unscored
    # The file as written does not compile anywhere. Only the score of its repair is unknown.
    return ungraded(problem, "syntax_error", [], source) | {"findings": result["findings"][:1]}


def _never_used(text: str) -> set[str]:
    """The harness passes over such an import, so it is not why the program failed."""
    try:
        statements = ast.parse(text).body
        unused = unused_imports(statements, text, ())
    except SyntaxError:
        return set()
    used = (n for each in statements if each not in unused for n in ast.walk(each))
    return {m for each in unused for m in modules_of(each)} - {
        m for n in used for m in modules_of(n)
    }
