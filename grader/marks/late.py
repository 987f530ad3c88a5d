"""How late a submission is, and what that costs."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta, timezone
from fractions import Fraction
from typing import NamedTuple

from grader.marks.records import LatePolicy, Override
from grader.results import StudentResult
from grader.sheets import number_text


class Lateness(NamedTuple):
    cost: Fraction
    circumstances: str  # when the work came in
    rule: str  # how the cost follows


def lateness(
    student: StudentResult, policy: LatePolicy, extension: Override | None, maximum: Fraction
) -> Lateness | None:
    due = _due(policy, extension)
    submitted = _submitted(student)
    if due is not None and submitted is not None:
        submitted = _in_zone_of(due, submitted)
        if submitted.timestamp() <= due.timestamp() + policy.grace.total_seconds():
            return None
        # Days follow the wall clock, so that a change to summer time does not start one early.
        days = max(1, -((due - submitted) // timedelta(days=1)))
        circumstances = (
            f"Handed in {time_text(submitted)} and due {time_text(due)}: "
            f"{_count(days, 'day')} late."
        )
    elif student["flagged_late"] and extension is None:
        days = 1
        circumstances = "Flagged as late. The time is not known, so this counts as 1 day late."
    else:
        return None
    daily = policy.penalty.points(maximum)
    cost, rule = days * daily, f"Each day or part of one costs {points_text(daily)}"
    if policy.cap is not None and cost > policy.cap.points(maximum):
        cost = policy.cap.points(maximum)
        rule += f", up to {points_text(cost)}"
    return Lateness(cost, circumstances, rule + ".")


def extension_text(extension: Override) -> str:
    if isinstance(extension.value, datetime):
        return f"Extension until {time_text(extension.value)}."
    assert isinstance(extension.value, timedelta)
    return f"Extension of {length_text(extension.value)}."


def length_text(length: timedelta) -> str:
    hours, minutes = divmod(length.seconds // 60, 60)
    parts = ((length.days, "day"), (hours, "hour"), (minutes, "minute"))
    return " ".join(_count(number, unit) for number, unit in parts if number) or "0 days"


def needs_due_time(students: Iterable[StudentResult]) -> bool:
    """A download that only flags late work has no times to hold against one."""
    return any(map(_submitted, students))


def policy_warnings(policy: LatePolicy | None, students: Sequence[StudentResult]) -> list[str]:
    """Say where the download holds too little for the policy to work as written."""
    if policy is None:
        return _unheeded_flags(students)
    untimed = [student for student in students if _submitted(student) is None]
    flagged = [student for student in untimed if student["flagged_late"]]
    if len(untimed) < len(students):
        if policy.due is None:
            return ['The late policy has no "due" row, so the submission times were not used.']
        unknown = [student["id"] for student in untimed if not student["flagged_late"]]
        if unknown:
            return [f"No late penalty, because no submission time is known: {', '.join(unknown)}."]
    elif flagged:
        return [
            f"The download flags {_count(len(flagged), 'submission')} as late but gives no times. "
            "Each counts as 1 day late whatever the grace, or as on time with an extension."
        ]
    elif students:
        return [
            "The late policy applies to no one: the download has no submission times "
            "and flags no one as late."
        ]
    return []


def _unheeded_flags(students: Sequence[StudentResult]) -> list[str]:
    flagged = sum(student["flagged_late"] for student in students)
    if not flagged:
        return []
    return [
        f"The download flags {_count(flagged, 'submission')} as late, and there is no late policy, "
        'so no one loses points. Set one in `grader review`, or add a "penalty" row to the '
        "overrides file. A penalty of 0 charges nothing."
    ]


def points_text(points: Fraction) -> str:
    return f"{number_text(points)} point{'' if points == 1 else 's'}"


def _due(policy: LatePolicy, extension: Override | None) -> datetime | None:
    if extension is None or policy.due is None:
        return policy.due
    if isinstance(extension.value, timedelta):
        return policy.due + extension.value
    assert isinstance(extension.value, datetime)
    # An extension never brings the due time forward.
    return max(policy.due, _in_zone_of(policy.due, extension.value))


def _submitted(student: StudentResult) -> datetime | None:
    try:
        # Python 3.10 does not read a final Z.
        time = datetime.fromisoformat((student["submitted_at"] or "").replace("Z", "+00:00"))
    except ValueError:
        return None
    return time.replace(microsecond=0)


def _in_zone_of(due: datetime, time: datetime) -> datetime:
    if time.tzinfo is None:
        return time.replace(tzinfo=due.tzinfo)
    return time.astimezone(timezone.utc).astimezone(due.tzinfo)


def time_text(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M %Z}".strip()


def _count(number: int, unit: str) -> str:
    return f"{number} {unit}{'' if number == 1 else 's'}"
