"""Where the instructor and the markers have decided the same thing, alike or differently."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from grader.marks.late import length_text, time_text
from grader.marks.records import Amount, Override, Overrides
from grader.sheets import loose_id, number_text

_WORDS_QUOTED = 12


class Reconciled(NamedTuple):
    rows: list[Override]  # those that count
    clashes: list[list[Override]]  # each holds rival rows, none of which counts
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
    what = ["use", row.saved_as] if row.saved_as else [row.action, value_text(row)]
    if not row.subject:  # A student may have several of these.
        number, cell = row.code_line or (None, None)
        words = "" if row.saved_as else " ".join(row.comment.split()[:_WORDS_QUOTED])
        what += [
            f"in cell {cell}" * bool(cell),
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


def reconciled(student_id: str, rows: Sequence[Override], overrides: Overrides) -> Reconciled:
    """`rows` are all those about one student."""
    by_subject: dict[object, list[Override]] = {}
    additions: list[Override] = []
    for row in not_overruled(rows):
        if row.subject:
            by_subject.setdefault((row.subject, row.student is None), []).append(row)
        # A file that was sent back twice must not take its points off twice.
        elif row.action != "overrule" and not any(_is_copy(row, other) for other in additions):
            additions.append(row)
    done = Reconciled([], [], _double_charges(student_id, additions, overrides))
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
            done.rows.append(next((row for row in (first, *others) if row.comment), first))
        else:
            done.clashes.append([first, *others])
    done.rows.extend(additions)
    return done


def clash_text(rivals: Sequence[Override]) -> str:
    row = rivals[0]
    about = " ".join(filter(None, (row.problem, row.item))) or "The total"
    return f"{about} was decided in different ways: {'; '.join(map(signature, rivals))}."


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
