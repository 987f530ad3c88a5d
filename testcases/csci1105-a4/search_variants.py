"""What a search would answer if it made the mistakes listed in mistakes/search.yaml.

`mistakes` maps each mistake's id to its form. Every answer that such a program might give is
yielded, since students break ties in different ways.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from display import Grid
from rules import DIR_D, DIR_L, DIR_R, DIR_U, Match, as_answer, lines_of, matches, span

Slips = Mapping[str, str]
# Mistakes in comparing the word with some cells, and then all that change what counts as a match.
LOOSE_COMPARING = frozenset(
    """skips-a-letter last-letter-decides first-letter-only any-letter-is-enough
    letters-in-any-order""".split()  # noqa: SIM905
)
LOOSE_MATCHING = LOOSE_COMPARING | frozenset(
    """wraps-negative-index accepts-cut-off-word runs-into-next-line letters-not-adjacent
    tries-first-start-only no-restart-after-partial-match""".split()  # noqa: SIM905
)


def row_search(mistakes: Slips, puzzle: Grid, word: str) -> Iterator[Any]:
    return _search(mistakes, puzzle, word, vertical=False)


def column_search(mistakes: Slips, puzzle: Grid, word: str) -> Iterator[Any]:
    return _search(mistakes, puzzle, word, vertical=True)


def _search(mistakes: Slips, puzzle: Grid, word: str, vertical: bool) -> Iterator[Any]:
    other_axis = mistakes.get("searches-the-other-way")
    lines = lines_of(puzzle, vertical != bool(other_axis))
    if mistakes.get("runs-into-next-line") in ("growing", "joined"):
        yield from _in_joined_text(mistakes["runs-into-next-line"], lines, word, vertical)
        return
    loose = not LOOSE_MATCHING.isdisjoint(mistakes)
    found = list(_loose_matches(mistakes, lines, word)) if loose else matches(lines, word)
    found = [match for match in found if _is_seen(mistakes, match, lines, word)]
    overrun = mistakes.get("reads-past-the-edge")
    if overrun and _may_overrun(overrun, lines, word):
        yield IndexError
        if overrun == "always" and not found and len(word) > 1:
            return
    if not found:
        yield None
    for match in _chosen(mistakes, found, word):
        yield from _reports(mistakes, match, lines, word, vertical)


def _in_joined_text(form: str, lines: list[str], word: str, vertical: bool) -> Iterator[Any]:
    """A program that adds each line to one text, and searches as it goes or at the end."""
    size = len(lines)
    for count in range(1, size + 1) if form == "growing" else [size]:
        found = matches(["".join(lines[:count])], word)
        for _, first, forward in found:
            yield as_answer(Match(first // size, first % size, forward), vertical)
            for place in (first, first % size, first - (count - 1) * size):
                yield as_answer(Match(count - 1, place, forward), vertical)
        if found:
            return
    yield None


def _applies(form: str | None, forward: bool) -> bool:
    return form is not None and not form.startswith("backward" if forward else "forward")


def _may_overrun(form: str, lines: list[str], word: str) -> bool:
    if form in ("always", "anywhere"):
        return True
    starts = [
        (line[::way], text) for line in lines for way in (1, -1) for text in (word, word[::-1])
    ]
    if form == "after-first-letter":
        return len(word) > 1 and any(text[0] in line[1 - len(word) :] for line, text in starts)
    return any(line.endswith(text[:n]) for line, text in starts for n in range(1, len(word)))


def _loose_matches(mistakes: Slips, lines: list[str], word: str) -> Iterator[Match]:
    size = len(lines)
    for number, line in enumerate(lines):
        for forward in (True, False):
            text = line if forward else line[::-1]
            beyond = ""
            if _applies(mistakes.get("wraps-negative-index"), forward):
                form = mistakes["wraps-negative-index"]
                too_long = form.endswith("measured") and len(word) > size
                beyond = "" if too_long else text * (len(word) if form == "both" else 1)
            elif "runs-into-next-line" in mistakes:
                beyond = "".join(lines[number + 1 :]) if forward else "".join(lines[:number])[::-1]
            elif _applies(mistakes.get("accepts-cut-off-word"), forward):
                beyond = "?" * len(word)
            for start in _starts(mistakes, text, beyond, word, forward):
                yield Match(number, start if forward else size - 1 - start, forward)
            if mistakes.get("accepts-cut-off-word") == "reversed-word" and not forward:
                for start in _starts(mistakes, line, beyond, word[::-1], forward):
                    yield Match(number, start + len(word) - 1, forward)


def _starts(mistakes: Slips, text: str, beyond: str, word: str, forward: bool) -> Iterator[int]:
    """Where the program takes the word to begin, in a line that is read in its own direction."""
    if "letters-not-adjacent" in mistakes or "no-restart-after-partial-match" in mistakes:
        yield from _counted_starts(mistakes, text, word)
        return
    if mistakes.get("letters-in-any-order") == "line":
        yield from range(len(text)) if set(word) <= set(text) else ()
        return
    starts: range | list[int] = range(len(text))
    if form := mistakes.get("tries-first-start-only"):
        from_the_left = form == "from-the-left" and not forward
        starts = [max(0, text.rfind(word[0]) if from_the_left else text.find(word[0]))]
    text += beyond
    if "?" not in beyond and LOOSE_COMPARING.isdisjoint(mistakes):
        yield from (start for start in starts if text.startswith(word, start))
        return
    for start in starts:
        window = text[start : start + len(word)]
        if len(window) == len(word) and _agrees(mistakes, window, word, forward):
            yield start


def _agrees(mistakes: Slips, window: str, word: str, forward: bool) -> bool:
    equal = [cell in (letter, "?") for cell, letter in zip(window, word, strict=True)]
    skipped = mistakes.get("skips-a-letter")
    if _applies(skipped, forward):
        if skipped == "first" or (skipped == "far" and not forward):
            return all(equal[1:])
        return all(equal[:-1]) and (equal[0] or skipped in ("last", "far"))
    if form := mistakes.get("last-letter-decides"):
        if form == "far":
            return equal[-1 if forward else 0]
        return equal[-1] and (equal[0] or form == "alone")
    if form := mistakes.get("first-letter-only"):
        return all(equal[: 2 if form == "two" else 1])
    if "any-letter-is-enough" in mistakes:
        return any(equal)
    return sorted(window) == sorted(word) if "letters-in-any-order" in mistakes else all(equal)


def _counted_starts(mistakes: Slips, text: str, word: str) -> Iterator[int]:
    """A program that walks the line once, counting the letters that it has matched so far."""
    restart = mistakes.get("no-restart-after-partial-match")
    matched = 0
    for place, cell in enumerate(text):
        if cell == word[matched]:
            matched += 1
        elif restart:
            matched = int(restart == "looks-again" and cell == word[0])
        if matched == len(word):
            yield from [place - len(word) + 1] if restart else range(len(text))
            return


def _is_seen(mistakes: Slips, match: Match, lines: list[str], word: str) -> bool:
    low, high = span(match, word)
    last = len(lines) - 1
    ahead, behind = (high == last, low == 0) if match.forward else (low == 0, high == last)
    for slip, form in mistakes.items():
        if slip == "misses-far-edge":
            missed = ahead if form == "ahead" else high == last
        elif slip == "misses-near-edge":
            missed = behind if form == "behind" else low == 0
            if form.endswith("first-found"):  # find() gave 0, which hides the later places too
                missed = lines[match.line].startswith(word if match.forward else word[::-1])
        elif slip == "one-start-per-line":
            missed = not behind if form == "behind" else low != 0
        elif slip == "gives-up-after-first-start":
            first_line = next((n for n, line in enumerate(lines) if word[0] in line), 0)
            missed = (match.line, match.first) != (first_line, lines[first_line].find(word[0]))
        else:
            missed = slip in MISSES and MISSES[slip](match, last, len(word))
        if missed and _applies(form, match.forward):
            return False
    return True


MISSES: dict[str, Callable[[Match, int, int], bool]] = {
    "forward-only": lambda match, last, length: not match.forward,
    "backward-only": lambda match, last, length: match.forward,
    "skips-last-line": lambda match, last, length: match.line == last,
    "skips-first-line": lambda match, last, length: match.line == 0,
    "first-line-only": lambda match, last, length: match.line > 0,
    "last-line-only": lambda match, last, length: match.line < last,
    "too-few-lines": lambda match, last, length: match.line > last + 1 - length,
    "misses-full-length-word": lambda match, last, length: length > last,
    "whole-line-only": lambda match, last, length: length <= last,
}


def _chosen(mistakes: Slips, found: list[Match], word: str) -> list[Match]:
    latest = mistakes.get("last-match-wins", "")
    preferred = mistakes.get("one-direction-first") or latest.partition("-")[0]
    if preferred in ("forward", "backward"):
        found = [match for match in found if match.forward == (preferred == "forward")] or found
    if not found:
        return []
    places: list[Callable[[Match], int]] = [lambda m: m.first, lambda m: span(m, word)[0]]
    if latest.endswith("across"):
        return [
            max(found, key=lambda m: (way * place(m), m.line, m.forward == tie))
            for place in places
            for way in (1, -1)
            for tie in (True, False)
        ]
    if "scans-across-the-lines" in mistakes:
        places.append(lambda m: m.first if m.forward else -m.first)
        return [
            min(found, key=lambda m: (place(m), m.line, m.forward == tie))
            for place in places
            for tie in (True, False)
        ]
    line = (max if latest else min)(match.line for match in found)
    return [match for match in found if match.line == line]


def _reports(
    mistakes: Slips, match: Match, lines: list[str], word: str, vertical: bool
) -> Iterator[dict[str, int]]:
    line, first, forward = match
    low, high = span(match, word)
    if "backward-start-at-wrong-end" in mistakes and not forward:
        first = low
    if "reports-last-letter" in mistakes and _applies(mistakes["reports-last-letter"], forward):
        first = high if forward else low
    if "position-in-reversed-line" in mistakes and not forward:
        first = len(lines) - 1 - (low if mistakes["position-in-reversed-line"] == "end" else first)
    if _applies(mistakes.get("position-of-wrong-letter"), forward):
        from_the_right = not forward and mistakes["position-of-wrong-letter"].endswith("rightmost")
        first = lines[line].rfind(word[0]) if from_the_right else lines[line].find(word[0])
    if _applies(mistakes.get("position-off-by-one"), forward):
        first += 1 if mistakes["position-off-by-one"].endswith("over") else -1
    if "counts-from-one" in mistakes:
        line, first = line + 1, first + 1
    transposed = vertical != (mistakes.get("searches-the-other-way") == "copied")
    answer = as_answer(Match(line, first, forward), transposed)
    if _applies(mistakes.get("row-column-swapped"), forward):
        answer["row"], answer["column"] = answer["column"], answer["row"]
    onward, back = (DIR_D, DIR_U) if vertical else (DIR_R, DIR_L)
    directions = [onward if forward != ("directions-swapped" in mistakes) else back]
    if _applies(mistakes.get("wrong-direction-constant"), forward):
        directions = [direction for direction in range(-1, 9) if direction not in directions]
    if "searches-the-other-way" in mistakes:
        directions.append(answer["direction"])
    for direction in directions:
        yield answer | {"direction": direction}
