"""Why two programs were put side by side, a sentence for each reason."""

from collections.abc import Iterator, Sequence

from grader.report.plain import one_line, source_lines
from grader.report.wording import counted
from grader.similarity.comparing import Comparison
from grader.similarity.matching import Side
from grader.similarity.records import Pair, Support, Work

MOST_QUOTED = 3
MUCH_ALIKE = 0.85


def verdict(pair: Pair, side: Side) -> str:
    if pair.flagged:
        return "Worth a look"
    if pair.has_odd_answer:
        return "The same odd mistake" if pair.has_odd_code else "The same odd wrong answer"
    if pair.likeness < MUCH_ALIKE:
        return "Only partly alike"
    if pair.has_odd_code:
        return "Alike, with the same odd part"
    is_usual = pair.is_short or 2 * len(side.rare) < len(side.parts)
    return "Too common to tell" if is_usual else "Too little to tell"


def reasons(comparison: Comparison, pair: Pair, a: Side, b: Side) -> Iterator[str]:
    if pair.a.text == pair.b.text:
        yield "The two files are the same, character for character."
    yield (
        f"Apart from names, layout and order, the code is the same or nearly so in {len(a.parts)} "
        f"of the first program's {counted(len(a.own), 'line')} and {len(b.parts)} of the second's "
        f"{len(b.own)}. The starter and unused code are not counted."
    )
    yield _rarity(pair, a, comparison.rarity(pair.problem, pair.b).others)
    for support in pair.support:
        yield _supporting(support, pair, a, b)
    if pair.b.author.origin and pair.a.author.people[0].name == pair.b.author.people[0].name:
        yield "The two authors have the same name, so this may be one person's own earlier work."


def _rarity(pair: Pair, side: Side, others: int) -> str:
    if pair.is_short and not (pair.flagged or pair.has_odd_code):
        return "What matches is short enough for two people to have written it on their own."
    if not others:
        return "No one else answered this problem, so it is not known how usual this code is."
    among = f"the {counted(others, 'other answer')} in this class"
    if not side.rare:
        return f"None of the matching lines is rare among {among}."
    return (
        f"{counted(len(side.rare), 'matching line')} of the first program "
        f"{'is' if len(side.rare) == 1 else 'are'} rare among {among}."
    )


def _supporting(support: Support, pair: Pair, a: Side, b: Side) -> str:
    items = support.items
    match support.kind:
        case "comments":
            lines = source_lines(pair.a.text)
            longest = lines[a.comments[items[0]] - 1]
            quote = one_line((longest.partition("#")[2] or longest).strip(" \t#\"'"), 120)
            if items[1:]:
                return f"{len(items)} uncommon lines of comment are in both, such as “{quote}”."
            return f"Both have the uncommon comment “{quote}”."
        case "misspellings":
            typos = [f"“{word}” (perhaps for “{usual}”)" for word, usual in items]
            return f"Both have the uncommon spelling {_some(typos)}."
        case "names":
            return f"Both use the uncommon names {_some([one_line(n, 40) for n in items], 6)}."
        case "typing":
            return f"{items[0]} uncommon lines of code are typed alike, letter for letter."
        case "unused":
            shape = min(items, key=a.unused.__getitem__)
            return (
                f"Both hold the same unused code, at {_line(pair.a, a.unused[shape])} "
                f"of the first and {_line(pair.b, b.unused[shape])} of the second."
            )
        case "answers":
            checks, others = items[0]
            who = f"only {counted(others, 'other student')}" if others else "no other student"
            return (
                f"Both give the same wrong answer on {counted(checks, 'check')}, "
                f"including one that {who} {'give' if others > 1 else 'gives'}."
            )
    return f"Their answers to {_some(items)} share other uncommon code as well."


def _some(items: Sequence[str], most: int = MOST_QUOTED) -> str:
    shown = [*items[:most], f"{len(items) - most} more"] if items[most:] else items
    return " and ".join(filter(None, (", ".join(shown[:-1]), shown[-1])))


def _line(work: Work, number: int) -> str:
    if number > len(work.cells):
        return f"line {number}"
    return "cell {}, line {}".format(*work.cells[number - 1])
