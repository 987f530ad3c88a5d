"""What an overrides file says, once read."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

FORMAT = 1


class Amount(NamedTuple):
    """Points, or a percentage of the most that can be scored."""

    number: Fraction
    is_percentage: bool

    def points(self, maximum: Fraction) -> Fraction:
        return self.number * maximum / 100 if self.is_percentage else self.number


class Override(NamedTuple):
    line: int
    action: str  # set, adjust, accept, pick, comment or extend
    student: str | None  # as typed; None for everyone
    problem: str | None  # as typed; None for the total
    # An Amount to set or adjust, a file name to pick, a new due time or a length to extend.
    value: Amount | str | datetime | timedelta | None
    comment: str


class LatePolicy(NamedTuple):
    penalty: Amount  # for each day or part of one
    due: datetime | None  # not needed when the download only flags late work
    grace: timedelta
    cap: Amount | None


class Overrides(NamedTuple):
    path: Path
    rows: tuple[Override, ...] = ()
    late_policy: LatePolicy | None = None

    @property
    def picks(self) -> Mapping[tuple[str, str], str]:
        """The file to grade, by (student id, problem id)."""
        return {
            (row.student, row.problem): row.value
            for row in self.rows
            if row.student and row.problem and isinstance(row.value, str)
        }

    def place(self, row: Override) -> str:
        return f"{self.path}:{row.line}"
