"""A program that fails for want of something that a browser lacks gets no score, and is told so."""

from collections.abc import Collection

from grader.findings import Finding
from grader.grading.problem_results import ungraded
from grader.intake.records import Source
from grader.results import ProblemResult
from grader.run.lacks import modules_among
from grader.suite.records import Problem

_REASONS = {
    "threads": "Your program starts a thread, and Python in a browser has none.",
    "stack": "Your program's calls go deeper than a browser has room for. Check that no function "
    "or method calls itself without end.",
    "integers": "Your program uses a length or an index that is too large for a browser.",
    "system": "Your program needs a part of the operating system that a browser does not have.",
}
_ADVICE = "Your work may still be right. To check it on your own Python, ask for check.pyz."


def allowing_for(
    met: Collection[str], problem: Problem, source: Source, result: ProblemResult
) -> ProblemResult:
    """`met` is what the browser's launcher found lacking."""
    if result["status"] == "passed":
        return result
    reasons = [reason for what, reason in _REASONS.items() if what in met]
    reasons += [
        f"Your program needs the module {name}, which this page does not have. Check the "
        "spelling, and if it is a file of yours, choose it too."
        for name in modules_among(met, source.text)[:3]
    ]
    if not reasons:
        return result
    if result["status"] == "syntax_error":  # It is one anywhere. Only its repair went unchecked.
        as_written = ungraded(problem, "syntax_error", [], source)
        as_written["findings"] = result["findings"][:1]
        return as_written
    message = " ".join(reasons)
    finding = Finding("needs_review", "This page cannot run your program", message, hint=_ADVICE)
    return ungraded(problem, "needs_review", [finding], source)
