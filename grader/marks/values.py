"""Reading one cell of the overrides file. Each reader raises ValueError, worded for the user."""

import re
from datetime import datetime, timedelta
from fractions import Fraction

from grader.dates import EXAMPLE_TIME, read_deadline
from grader.marks.records import Amount
from grader.sheets import read_number

_UNIT_MINUTES = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 1),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 60),
    **dict.fromkeys(("d", "day", "days"), 24 * 60),
    **dict.fromkeys(("w", "week", "weeks"), 7 * 24 * 60),
}
_LONGEST_MINUTES = 10 * 366 * 24 * 60
_LENGTH_PART = re.compile(r"\s*([0-9]+(?:[.,][0-9]+)?)\s*([a-z]+)\s*")


def read_amount(text: str) -> Amount:
    number_part = re.sub(r"\s*(%|points?|pts?)$", "", text, flags=re.IGNORECASE)
    number = read_number(number_part)
    if number is None:
        raise ValueError(f'"{text}" is not clearly a number of points. Write it like 7.5 or 75%.')
    return Amount(number, text.endswith("%"))


def read_deduction(text: str) -> Amount:
    amount = read_amount(text)
    if amount.number and read_number(text) is not None:
        raise ValueError(f'"{text}" could be points or a share. Write it like 10% or 2 points.')
    # "-10%" can only mean that 10% comes off.
    return amount._replace(number=abs(amount.number))


def read_length(text: str) -> timedelta:
    if read_number(text) == 0:
        return timedelta()
    lowered = text.lower().removeprefix("+")
    parts = [(read_number(number), unit) for number, unit in _LENGTH_PART.findall(lowered)]
    unclear = ValueError(f'"{text}" is not a length of time. Write it like 15 minutes or 2 days.')
    if not parts or _LENGTH_PART.sub("", lowered):
        raise unclear
    minutes = Fraction()
    for number, unit in parts:
        if number is None or unit not in _UNIT_MINUTES:
            raise unclear
        minutes += number * _UNIT_MINUTES[unit]
    if minutes > _LONGEST_MINUTES:
        raise ValueError(f'"{text}" is more than ten years. Write a shorter time.')
    return timedelta(seconds=round(minutes * 60))


def read_extension(text: str) -> datetime | timedelta:
    is_a_length = all(unit in _UNIT_MINUTES for unit in re.findall("[a-z]+", text.lower()))
    is_a_date = re.search(r"\d[/.-]\w+[/.-]\d" + r"|\b\d{4}\b" * (not is_a_length), text)
    return read_deadline(text) if is_a_date else read_length(text)


def read_due(text: str) -> datetime:
    due = read_deadline(text)
    if due.tzinfo is None:
        raise ValueError(f'"{text}" has no time zone. Write it like {EXAMPLE_TIME}.')
    return due
