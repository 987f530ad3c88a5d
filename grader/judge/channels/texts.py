"""What the screen and files have in common: both are compared and shown line by line."""

import re
from collections.abc import Collection, Sequence
from itertools import zip_longest

from grader.cases import Case, Compare, Line, output_lines
from grader.judge.channels.base import StepRun
from grader.judge.lines import LineDifference, first_difference
from grader.judge.text import SLIPS, numbers_in, same_line
from grader.run.inside.folder import as_text
from grader.values import from_the_difference, shortened, shown, unpack

MOST_ALIGNED = 100  # lines
MOST_OUTPUT = 3000


def text_difference(
    step: StepRun, lines: Sequence[Line], text: str, exact: Collection[str] = ()
) -> LineDifference | None:
    """`exact` names what is never a mere slip in this text: "case", "spaces" or "punctuation"."""
    compare = step.problem.compare
    difference = first_difference(lines, text, compare)
    if not difference:
        return None
    given = _inputs_of(step.case)
    words = re.findall(r"[^\W\d_]+", " ".join(line.accepted[0] for line in lines).casefold())
    # Where the answer has no words of its own, what becomes of capitals is the task itself.
    is_all_input = all(word in "\n".join(given).casefold() for word in words)
    slips = [each for each in SLIPS if each not in exact and not (each == "case" and is_all_input)]
    if real := first_difference(lines, text, compare._replace(slips=tuple(slips))):
        return real
    only_echoes = any(output_lines(each) == output_lines(text) for each in given)
    return difference._replace(is_slip=not only_echoes)


def _inputs_of(case: Case) -> list[str]:
    stdin, argv, files, _ = case.setting
    arguments = unpack(case.steps[0].packed) if case.steps[0].packed else []
    texts = (each for each in arguments if isinstance(each, str))
    return [stdin, " ".join(argv), *(as_text(content) for _, content in files), *texts]


def in_words(difference: LineDifference, which: str, whole: str) -> str:
    """`which` names the line, and `whole` the text that it is in."""
    _, expected, actual, within, is_slip = difference
    wanted = expected.accepted[0] if expected else None
    if within == "numbers":
        found = f"are {shortened(actual, 120)}" if actual else "are missing"
        return f"The numbers in {whole} {found}. They should be {shortened(wanted or 'none', 120)}."
    if within == "order" and not (is_slip and wanted and actual):
        if wanted is not None:
            return f"The line {shown(wanted, 120)} is missing from {whole}."
        return f"The line {shown(actual, 120)} is one too many in {whole}."
    if actual is None:
        return f"{which} is missing. It should be {shown(wanted, 120)}."
    if wanted is None:
        return f"{which} is {shown(actual, 120)}, but {whole} should have ended."
    ours, theirs = from_the_difference(actual, wanted, 110)
    sentence = f"{which} is {shown(ours, 120)}, but it should be {shown(theirs, 120)}."
    return (
        f"{sentence} {_first_character(actual, wanted)}"
        if is_slip and actual and wanted and numbers_in(actual) == numbers_in(wanted)
        else sentence
    )


def _first_character(actual: str, wanted: str) -> str:
    column, pair = next(
        (n, p) for n, p in enumerate(zip_longest(actual, wanted), 1) if p[0] != p[1]
    )
    ours, theirs = ({" ": "a space", "\t": "a tab", None: "missing"}.get(c, repr(c)) for c in pair)
    if pair[1] is None:
        return f"Character {column}, {ours}, should not be there."
    return f"Character {column} is {ours}, and should be {theirs}."


def round_the_difference(
    compare: Compare, difference: LineDifference | None, expected: str, actual: str
) -> tuple[str, str]:
    """Both texts, in which only what counts differs. Long ones start a little above that."""
    wanted, given = output_lines(expected), actual.rstrip().split("\n")
    if difference and (compare.ignored or compare.tolerance) and not compare.only_numbers:
        lines = list(dict.fromkeys(output_lines(actual)[:MOST_ALIGNED]))
        wanted[:MOST_ALIGNED] = [
            next((x for x in lines if same_line(x, w, compare)), w) for w in wanted[:MOST_ALIGNED]
        ]
        if "order" in compare.ignored:
            wanted.sort(key=lambda line: lines.index(line) if line in lines else len(lines))
    start = max(0, difference.line_index - 2) if difference else 0
    if start and len("\n".join(given[: start + 3])) > MOST_OUTPUT:
        wanted, given = ([f"... {start:,} lines", *each[start:]] for each in (wanted, given))
    return shortened("\n".join(wanted), MOST_OUTPUT), shortened("\n".join(given), MOST_OUTPUT)
