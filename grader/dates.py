"""Reads a date and time as a person types it, or as an LMS writes it into a name."""

import re
import unicodedata
from datetime import datetime, timedelta, timezone, tzinfo

EXAMPLE_TIME = "2026-01-31 23:59 America/Toronto"
# How each month begins in English, French, Spanish, Portuguese, Dutch and German.
_MONTHS = (
    ("jan", "ene"),
    ("feb", "fev"),
    ("mar", "mrt", "maa"),
    ("apr", "avr", "abr"),
    ("may", "mai", "mei"),
    ("jun", "juin"),
    ("jul", "juil"),
    ("aug", "aou", "ago"),
    ("sep", "set"),
    ("oct", "okt", "out"),
    ("nov",),
    ("dec", "dic", "dez"),
)
_FILLERS = re.compile(
    r"(?<=\d)(st|nd|rd|th|er|t)\b|\b(at|of|de|a|as|las?|alle|um|uhr|om|klo?)\b"
    r"|\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b|"
    + unicodedata.normalize("NFKD", "년|월|일|年|月|日")
)
# In Korean, Japanese, Chinese, Arabic and Greek. Most of these stand before the time.
_HALVES_OF_THE_DAY = {
    "am": re.compile(unicodedata.normalize("NFKD", r"오전|午前|上午|凌晨|\bص\b|π\.? ?μ\b\.?")),
    "pm": re.compile(unicodedata.normalize("NFKD", r"오후|午後|下午|晚上|\bم\b|μ\.? ?μ\b\.?")),
}
_ZONE_NAME = re.compile(r"\s([A-Za-z_]+(?:/[A-Za-z][A-Za-z0-9_+-]*)+)$")
_OFFSET = re.compile(
    r"(?:utc|gmt)?\s*(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>[0-5]\d))?$|(?:utc|gmt|z)$"
)
_CLOCK = re.compile(
    r"(?<!\d)(\d\d?)(?::(\d\d)(?::(\d\d)(?:\.\d+)?)?|(?=\s*[ap]\.?m))\s*([ap]\.? ?m\b\.?)?"
)
# A file's name cannot hold a colon, so there 13:05 is spelt 1305, 13_05, 13.05 or 13 h 05.
_CLOCK_IN_A_NAME = re.compile(
    r"(?<=[ ,t])(\d\d?) ?[:_.h]? ?(\d\d)(?:[:_.](\d\d))? ?([ap]\.? ?m\.?)?$"
)


def read_deadline(text: str) -> datetime:
    """The last moment that is on time: 23:59 runs to 23:59:59, and a bare date to its end.

    Raises ValueError, worded for the user.
    """
    rest, zone = _take_zone(text)
    clock = _CLOCK.search(rest)
    return _moment(text, rest, clock, zone, second=59)


def time_or_none(text: str) -> datetime | None:
    """For a time that an LMS wrote. None if it is not understood, or could be two dates."""
    try:
        rest, zone = _take_zone(text)
        clock = _CLOCK.search(rest) if ":" in rest else _CLOCK_IN_A_NAME.search(rest)
        if not clock or _may_be_afternoon(rest, clock):
            return None
        return _moment(text, rest, clock, zone, second=0, is_typed=False)
    except ValueError:
        return None


def _may_be_afternoon(text: str, clock: re.Match[str]) -> bool:
    """Whether a word that is not known stands by the time, and so could be some language's PM."""
    before, after = (_FILLERS.sub(" ", s) for s in (text[: clock.start()], text[clock.end() :]))
    beside = re.findall(r"\w+", before)[-1:] + re.findall(r"\w+", after)[:1]
    is_unknown = (not (w[-1].isdigit() or any(map(w.startswith, _MONTHS))) for w in beside)
    return not clock[4] and 1 <= int(clock[1]) <= 12 and any(is_unknown)


def ends_with_a_time(text: str) -> bool:
    return _CLOCK_IN_A_NAME.search(_plain(text)) is not None


def _plain(text: str) -> str:
    """In lower case, without accents, and with any AM or PM of another script at the end."""
    letters = unicodedata.normalize("NFKD", text.lower())
    plain = "".join(each for each in letters if not unicodedata.combining(each)).strip()
    for half, words in _HALVES_OF_THE_DAY.items():
        if words.search(plain):
            return f"{words.sub(' ', plain).strip()} {half}"
    return plain


def _moment(
    whole: str,
    text: str,
    clock: re.Match[str] | None,
    zone: tzinfo | None,
    second: int,
    is_typed: bool = True,
) -> datetime:
    hour, minute = 23, 59
    if clock:
        hour, minute, second = int(clock[1]), int(clock[2] or 0), int(clock[3] or second)
        if clock[4] and hour <= 12:
            hour = hour % 12 + (12 if clock[4].startswith("p") else 0)
        text = f"{text[: clock.start()]} {text[clock.end() :]}"
    year, month, day = _date(text, whole, is_typed)
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=zone)
    except ValueError as error:
        raise ValueError(f'"{whole}" is not a real time: {error}.') from error


def _take_zone(text: str) -> tuple[str, tzinfo | None]:
    if named := _ZONE_NAME.search(text):
        from zoneinfo import ZoneInfo, available_timezones

        for name in available_timezones():
            if name.lower() == named[1].lower():
                return _plain(text[: named.start()]), ZoneInfo(name)
        raise ValueError(
            f'"{named[1]}" is not a known time zone. '
            "Use a name like America/Toronto, or an offset like UTC-05:00."
        )
    text = _plain(text)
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


def _date(text: str, whole: str, is_typed: bool) -> tuple[int, int, int]:
    """An unknown word is skipped only if an LMS wrote it. A typed one may be a time zone."""
    text = _FILLERS.sub(" ", text)
    numbers, words = re.findall(r"\d+", text), re.findall(r"[^\W\d_]+", text)
    months = [n for word in words for n, starts in enumerate(_MONTHS, 1) if word.startswith(starts)]
    years = [number for number in numbers if re.fullmatch(r"(19|20|21)\d\d", number)]
    others = [int(number) for number in numbers if len(number) <= 2]
    is_all_read = len(numbers) == len(others) + 1 and (len(months) == len(words) or not is_typed)
    if is_all_read and len(years) == 1:
        year = int(years[0])
        if months and len(others) == 1:
            return year, months[-1], others[0]  # A weekday such as "mardi" comes before the month.
        if not months and len(others) == 2:
            if numbers[0] == years[0]:
                return year, others[0], others[1]
            if max(others) > 12 or others[0] == others[1]:
                return year, min(others), max(others)
            raise ValueError(
                f'"{whole}" could have the day or the month first. Write it like {EXAMPLE_TIME}; '
                "with the zone in the cell, a spreadsheet leaves it alone."
            )
    raise ValueError(f'"{whole}" is not a date and time. Write it like {EXAMPLE_TIME}.')
