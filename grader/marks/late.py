"""How late a submission is, and what that costs."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta, timezone
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from grader.errors import UnusableError
from grader.marks import values
from grader.marks.automatic import exact_maximum
from grader.marks.records import LatePolicy, Override, Overrides
from grader.results import StudentResult
from grader.sheets import number_text

POLICY_READERS: dict[str, Callable[[str], Any]] = {
    "due": values.read_due,
    "grace": values.read_length,
    "penalty": values.read_deduction,
    "cap": values.read_deduction,
}


class Lateness(NamedTuple):
    circumstances: str  # when the work came in
    cost: Fraction = Fraction()
    slip_days: int = 0
    rule: str = ""  # how the cost follows


class Deadline:
    """One student's late policy and extension: the overrides' own, and else their course's."""

    def __init__(self, student: StudentResult, rows: Sequence[Override], own: LatePolicy | None):
        self.student, self.policy, terms = student, own, student["terms"]
        if terms and terms["policy"]:
            parts = zip(own or LatePolicy(), _policy_of(**terms["policy"]), strict=True)
            chosen: list[Any] = [courses if ours is None else ours for ours, courses in parts]
            self.policy = LatePolicy(*chosen)
        self.slip_days = terms["slip_days_left"] if terms else 0
        self._received = next((row.value for row in rows if row.action == "received"), None)
        self.extension = self._extension([row for row in rows if row.action == "extend"])

    def _extension(self, rows: list[Override]) -> Override | None:
        """The student's own row comes first. One for everyone never shortens a standing one."""
        if own := [row for row in rows if row.student is not None]:
            return own[-1]
        if (terms := self.student["terms"]) and terms["extension"]:
            length = values.read_length(terms["extension"])
            rows.append(Override(0, "extend", self.student["id"], None, length, ""))
        return max(rows, key=lambda row: _due(self.policy, row) or 0, default=None)

    def submitted(self, attempt: StudentResult) -> datetime | None:
        return self._received if isinstance(self._received, datetime) else _submitted(attempt)

    def lateness(self, attempt: StudentResult) -> Lateness | None:
        policy, maximum = self.policy, exact_maximum(attempt)
        due, submitted = _due(policy, self.extension), self.submitted(attempt)
        if policy is None:
            return None
        if due is not None and submitted is not None:
            submitted = _in_zone_of(due, submitted)
            grace = policy.grace.total_seconds() if policy.grace else 0
            if submitted.timestamp() <= due.timestamp() + grace:
                return None
            # Days follow the wall clock, so that a change to summer time does not start one early.
            days = max(1, -((due - submitted) // timedelta(days=1)))
            circumstances = (
                f"Handed in {time_text(submitted)} and due {time_text(due)}: "
                f"{_count(days, 'day')} late."
            )
        elif not attempt["flagged_late"] or self.extension:
            return None
        elif self.slip_days:
            return Lateness("Flagged as late. The time is not known, so no slip day is spent yet.")
        else:
            days = 1
            circumstances = "Flagged as late. The time is not known, so this counts as 1 day late."
        spent = min(days, self.slip_days)
        daily = policy.penalty.points(maximum) if policy.penalty else Fraction()
        cost, rule = (days - spent) * daily, f"day or part of one costs {points_text(daily)}"
        if policy.cap is not None and cost > policy.cap.points(maximum):
            cost = policy.cap.points(maximum)
            rule += f", up to {points_text(cost)}"
        start = f"{_count(spent, 'slip day')} spent. Each further" if spent else "Each"
        return Lateness(circumstances, cost, spent, f"{start} {rule}.")


@cache
def _policy_of(**typed: str) -> LatePolicy:
    return LatePolicy(**{key: POLICY_READERS[key](text) for key, text in typed.items()})


def require_penalty(overrides: Overrides, is_in_a_course: bool) -> None:
    if overrides.late_policy and overrides.late_policy.penalty is None and not is_in_a_course:
        raise UnusableError(
            f'{overrides.path}: a late policy needs a "penalty" row with the cost of each day, '
            "such as 10%. Use 0 to note lateness at no cost."
        )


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


def policy_warnings(deadlines: Sequence[Deadline]) -> list[str]:
    """Say where the download holds too little for the policy to work as written."""
    policy = next(filter(None, (each.policy for each in deadlines)), None)
    if policy is None:
        return _unheeded_flags([each.student for each in deadlines])
    untimed = [each for each in deadlines if each.submitted(each.student) is None]
    flagged = [each for each in untimed if each.student["flagged_late"]]
    warnings = []
    if waiting := [each.student["id"] for each in flagged if each.slip_days and not each.extension]:
        warnings.append(
            "The download gives no times, so these students, whom it flags as late, have spent no "
            f"slip day and lost no points: {', '.join(waiting)}. Give each one's time in a "
            '"received" row of the overrides file.'
        )
    if charged := sum(not each.slip_days for each in flagged):
        warnings.append(
            f"The download flags {_count(charged, 'submission')} as late but gives no times. "
            "Each counts as 1 day late whatever the grace, or as on time with an extension."
        )
    if policy.due is None and len(untimed) < len(deadlines):
        warnings.append('The late policy has no "due" row, so the submission times were not used.')
    elif needs_due_time(each.student for each in deadlines):
        if unknown := ", ".join(each.student["id"] for each in untimed if each not in flagged):
            warnings.append(f"No late penalty, because no submission time is known: {unknown}.")
    elif len(untimed) == len(deadlines) and not flagged:
        warnings.append(
            "The late policy applies to no one: the download has no submission times "
            "and flags no one as late."
        )
    return warnings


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


def _due(policy: LatePolicy | None, extension: Override | None) -> datetime | None:
    if policy is None or extension is None or policy.due is None:
        return policy.due if policy else None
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
