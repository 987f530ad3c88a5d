"""How much a student is told. Everything that a student receives passes through here."""

from grader.report.wording import kind_title
from grader.results import Feedback, FindingResult, ProblemResult, StudentResult

# Without these a student could not hand in anything that runs, or know why a mark is 0 or pending.
_ALWAYS_TOLD = frozenset(
    {"syntax_error", "missing", "missing_function", "below_the_box", "needs_review", "grader_error"}
) | {"breaks_rule", "manual"}
# Their line is where something was seen to happen. Any other line was found by analysis.
_LINE_IS_OBSERVED = _ALWAYS_TOLD | {
    "exception",
    "forbidden",
    "timeout",
    "memory",
    "output_limit",
    "exited_early",
    "extra_output",
}


def for_student(student: StudentResult, feedback: Feedback) -> StudentResult:
    """A copy that holds only what `feedback` allows. Applying it twice changes nothing."""
    told = student.copy()
    told["problems"] = [_problem(problem, feedback) for problem in student["problems"]]
    return told


def _problem(problem: ProblemResult, feedback: Feedback) -> ProblemResult:
    told = problem.copy()
    told["findings"] = [
        _finding(finding, feedback)
        for finding in problem["findings"]
        if feedback != "score" or finding["kind"] in _ALWAYS_TOLD
    ]
    told["evidence"], told["repair"] = [], None
    if feedback != "everything":
        told["repairs"] = []
        told["behaviour"] = None
    return told


def _finding(finding: FindingResult, feedback: Feedback) -> FindingResult:
    told = finding.copy()
    told["for_instructor"] = None
    if feedback == "everything":
        return told
    told["title"] = kind_title(finding["kind"])
    told["mistake"] = told["hint"] = told["replay"] = None
    observed = finding["kind"] in _LINE_IS_OBSERVED or not finding["costs_points"]
    if finding["line_is_guess"] or not observed:
        told["line"], told["line_is_guess"] = None, False
    if feedback == "score":
        told["example"], told["frames"], told["variables"] = None, [], {}
    return told
