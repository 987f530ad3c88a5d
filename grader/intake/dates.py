"""The times that Brightspace writes into names, whose spelling varies by institution."""

import re
import unicodedata
from datetime import datetime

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
_TIME = re.compile(r"[ ,t](\d{1,2}) ?[:_.h]? ?(\d\d)(?:[:_.](\d\d))? ?(?:([ap])\.? ?m\.?)?$")


def parse_time(written: str) -> datetime | None:
    """None if it is not understood, or could be two dates, as 01-02-2026 could."""
    text = _plain(written)
    time = _TIME.search(text)
    date = _date(text[: time.start()]) if time else None
    if not time or not date:
        return None
    hour = int(time[1])
    if time[4] and hour <= 12:
        hour = hour % 12 + (12 if time[4] == "p" else 0)
    try:
        return datetime(*date, hour, int(time[2]), int(time[3] or 0))
    except ValueError:
        return None


def ends_with_a_time(written: str) -> bool:
    return _TIME.search(_plain(written)) is not None


def _plain(written: str) -> str:
    return unicodedata.normalize("NFKD", written.lower()).encode("ascii", "ignore").decode().strip()


def _date(text: str) -> tuple[int, int, int] | None:
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    years = [number for number in numbers if 1990 <= number <= 2200]
    rest = [number for number in numbers if number not in years]
    months = [
        number
        for word in re.findall(r"[a-z]+", text)
        for number, starts in enumerate(_MONTHS, 1)
        if word.startswith(starts)
    ]
    if len(years) != 1 or any(number > 31 for number in rest):
        return None
    if months and len(rest) == 1:
        return years[0], months[-1], rest[0]  # The last, since a weekday such as mardi comes first.
    if months or len(rest) != 2:
        return None
    if numbers[0] == years[0]:
        return years[0], rest[0], rest[1]
    if max(rest) > 12 or rest[0] == rest[1]:
        return years[0], min(rest), max(rest)
    return None
