"""Where the instructor and the markers have decided the same thing, alike or differently."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from grader.marks.late import length_text, time_text
from grader.marks.ledger import Ledger
from grader.marks.records import Amount, Override, Overrides
from grader.results import Clash, StudentResult
from grader.sheets import loose_id, number_text

_WORDS_QUOTED = 12
_WAYS_TO_A_MARK = ("pick", "accept", "decline", "mark")  # A "set" takes the place of them all.


class Reconciled(NamedTuple):
    rows: list[Override]  # those that count
    clashes: list[list[Override]]  # each holds rival rows, and leaves the mark pending
    warnings: list[str]


def value_text(row: Override) -> str:
    value = row.value
    if isinstance(value, Amount):
        return number_text(value.number) + "%" * value.is_percentage
    if isinstance(value, timedelta):
        return length_text(value)
    return value or "" if value is None or isinstance(value, str) else time_text(value)


def signature(row: Override) -> str:
    """Such as "mark 2 by alice". It is how an "overrule" row names a marker's decision."""
    who = "the instructor" if row.marker is None else row.marker
    what: list[str | None] = (
        ["use", row.saved_as] if row.saved_as else [row.action, value_text(row)]
    )
    if not row.subject:  # A student may have several of these.
        number, cell, module = row.code_line or (None, None, None)
        words = "" if row.saved_as else " ".join(row.comment.split()[:_WORDS_QUOTED])
        what += [
            f"in cell {cell}" * bool(cell),
            module and f"in {module}",
            f"at line {number}" * bool(number),
            words and f"({words})",
        ]
    return " ".join(filter(None, (*what, "by", who)))


def not_overruled(rows: Sequence[Override]) -> Sequence[Override]:
    """`rows` are all those about one student."""
    overruled = {
        (r.problem, r.item, loose_id(str(r.value))) for r in rows if r.action == "overrule"
    }
    if not overruled:
        return rows
    return [
        r
        for r in rows
        if not r.marker or (r.problem, r.item, loose_id(signature(r))) not in overruled
    ]


def reconciled(
    student: StudentResult, rows: Sequence[Override], overrides: Overrides
) -> Reconciled:
    """`rows` are all those about one student."""
    by_subject: dict[object, list[Override]] = {}
    additions: list[Override] = []
    for row in not_overruled(rows):
        if row.subject:
            by_subject.setdefault((row.subject, row.student is None), []).append(row)
        # A file that was sent back twice must not take its points off twice.
        elif row.action != "overrule" and not any(_is_copy(row, other) for other in additions):
            additions.append(row)
    done = Reconciled([], [], _double_charges(student["id"], additions, overrides))
    agreed: list[list[Override]] = []  # each holds one decision, as everyone who made it wrote it
    for rivals in by_subject.values():
        last_of_each: dict[str | None, Override] = {}
        for row in rivals:
            # Two spellings of one student get past the reader's own check.
            earlier = last_of_each.get(row.marker)
            if earlier and not row.action == earlier.action in ("accept", "decline"):
                done.warnings.append(
                    f"{overrides.place(row)}: this row replaces the one on line {earlier.line}, "
                    "which is for the same student. Keep one of them."
                )
            last_of_each[row.marker] = row
        first, *others = last_of_each.values()
        if all((other.action, other.value) == (first.action, first.value) for other in others):
            agreed.append([first, *others])
        else:
            done.clashes.append([first, *others])
    done.rows.extend(next((row for row in alike if row.comment), alike[0]) for alike in agreed)
    done.rows.extend(additions)
    for alike in agreed:
        people = {row.marker for row in alike}
        # One person may well pick a file, and then set a mark for it.
        aside = [
            row
            for theirs in (*agreed, *([row] for row in additions))
            if people.isdisjoint(row.marker for row in theirs)
            for row in theirs
            if sets_aside(alike[-1], row, student)
        ]
        if aside and not _makes_no_difference(alike, done.rows, student, overrides):
            done.clashes.append([*alike, *aside])
            done.rows[:] = [row for row in done.rows if row not in alike]
    return done


def sets_aside(row: Override, other: Override, student: StudentResult) -> bool:
    """Whether `row` answers the same question as `other` by another way, which then has no effect.

    The instructor's rows for everyone are the class's rule, and no answer about one student.
    """
    if other.student is None or (row.student is None and row.marker is None):
        return False
    if row.action == "set" and row.problem is None:
        is_part = other.problem is not None and other.action in ("set", "adjust")
        return is_part or other.action in _WAYS_TO_A_MARK
    if row.action not in ("set", "decline") or other.action not in _WAYS_TO_A_MARK:
        return False
    for problem in student["problems"]:
        is_missing = problem["status"] == "missing"
        is_open = is_missing or problem["provisional_score"] is not None
        if all(each.problem == problem["id"] if each.problem else is_open for each in (row, other)):
            is_declined = other.action == ("pick" if is_missing else "accept")
            if is_declined or (row.action == "set" and not (is_missing and not other.problem)):
                return True
    return False


def _makes_no_difference(
    alike: Sequence[Override], rows: Sequence[Override], student: StudentResult, files: Overrides
) -> bool:
    """Whether a mark that was set is the very one that the other decisions give."""

    def mark(counting: Sequence[Override]) -> float | None:
        final = Ledger(student, counting, [], files).settle()
        scores = (each["score"] for each in final["problems"] if each["id"] == alike[0].problem)
        return next(scores, final["score"])

    return alike[0].action == "set" and mark(rows) == mark([r for r in rows if r not in alike])


def clash_of(rivals: Sequence[Override]) -> Clash:
    row = rivals[0]
    about = " ".join(filter(None, (row.problem, row.item))) or "The total"
    ways = "; ".join(map(signature, rivals))
    return {"problem": row.problem, "text": f"{about} was decided in different ways: {ways}."}


def _is_copy(row: Override, other: Override) -> bool:
    def meaning(each: Override) -> tuple[object, ...]:
        return each.action, each.problem, each.code_line, each.value, each.comment

    return row.marker != other.marker and meaning(row) == meaning(other)


def _double_charges(student_id: str, rows: Sequence[Override], overrides: Overrides) -> list[str]:
    """Two markers' adjustments do not contradict each other, but may be for one mistake."""
    first: dict[str | None, Override] = {}
    warnings = {}
    for row in rows:
        if row.action == "adjust" and row.marker is not None:
            other = first.setdefault(row.problem, row)
            if other.marker != row.marker:
                warnings[row.problem] = (
                    f"{overrides.place(row)}: {other.marker} and {row.marker} both adjusted "
                    f"{row.problem or 'the total'} for {student_id}. Both count."
                )
    return list(warnings.values())
