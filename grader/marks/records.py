"""What an overrides file says, once read."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from grader.sheets import loose_id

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
        return _Picks(
            {
                (row.student, row.problem): row.value
                for row in self.rows
                if row.student and row.problem and isinstance(row.value, str)
            }
        )

    def place(self, row: Override) -> str:
        return f"{self.path}:{row.line}"


class _Picks(Mapping[tuple[str, str], str]):
    """Still finds student 0042 after a spreadsheet has made the cell 42."""

    def __init__(self, as_typed: Mapping[tuple[str, str], str]):
        self._as_typed = as_typed
        self._loose = {tuple(map(loose_id, key)): file for key, file in as_typed.items()}

    def __getitem__(self, key: tuple[str, str]) -> str:
        return self._as_typed.get(key) or self._loose[tuple(map(loose_id, key))]

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return iter(self._as_typed)

    def __len__(self) -> int:
        return len(self._as_typed)
