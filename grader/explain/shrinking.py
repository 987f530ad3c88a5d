"""Makes a failing input smaller, until nothing one step smaller fails in the same way."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, product
from typing import Any, TypeVar

from grader.cases import Case, Check
from grader.inquiry import Inquiry
from grader.judge.verdicts import Verdict
from grader.suite.guide import Guide
from grader.suite.kind import Kind
from grader.suite.records import GridShape
from grader.values import pack, unpack

MOST_ROUNDS = 40
MOST_CANDIDATES = 400
FIRST_TRY = 40
Args = list[Any]
T = TypeVar("T")


def _leaves(value: Any) -> list[Any]:
    if isinstance(value, list | tuple):
        return [leaf for item in value for leaf in _leaves(item)]
    return list(value) if isinstance(value, str) else [value]


def size_of(args: Args) -> int:
    return len(_leaves(args))


def _renamed(value: Any, names: dict[int, str]) -> Any:
    if isinstance(value, list):
        return [_renamed(item, names) for item in value]
    return value.translate(names) if isinstance(value, str) else value


def _without(items: Any, index: int) -> Any:
    return items[:index] + items[index + 1 :]


def _smaller_grids(grid: list[list[Any]], square: bool) -> Iterator[list[list[Any]]]:
    height, width = len(grid), len(grid[0])
    if square:
        every = product(range(height), range(width))
        corners = product((0, height - 1), (0, width - 1))
        cuts: list[Any] = list(every if height <= 6 else chain(corners, enumerate(range(width))))
    else:
        cuts = [(row, width) for row in range(height)] + [(height, c) for c in range(width)]
        cuts += product((0, height - 1), (0, width - 1))
    for row, column in cuts:
        smaller = [_without(line, column) for line in _without(grid, row)]
        if smaller and smaller[0]:
            yield smaller


def _smaller_values(value: Any) -> Iterator[Any]:
    if type(value) is int and value:
        yield from dict.fromkeys((value - (1 if value > 0 else -1), int(value / 2), 0))
    elif type(value) is float and value != int(value):
        yield float(int(value))
    elif isinstance(value, str | list | tuple):
        yield from (_without(value, index) for index in range(len(value)))
        if len(value) > 2:
            yield from (value[2:], value[:-2], value[1:-1])
        for index, item in enumerate(() if isinstance(value, str) else value):
            changed = ([*value[:index], x, *value[index + 1 :]] for x in _smaller_values(item))
            yield from changed if isinstance(value, list) else map(tuple, changed)


class Shrinker:
    def __init__(self, calls: Sequence[Check], grid: GridShape | None) -> None:
        """The letters that the smallest generated inputs use most count as the simplest."""
        self.grid = grid
        leaves = Counter(x for call in calls[:60] for x in _leaves(call.args) if type(x) is str)
        self.letters = sorted(leaves, key=lambda letter: (letter.isalnum(), letter))[:3]

    def cost(self, args: Args) -> tuple[int, int, float, int]:
        leaves = _leaves(args)
        letters = [leaf for leaf in leaves if type(leaf) is str]
        numbers = sum(abs(leaf) for leaf in leaves if type(leaf) in (int, float))
        return (
            len(pack(args)),
            len(set(filter(str.isalnum, letters))),
            numbers,
            sum(map(ord, letters)),
        )

    def smaller(self, args: Args) -> Iterator[Args]:
        position = self.grid.argument if self.grid else -1
        choices = [
            list(
                _smaller_grids(arg, self.grid.square)
                if self.grid and n == position
                else _smaller_values(arg)
            )
            for n, arg in enumerate(args)
        ]
        for n, options in enumerate(choices):
            yield from ([*args[:n], option, *args[n + 1 :]] for option in options)
        yield from self._simpler_letters(args, position)
        if position >= 0:
            grid = args[position]
            choices[position].append(grid[1:] + grid[:1])  # lets a row's index come down
        # A grid often cannot lose a column unless the word loses a letter with it.
        together = product(*([arg, *options] for arg, options in zip(args, choices, strict=True)))
        yield from map(list, together)

    def _simpler_letters(self, args: Args, position: int) -> Iterator[Args]:
        used = list(dict.fromkeys(leaf for leaf in _leaves(args[::-1]) if type(leaf) is str))
        alphabetic = [letter for letter in used if letter.isalpha()]
        first = next((letter for letter in self.letters if letter.isalpha()), None)
        if first and len(alphabetic) <= 26:
            in_order = {ord(old): chr(ord(first) + n) for n, old in enumerate(alphabetic)}
            yield _renamed(args, in_order)
        for old, new in product(used[:12], dict.fromkeys([*self.letters, *used[:3]])):
            yield _renamed(args, {ord(old): new})
        if position >= 0:
            kept = set(_leaves(_without(args, position)))
            for new in dict.fromkeys([*self.letters, *used[-1:]]):
                yield _renamed(args, {ord(old): new for old in used if old not in kept})
            grid = args[position]
            for row, column in product(range(len(grid)), range(len(grid[0]))):
                for new in self.letters[:2]:
                    changed = [list(line) for line in grid]
                    changed[row][column] = new
                    yield [*args[:position], changed, *args[position + 1 :]]


def _with_parts_dropped(parts: Sequence[T]) -> Iterator[Sequence[T]]:
    """Less a half, less a quarter, and so on down to less one."""
    size = len(parts) // 2
    while size:
        yield from (
            (*parts[:start], *parts[start + size :]) for start in range(0, len(parts), size)
        )
        size //= 2


def with_fewer_lines(
    case: Case, choices: Callable[[Sequence[bytes]], Iterable[Sequence[bytes]]]
) -> Iterator[Case]:
    """In one of its files. A table keeps its heading."""
    for name, content in case.setting.files:
        lines = content.splitlines(keepends=True)
        heading = lines[:1] if name.lower().endswith((".csv", ".tsv")) else []
        for rest in choices(lines[len(heading) :]):
            files = dict(case.setting.files) | {name: b"".join((*heading, *rest))}
            yield case._replace(setting=case.setting._replace(files=tuple(files.items())))


def _shorter_cases(verdict: Verdict) -> Iterator[Case]:
    """With fewer steps, or fewer lines in a file."""
    case = verdict.case
    if verdict.run:
        *before, last = case.steps[: verdict.step + 1]
        for steps in (before, (), *_with_parts_dropped(before)):
            yield case._replace(steps=(*steps, last))
    yield from with_fewer_lines(case, _with_parts_dropped)


def values_of(case: Case) -> bytes:
    return case.steps[0].packed if case.action == "call" else case.drawn


def cases_for(kind: Kind, guide: Guide, like: Case, inputs: Iterable[Args]) -> list[Case]:
    """The case with other values, where the assignment allows them."""
    render, cases = guide.hook("stdin"), []
    for values in filter(guide.allows, inputs):
        case = kind.drawn_case(values, "", render)
        if not case.runs_script:
            case = case._replace(
                setting=like.setting._replace(seed=case.setting.seed), start="reloaded"
            )
        cases.append(case)
    return cases


def _candidates(inquiry: Inquiry, shrinker: Shrinker, verdict: Verdict) -> list[Case]:
    """The smallest first."""
    case = verdict.case
    shorter = (each for each in _shorter_cases(verdict) if each.size < case.size)
    cases = sorted(islice(shorter, MOST_CANDIDATES), key=lambda each: each.size)
    if packed := values_of(case):
        args = unpack(packed)
        inputs = {pack(a): a for a in islice(shrinker.smaller(args), MOST_CANDIDATES)}
        ranked, limit = (
            sorted((shrinker.cost(a), p) for p, a in inputs.items()),
            shrinker.cost(args),
        )
        cases += cases_for(
            inquiry.kind, inquiry.guide, case, (inputs[p] for cost, p in ranked if cost < limit)
        )
    return cases


def _asks_the_same(first: Verdict, other: Verdict) -> bool:
    """A smaller case must not turn into one about something else, such as an empty stack."""
    steps = (each.case.steps[each.step].text for each in (first, other))
    is_same_end = (first.check.raises, first.check.exits) == (other.check.raises, other.check.exits)
    return len(set(steps)) == 1 and is_same_end if first.run or other.check.raises else True


def _tiny_ones(inquiry: Inquiry, shrinker: Shrinker, start: Verdict) -> Iterator[Verdict]:
    """A kit cannot solve an input, so it has some small ones ready."""
    case = inquiry.case_of(start)
    shown = case._replace(steps=case.steps[: start.step + 1])

    def is_smaller(other: Case) -> bool:
        if values_of(case) and values_of(other) and not other.setting.files:
            costs = [shrinker.cost(unpack(values_of(each))) for each in (other, case)]
            return costs[0] < costs[1]
        is_alike = other.steps[-1] == shown.steps[-1] and (
            other.setting.stdin,
            other.setting.argv,
        ) == (shown.setting.stdin, shown.setting.argv)
        return is_alike and other.size < shown.size

    smaller = [
        each for each in inquiry.guide.tiny if each.action == case.action and is_smaller(each)
    ]
    for batch in (smaller[:FIRST_TRY], smaller[FIRST_TRY:]):
        yield from (each for each in inquiry.ask(batch) if _asks_the_same(start, each))


def shrink(inquiry: Inquiry, start: Verdict, fails_alike: Callable[[Verdict], bool]) -> Verdict:
    if start.is_summary:
        return start
    shrinker = Shrinker(inquiry.generated_calls, inquiry.problem.grid)
    if not inquiry.guide.can_solve:
        return next(filter(fails_alike, _tiny_ones(inquiry, shrinker, start)), start)
    best, latest = start, start._replace(case=inquiry.case_of(start))
    tried = set()
    for _ in range(MOST_ROUNDS):
        ordered = [c for c in _candidates(inquiry, shrinker, latest) if c.question not in tried]
        found = None
        for batch in (ordered[:FIRST_TRY], ordered[FIRST_TRY:]):
            for verdict in inquiry.ask(inquiry.guide.solve(inquiry.session.runner, batch)):
                if fails_alike(verdict) and _asks_the_same(start, verdict):
                    found = verdict
                    break
                if verdict.observation.stop != "unrun":
                    tried.add(verdict.case.question)
            if found:
                break
        if found is None:
            break
        best = latest = found
    return best
