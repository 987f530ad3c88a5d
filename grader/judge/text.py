"""When two lines of text count as the same."""

import math
import re

from grader.cases import Compare

SLIPS = ("case", "spaces", "punctuation")
# A dash is a sign unless it follows a word or a number, as in a date.
_NUMBER = re.compile(
    r"((?:(?<![\w)])-[$£€]?)?(?:[0-9]+(?:\.[0-9]+)?|(?<![\w.])\.[0-9]+)(?:e[-+]?[0-9]+)?)"
)
# These draw and compute, so they are never mere punctuation: * # _ + < > / | == !=
_MARK = r"""(?:[.,:;?'"`()\[\]{}%&$£€\-‐-‧¡¿«»]|!(?!=)|(?<![=!<>])=(?!=))"""
_PUNCTUATION = re.compile(rf" ?{_MARK}+(?= |$)|{_MARK}")


def is_close(actual: float, expected: float, tolerance: float | None = None) -> bool:
    """Floats may differ by rounding. Without a tolerance, a whole number has to be exact."""
    if actual == expected or (type(expected) is int and not tolerance):
        return actual == expected
    if max(abs(actual), abs(expected)) > 1e300:
        return False
    # A hair more than the tolerance, so that 0.31 is within 0.01 of 0.3.
    margin = (tolerance or 0) * (1 + 1e-9) + 1e-12
    return math.isclose(
        actual, expected, rel_tol=0 if type(expected) is int else 1e-9, abs_tol=margin
    )


def numbers_in(text: str) -> list[str]:
    return _NUMBER.findall(text)


def without_thousands(text: str) -> str:
    """2,400 may be one number or two."""
    return re.sub(r"(?<![\d,.])\d{1,3}(,\d{3})+(?!\d|,\d)", lambda n: n[0].replace(",", ""), text)


def _value(number: str) -> float:
    bare = re.sub("[$£€]", "", number)
    return int(bare) if len(bare) < 1000 and bare.lstrip("-").isdigit() else float(bare)


def same_number(actual: str, expected: str, compare: Compare) -> bool:
    """Unless only their values count, they have to be written alike too: 2.5 is not 2.50."""
    if actual == expected:
        return True
    ours, theirs = _value(actual), _value(expected)
    if compare.tolerance is None and not compare.only_numbers:
        is_unformatted = actual == repr(ours) and expected == repr(theirs)
        layouts = {re.sub(r"\d", "0", text.lstrip("-")) for text in (actual, expected)}
        if int in (type(ours), type(theirs)) or not (is_unformatted or len(layouts) == 1):
            return False
    return is_close(ours, theirs, compare.tolerance)


def _plain(words: str, ignored: tuple[str, ...]) -> str:
    if "punctuation" in ignored:
        words = _PUNCTUATION.sub("", words)
    if "spaces" in ignored:
        words = "".join(words.split())
    return words.casefold() if "case" in ignored else words


def same_line(actual: str, expected: str, compare: Compare) -> bool:
    """Nothing that is ignored reaches into a number, or into a line with no letter or digit."""
    if not any(map(str.isalnum, expected)):
        return actual == expected
    ours, theirs = _NUMBER.split(actual), _NUMBER.split(expected)
    return len(ours) == len(theirs) and all(
        same_number(a, b, compare)
        if n % 2
        else _plain(a, compare.ignored) == _plain(b, compare.ignored)
        for n, (a, b) in enumerate(zip(ours, theirs, strict=True))
    )


def same_text(actual: str, expected: str, compare: Compare) -> bool:
    """For text that is returned. It has to be exact, unless the problem ignores something."""
    if compare.only_numbers and (wanted := numbers_in(expected)):
        given = numbers_in(actual)
        return len(given) == len(wanted) and all(
            same_number(a, b, compare) for a, b in zip(given, wanted, strict=True)
        )
    if actual == expected or (compare.tolerance is None and set(SLIPS).isdisjoint(compare.ignored)):
        return actual == expected
    ours, theirs = actual.split("\n"), expected.split("\n")
    return len(ours) == len(theirs) and all(
        same_line(a, b, compare) for a, b in zip(ours, theirs, strict=True)
    )
