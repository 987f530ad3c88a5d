"""Warnings that account for everyone who did not simply get their mark."""

from collections.abc import Sequence

from grader.export.matching import Match, Person
from grader.results import StudentResult
from grader.sheets import number_text


def unaccounted(matches: Sequence[Match], people: Sequence[Person]) -> list[str]:
    paired = [(each, person) for each in matches for person in each.people]
    taken = {person.rows for _, person in paired}
    by_name, pending = [], []
    for each, person in paired:
        if each.by_name:
            by_name.append(f"{student_label(each.student)} as {person.label}")
        if each.student["score"] is None:
            pending.append(person.label)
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


def _unmatched_text(match: Match) -> str:
    student, score = match.student, match.student["score"]
    out_of = number_text(student["max_score"])
    mark = "pending" if score is None else f"{number_text(score)} out of {out_of}"
    return f"{student_label(student)}: {mark}" + (f"; {match.doubt}" if match.doubt else "")
