"""Reading one cell of the overrides file. Each reader raises ValueError, worded for the user."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from fractions import Fraction
from zoneinfo import ZoneInfo, available_timezones

from grader.marks.records import Amount
from grader.sheets import read_number

_EXAMPLE_TIME = "2026-01-31 23:59 America/Toronto"
# Spelt out because calendar.month_name follows the locale.
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_UNIT_MINUTES = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 1),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 60),
    **dict.fromkeys(("d", "day", "days"), 24 * 60),
    **dict.fromkeys(("w", "week", "weeks"), 7 * 24 * 60),
}
_LONGEST_MINUTES = 10 * 366 * 24 * 60
_LENGTH_PART = re.compile(r"\s*([0-9]+(?:[.,][0-9]+)?)\s*([a-z]+)\s*")
_ZONE_NAME = re.compile(r"\s([A-Za-z_]+(?:/[A-Za-z][A-Za-z0-9_+-]*)+)$")
_OFFSET = re.compile(
    r"(?:utc|gmt)?\s*(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>[0-5]\d))?$|(?:utc|gmt|z)$"
)
_CLOCK = re.compile(
    r"(?<!\d)(\d\d?)(?::(\d\d)(?::(\d\d)(?:\.\d+)?)?|(?=\s*[ap]\.?m))\s*([ap]\.?m\.?)?"
)
_WEEKDAY = re.compile(r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*")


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
    names_a_year = re.search(r"\b\d{4}\b(?!\s*[mh])|\d[/.-]\w+[/.-]\d", text)
    return read_time(text) if names_a_year else read_length(text)


def read_due(text: str) -> datetime:
    due = read_time(text)
    if due.tzinfo is None:
        raise ValueError(f'"{text}" has no time zone. Write it like {_EXAMPLE_TIME}.')
    return due


def read_time(text: str) -> datetime:
    """The last moment that is on time: 23:59 runs to 23:59:59, and a bare date to its end."""
    rest, zone = _take_zone(text)
    hour, minute, second = 23, 59, 59
    if clock := _CLOCK.search(rest):
        hour, minute, second = int(clock[1]), int(clock[2] or 0), int(clock[3] or 59)
        if clock[4] and 1 <= hour <= 12:
            hour = hour % 12 + (12 if clock[4].startswith("p") else 0)
        rest = rest[: clock.start()].removesuffix("t") + " " + rest[clock.end() :]
    year, month, day = _read_date(rest, text)
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=zone)
    except ValueError as error:
        raise ValueError(f'"{text}" is not a real time: {error}.') from error


def _take_zone(text: str) -> tuple[str, tzinfo | None]:
    if named := _ZONE_NAME.search(text):
        for name in available_timezones():
            if name.lower() == named[1].lower():
                return text[: named.start()].lower(), ZoneInfo(name)
        raise ValueError(
            f'"{named[1]}" is not a known time zone. '
            "Use a name like America/Toronto, or an offset like UTC-05:00."
        )
    text = text.lower()
    offset = _OFFSET.search(text)
    if offset is None:
        return text, None
    rest = text[: offset.start()]
    if offset["sign"] is None:
        return rest, timezone.utc
    # The "-05" that ends a bare date is no offset.
    if int(offset["hours"]) > 14 or not (offset[0][0].isalpha() or _CLOCK.search(rest)):
        return text, None
    shift = timedelta(hours=int(offset["hours"]), minutes=int(offset["minutes"] or 0))
    return rest, timezone(-shift if offset["sign"] == "-" else shift)


def _read_date(date: str, whole: str) -> tuple[int, int, int]:
    date = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\b(at|of)\b", " ", _WEEKDAY.sub(" ", date))
    numbers = re.findall(r"\d+", date)
    words = re.findall(r"[^\W\d]+", date)
    months = [
        number
        for word in words
        for number, name in enumerate(_MONTHS, 1)
        if len(word) >= 3 and name.startswith(word)
    ]
    years = [number for number in numbers if re.fullmatch(r"(19|20|21)\d\d", number)]
    others = [int(number) for number in numbers if len(number) <= 2]
    if len(months) == len(words) and len(years) == 1 and len(numbers) == len(others) + 1:
        year = int(years[0])
        if len(months) == 1 and len(others) == 1:
            return year, months[0], others[0]
        if not months and len(others) == 2:
            if numbers[0] == years[0]:
                return year, others[0], others[1]
            if max(others) > 12 or others[0] == others[1]:
                return year, min(others), max(others)
            raise ValueError(
                f'"{whole}" could have the day or the month first. Write it like {_EXAMPLE_TIME}; '
                "with the zone in the cell, a spreadsheet leaves it alone."
            )
    raise ValueError(f'"{whole}" is not a date and time. Write it like {_EXAMPLE_TIME}.')
