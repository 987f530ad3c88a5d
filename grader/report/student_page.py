"""One student's page. Importing this is cheap: jinja2 is loaded on first use."""

from typing import TYPE_CHECKING, NamedTuple

from grader.report.disclosure import for_student
from grader.report.wording import first_to_fix, placed
from grader.results import FindingResult, ProblemResult, Results, StudentResult

if TYPE_CHECKING:
    from grader.report.listing import Listing
    from grader.report.replay import Player

MAX_FINDINGS = 8
MAX_NOTES = 8
MAX_REPLAYS = 4


class _Card(NamedTuple):
    finding: FindingResult
    flag: str  # what is written beside its line
    player: "Player | None"


class _Section(NamedTuple):
    anchor: str
    problem: ProblemResult
    cards: list[_Card]
    notes: list[FindingResult]
    left_out: int
    listing: "Listing"
    flags: dict[int, str]
    comments: dict[int, list[str]]  # the instructor's, by line


def render_student_page(heading: Results, student: StudentResult) -> str:
    """A self-contained page that tells as much as the heading's feedback level allows."""
    from grader.report.templating import environment

    student = for_student(student, heading["feedback"])
    sections = [
        _section(f"problem-{number}", problem, student)
        for number, problem in enumerate(student["problems"], 1)
    ]
    first = first_to_fix(student)
    template = environment().get_template("student.html")
    return template.render(
        heading=heading,
        student=student,
        sections=sections,
        first=next((section for section in sections if section.problem is first), None),
    )


def warm_up() -> None:
    """Do now the importing and compiling that the first page would otherwise wait for."""
    import grader.report.replay  # noqa: F401
    from grader.report.templating import environment

    for name in "page.html", "example.html", "rubric.html", "student.html":
        environment().get_template(name)


def _section(anchor: str, problem: ProblemResult, student: StudentResult) -> _Section:
    from grader.report.listing import Listing
    from grader.report.replay import MAX_STEPS, player

    findings = [placed(problem, finding) for finding in problem["findings"]]
    if problem["decision"] in ("set", "total"):  # No one is waiting for a person any more.
        findings = [f for f in findings if f["kind"] not in ("needs_review", "grader_error")]
    faults = [finding for finding in findings if not _is_note(finding)][:MAX_FINDINGS]
    notes = list(filter(_is_note, findings))[:MAX_NOTES]
    flags: dict[int, str] = {}
    for finding in (*faults, *notes):
        if finding["line"] is not None:
            flags.setdefault(finding["line"], _flag(finding))
    for line in (line for finding in faults for line in finding["lines"]):
        flags.setdefault(line, "and here")
    for frame in (frame for finding in faults for frame in finding["frames"][-2:-1]):
        flags.setdefault(frame["line"], "called from here")
    replays = {
        index: finding["replay"]
        for index, finding in enumerate(faults[:MAX_REPLAYS])
        if finding["replay"] and finding["replay"]["steps"]
    }
    stepped = {step["line"] for replay in replays.values() for step in replay["steps"][:MAX_STEPS]}
    comments: dict[int, list[str]] = {}
    for adjustment in student["adjustments"]:
        if adjustment["problem"] == problem["id"] and adjustment["line"]:
            comments.setdefault(adjustment["line"], []).append(adjustment["text"])
    listing = Listing(problem, [*comments, *flags, *sorted(stepped)])
    players = {index: player(problem, replay, listing) for index, replay in replays.items()}
    cards = [
        _Card(finding, _flag(finding), players.get(index)) for index, finding in enumerate(faults)
    ]
    left_out = len(findings) - len(faults) - len(notes)
    return _Section(anchor, problem, cards, notes, left_out, listing, flags, comments)


def _is_note(finding: FindingResult) -> bool:
    is_reason = finding["kind"] in ("missing", "needs_review", "grader_error")
    return not finding["costs_points"] and not is_reason


def _flag(finding: FindingResult) -> str:
    if _is_note(finding):
        return "see the note"
    if finding["gap"] and not finding["line_is_guess"]:
        return f"something is missing {finding['gap']}"
    return "maybe here" if finding["line_is_guess"] else "look here"
