"""How a class's marks differ from those that they replace."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from grader.results import StudentResult
from grader.sheets import number_text

_MOST_NAMED = 12


class Marks(NamedTuple):
    """All that is compared of one student. A whole class's results are too large to hold twice."""

    who: str
    total: str
    problems: Mapping[str, str]
    decisions: frozenset[str]


class Change(NamedTuple):
    who: str
    before: str
    now: str
    detail: str  # the problems whose marks changed


def marks_of(students: Iterable[StudentResult]) -> dict[str, Marks]:
    return {student["id"]: _marks(student) for student in students}


def _marks(student: StudentResult) -> Marks:
    student_id, name = student["id"], student["name"]
    total = f"{_text(student['score'])} / {number_text(student['max_score'])}"
    if student["score"] is None:
        automatic = student["automatic_score"]
        total = "pending" if automatic is None else f"pending (automatic {number_text(automatic)})"
    return Marks(
        student_id if name in ("", student_id) else f"{name} ({student_id})",
        total,
        {problem["id"]: _text(problem["score"]) for problem in student["problems"]},
        frozenset(
            f"{each['kind']} {each['problem'] or ''}".strip()
            for each in student["adjustments"]
            if not (student["terms"] and each["kind"] == "late")  # That is the course's doing.
        ),
    )


def _text(score: float | None) -> str:
    return "pending" if score is None else number_text(score)


def changed_marks(before: Mapping[str, Marks], now: Mapping[str, Marks]) -> list[Change]:
    """Of the students who are in both."""
    changes = []
    for student_id, new in now.items():
        old = before.get(student_id, new)
        detail = "; ".join(
            f"{problem} {old.problems.get(problem, 'absent')}, now {mark}"
            for problem, mark in new.problems.items()
            if mark != old.problems.get(problem)
        )
        if detail or old.total != new.total:
            changes.append(Change(new.who, old.total, new.total, detail * (len(new.problems) > 1)))
    return changes


def losses(before: Mapping[str, Marks], now: Mapping[str, Marks]) -> list[str]:
    """Warnings of the students and the decisions that are no longer there."""
    warnings = []
    if gone := [marks.who for student_id, marks in before.items() if student_id not in now]:
        warnings.append(
            f"{len(gone)} of the {len(before)} students in the earlier results are not in this "
            f"source, so these results leave them out: {_some(gone)}. To regrade some students "
            "and keep the rest, give --student."
        )
    undone = [
        f"{new.who}: {' and '.join(sorted(lost))}"
        for student_id, new in now.items()
        if (lost := before.get(student_id, new).decisions - new.decisions)
    ]
    if undone:
        warnings.append(
            f"Overrides that the earlier results had no longer apply: {_some(undone)}. If you did "
            "not mean that, put the overrides file, or the marker's file, back as it was."
        )
    return warnings


def _some(items: Sequence[str]) -> str:
    more = len(items) - _MOST_NAMED
    return "; ".join(items[:_MOST_NAMED]) + (f"; and {more} more" if more > 0 else "")
