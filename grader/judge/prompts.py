"""Tells a program's prompts from its answer, however it shows them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from grader.cases import Case, Check, Compare, Line, Read
from grader.judge.lines import lines_match
from grader.judge.text import SLIPS, without_ignored
from grader.run.observations import Run

MOST_DUE = 50  # of the lines that one is held against
ReadPlace = tuple[str, bool]  # the program's lines, and whether it is their first read in the step
# The whole lines that a program prints just before a read, every time that it gets there.
StandingLines = Mapping[ReadPlace, Sequence[str]]


class _Turn(NamedTuple):
    """What comes on the screen up to one read."""

    place: ReadPlace
    whole_lines: list[str]
    open_line: str
    prompt: str

    @property
    def printed_lines(self) -> list[str]:
        return self.whole_lines + [self.open_line] * bool(self.open_line)


def _turns(output: str, reads: Sequence[Read]) -> tuple[list[_Turn], str]:
    """With what is printed after the last."""
    printed, start, reached, turns = output.encode("utf-8", "replace"), 0, set[str](), []
    for after, prompt, place in reads:
        *lines, open_line = printed[start:after].decode("utf-8", "replace").split("\n")
        turns.append(_Turn((place, place not in reached), lines, open_line, prompt))
        reached.add(place)
        start = max(start, after)
    return turns, printed[start:].decode("utf-8", "replace")


def on_the_screen(output: str, reads: Sequence[Read], has_prompts: bool = True) -> str:
    """Without what is typed, but for the Enter that ends a line."""
    turns, rest = _turns(output, reads)
    shown = []
    for turn in turns:
        last = turn.open_line + turn.prompt * has_prompts
        shown += [*turn.whole_lines, *[last.removesuffix("\n")] * bool(last)]
    return "\n".join([*shown, rest])


def _common_end(one: Sequence[str], other: Sequence[str]) -> Sequence[str]:
    pairs = zip(reversed(one), reversed(other), strict=False)
    return one[len(one) - len([*takewhile(lambda pair: pair[0] == pair[1], pairs)]) :]


def _standing_lines(screens: Iterable[tuple[str, Sequence[Read]]]) -> StandingLines:
    standing: dict[ReadPlace, Sequence[str]] = {}
    for output, reads in screens:
        for place, lines, *_ in _turns(output, reads)[0]:
            standing[place] = _common_end(lines, standing.get(place, lines))
    return standing


def _gist(line: str) -> str:
    return without_ignored(line, SLIPS)


class Habits:
    """What a program and the reference print round their reads, over all of the cases."""

    def __init__(self, runs: Iterable[Run] = (), cases: Sequence[Case] = ()) -> None:
        reading = (seen for run in runs for seen in run if seen.reads)
        self.standing = _standing_lines((seen.compared_output, seen.reads) for seen in reading)
        self._cases = cases

    @cached_property
    def varies(self) -> Mapping[str, bool]:
        """For each line of the reference's, whether it is an answer, and no fixed menu or title."""
        screens = [(c.printed, c.reads) for case in self._cases for c in case.checks if c.reads]
        printed = [set(map(_gist, output.split("\n"))) - {""} for output, _ in screens]
        standing = {_gist(line) for lines in _standing_lines(screens).values() for line in lines}
        fixed = standing.intersection(*printed)
        return {line: line not in fixed for lines in printed for line in lines}


def without_prompts(
    output: str, reads: Sequence[Read], habits: Habits, check: Check, compare: Compare
) -> str:
    """What could be a prompt stays if the reference prints it at the same read, or at its end.

    Elsewhere it does not, or a program could offer each possible answer as a prompt. And a line
    that is one of the reference's answers is no prompt, although a program prints it every time.
    """
    (turns, rest), (theirs, their_rest) = _turns(output, reads), _turns(check.printed, check.reads)
    loosely, kept = compare._replace(slips=SLIPS), list[str]()
    for number, (place, lines, open_line, prompt) in enumerate(turns):
        due = [line for turn in theirs[number : number + 1] for line in turn.printed_lines]
        due += their_rest.splitlines() if number == len(turns) - 1 else []
        answered = len(lines) - len(_common_end(lines, habits.standing.get(place, lines)))
        kept += lines[:answered]
        for line in lines[:answered]:
            _crosses_off(line, due, loosely)
        offered = [*lines[answered:], *(open_line + prompt).splitlines()]
        is_past_a_prompt = False
        for position, line in enumerate(offered, answered):
            # An answer may leave its line open, for a prompt to follow it there.
            ends = [
                n
                for n in range(1, len(open_line) + 1)
                if n == len(open_line) or line[n : n + 1] == " "
            ]
            starts = [line, *(line[:n] for n in ends[:-MOST_DUE:-1] if line)]
            if is_past_a_prompt:  # A menu may stand under a heading of the program's own.
                starts = [s for s in starts if not habits.varies.get(_gist(s), bool(s.strip()))]
            taken = next((start for start in starts if _crosses_off(start, due, loosely)), None)
            if taken is None and position < len(lines) and habits.varies.get(_gist(line)):
                taken = line
            is_past_a_prompt |= taken is None and bool(line.strip())
            kept += [] if taken is None else [taken]
    return "\n".join([*kept, rest])


def _crosses_off(line: str, due: list[str], compare: Compare) -> bool:
    for number, expected in enumerate(due[:MOST_DUE]):
        if lines_match(line.rstrip(), Line((expected.rstrip(),)), compare):
            del due[number]
            return True
    return False
