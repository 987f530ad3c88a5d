"""Warnings that account for everyone who did not simply get their mark."""

from collections.abc import Sequence
from fractions import Fraction

from grader.report.overview import Concern, concerns_of, free_candidates
from grader.results import ProblemResult, StudentResult
from grader.roster.matching import Match, RosterEntry
from grader.sheets import number_text


def unaccounted(matches: Sequence[Match], people: Sequence[RosterEntry]) -> list[str]:
    paired = [(each, person) for each in matches for person in each.people]
    taken = {person.rows for _, person in paired}
    by_name, pending = [], []
    for each, person in paired:
        if each.by_name:
            by_name.append(f"{student_label(each.student)} as {person.label}")
        if each.student["score"] is None:
            pending.append(pending_text(each.student, person.label))
    unmatched = [_unmatched_text(each) for each in matches if not each.people]
    absent = [person.label for person in people if person.rows not in taken]
    warnings = [
        *listed("Matched by name, for want of a shared id", by_name),
        *listed("Mark pending, so the cell is unchanged", pending),
        *listed("Graded but not matched on the roster, so not exported", unmatched),
        *listed("On the roster with no submission matched, so the cell is unchanged", absent),
    ]
    if not paired:
        warnings.append("No one was matched. Is this the roster of the same course and assignment?")
    return warnings


def listed(heading: str, items: Sequence[str]) -> list[str]:
    """One warning with an item a line, or none."""
    lines = (f"\n  {' '.join(item.split())}" for item in items)
    return [f"{heading} ({len(items)}):{''.join(lines)}"] if items else []


def student_label(student: StudentResult) -> str:
    name, student_id = student["name"], student["id"]
    return student_id if name in ("", student_id) else f"{name} ({student_id})"


def pending_text(student: StudentResult, label: str = "") -> str:
    """Who it is, and what their mark is waiting for."""
    label, automatic = label or student_label(student), student["automatic_score"]
    if student["clashes"]:
        return f"{label}: markers disagree"
    problems = [each for each in student["problems"] if not each["decision"]]
    if ungraded := [each["id"] for each in problems if each["exact_score"] is None]:
        return f"{label}: no mark yet for {', '.join(ungraded)}"
    so_far = "" if automatic is None else f"; the automatic part is {number_text(automatic)}"
    return f"{label}: to be marked by hand{so_far}"


def provisional_marks(students: Sequence[StudentResult]) -> list[str]:
    """A mark goes up as it stands, though a person has yet to decide what may raise it."""
    lines = [
        f"{student_label(student)}: {problem['id']} {_question(concern, problem)}"
        for student in students
        for concern in concerns_of(student)
        for problem in student["problems"]
        if concern.kind in ("provisional", "unmatched") and problem["id"] in concern.problems
    ]
    heading = "Provisional scores that no one has decided on, and that do not count"
    return listed(heading, lines)


def _question(concern: Concern, problem: ProblemResult) -> str:
    if concern.kind == "unmatched":
        files = ", ".join(str(each["file"]) for each in free_candidates(concern.student, problem))
        return f"has no file, but these match no problem: {files}"
    now = number_text(Fraction(problem["exact_score"] or 0))
    return f"has {now}, and would have {problem['provisional_score']:g}"


def _unmatched_text(match: Match) -> str:
    student, score = match.student, match.student["score"]
    out_of = number_text(student["max_score"])
    mark = "pending" if score is None else f"{number_text(score)} out of {out_of}"
    return f"{student_label(student)}: {mark}" + (f"; {match.doubt}" if match.doubt else "")
