"""How much a student is told. Everything that a student receives passes through here."""

from grader.report.wording import kind_title
from grader.results import LINES_IN_A_FILE, Feedback, FindingResult, ProblemResult, StudentResult

# Without these a student could not hand in anything that runs, or know why a mark is 0 or pending.
_ALWAYS_TOLD = frozenset(
    {"syntax_error", "missing", "missing_function", "below_the_box", "needs_review", "grader_error"}
) | {"breaks_rule", "manual"}
# Their messages say only what was seen to happen.
_ONLY_FACTS = _ALWAYS_TOLD | {"failed_test", "weak_tests", "memory", "box_edited", "no_evidence"}
_ONLY_FACTS |= {"style"}
_WHAT_HAPPENED = {
    "timeout": "Your program was still running when its time ran out.",
    "output_limit": "Your program printed so much that it was stopped.",
    "exited_early": "Your program ended before it had answered.",
}


def for_student(student: StudentResult, feedback: Feedback) -> StudentResult:
    """A copy that holds only what `feedback` allows. Applying it twice changes nothing."""
    told = student.copy()
    told["problems"] = [_problem(problem, feedback) for problem in student["problems"]]
    return told


def _problem(problem: ProblemResult, feedback: Feedback) -> ProblemResult:
    told = problem.copy()
    told["findings"] = [
        _finding(problem, finding, feedback)
        for finding in problem["findings"]
        if feedback != "score" or finding["kind"] in _ALWAYS_TOLD
    ]
    told["evidence"], told["repair"] = [], None
    if feedback != "everything":
        told["provisional_edits"] = []
        told["behaviour"] = None
    return told


def _finding(problem: ProblemResult, finding: FindingResult, feedback: Feedback) -> FindingResult:
    told = finding.copy()
    told["for_instructor"] = None
    if feedback == "everything":
        return told
    told["mistake"] = told["hint"] = told["replay"] = None
    told["lines"], told["gap"] = [], None
    is_fact = finding["kind"] in _ONLY_FACTS or not finding["costs_points"]
    if finding["line_is_guess"] or finding["lines"] or not is_fact:
        # Of all the lines, only that of a crash was seen and not worked out.
        file, line = divmod(
            finding["frames"][-1]["line"] if finding["frames"] else 0, LINES_IN_A_FILE
        )
        told["file"] = problem["modules"][file - 1]["file"] if file else None
        told["line"], told["line_is_guess"] = line or None, False
    if not is_fact and (finding["example"] or finding["line"] or finding["mistake"]):
        told["title"], told["message"] = kind_title(finding["kind"]), _undiagnosed(finding)
    if feedback == "score":
        told["example"], told["frames"], told["variables"] = None, [], {}
    return told


def _undiagnosed(finding: FindingResult) -> str:
    if finding["error"]:
        return f"Python stopped with {finding['error']}"
    plain = (
        "Here your program does not do what it should."
        if finding["example"]
        else "Some checks fail."
    )
    return _WHAT_HAPPENED.get(finding["kind"], plain)
