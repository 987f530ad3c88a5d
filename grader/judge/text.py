"""When two lines of text count as the same."""

import re

from grader.cases import Compare
from grader.judge.pairing import unpaired

SLIPS = ("case", "spaces", "punctuation")
# A dash is a sign unless it follows a word or a number, as in a date.
_NUMBER = re.compile(
    r"((?:(?<![\w)])-[$£€]?)?(?:[0-9]+(?:\.[0-9]+)?|(?<![\w.])\.[0-9]+)(?:e[-+]?[0-9]+)?)"
)
_CENTS = re.compile(r"[^.e]+\.\d\d")
# These draw and compute, so they are never mere punctuation: * # _ + < > / | == !=
_MARK = r"""(?:[.,:;?'"`()\[\]{}%&$£€\-‐-‧¡¿«»]|!(?!=)|(?<![=!<>])=(?!=))"""
_PUNCTUATION = re.compile(rf" ?{_MARK}+(?= |$)|{_MARK}")


def is_close(actual: float, expected: float, compare: Compare) -> bool:
    """Floats may differ by rounding. Without a tolerance, a whole number has to be exact."""
    if actual == expected or (actual != actual and expected != expected):  # The second is for nan.
        return True
    if (type(expected) is int and not compare.tolerance) or max(abs(actual), abs(expected)) > 1e300:
        return False
    gap, size = abs(actual - expected), abs(expected)
    # A hair more than the tolerance, so that 0.31 is within 0.01 of 0.3.
    if gap <= (compare.tolerance or 0) * (1 + 1e-9) + compare.zero:
        return True
    # Nine digits do not reach the cents of a large sum, and a cent is no rounding noise.
    are_cents = size < 1e14 and round(actual, 2) == actual and round(expected, 2) == expected
    noise = min(size * 1e-9, max(0.001, size * 1e-12))
    return type(expected) is not int and not are_cents and gap <= noise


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
    if not compare.tolerance and all(map(_CENTS.fullmatch, (actual, expected))):
        return _value(actual.replace(".", "")) == _value(expected.replace(".", ""))
    return is_close(ours, theirs, compare)


def without_ignored(words: str, ignored: tuple[str, ...]) -> str:
    if "punctuation" in ignored:
        words = _PUNCTUATION.sub("", words)
    if "spaces" in ignored:
        words = "".join(words.split())
    return words.casefold() if "case" in ignored else words


def same_line(actual: str, expected: str, compare: Compare) -> bool:
    """Nothing that is ignored reaches into a number."""
    ignored = compare.ignored + compare.slips * any(map(str.isalnum, expected))
    ours, theirs = _NUMBER.split(actual), _NUMBER.split(expected)
    return len(ours) == len(theirs) and all(
        same_number(a, b, compare)
        if n % 2
        else without_ignored(a, ignored) == without_ignored(b, ignored)
        for n, (a, b) in enumerate(zip(ours, theirs, strict=True))
    )


def same_text(actual: str, expected: str, compare: Compare) -> bool:
    """For text that is returned. It has to be exact, unless the problem ignores something."""
    if compare.only_numbers and (wanted := numbers_in(expected)):
        given = numbers_in(actual)
        return len(given) == len(wanted) and all(
            same_number(a, b, compare) for a, b in zip(given, wanted, strict=True)
        )
    if actual == expected or (compare.tolerance is None and not compare.ignored):
        return actual == expected
    ours, theirs = actual.split("\n"), expected.split("\n")
    if "spaces" in compare.ignored:
        ours, theirs = (
            [x for x in t if without_ignored(x, compare.ignored)] for t in (ours, theirs)
        )
    if "order" in compare.ignored:
        return not any(unpaired(theirs, ours, lambda a, b: same_line(a, b, compare)))
    return len(ours) == len(theirs) and all(
        same_line(a, b, compare) for a, b in zip(ours, theirs, strict=True)
    )
