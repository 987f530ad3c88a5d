"""Works out, as a kit is built, what the kit would need the reference for."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations, islice, product
from random import Random

from grader.cases import Case, spread
from grader.explain.shrinking import Args, Shrinker, cases_for, size_of, values_of, with_fewer_lines
from grader.run.runner import Runner
from grader.source.steps import names_needed
from grader.suite.guide import Guide, Predicted, Prediction, right_answers
from grader.suite.records import Problem
from grader.values import pack, unpack

WALKS, MOST_NEIGHBOURS = 40, 60
OF_ONE_SIZE, MOST_TINY = 80, 600
MOST_PARTS, MOST_EXTRACTS = 3, 1500
SMALLEST_CALLS, CALLS_OF_AN_ITEM, MOST_SEARCHED = 50, 16, 250
MistakeKey = tuple[str, str]  # a mistake's id and form


def tiny_cases(problem: Problem, guide: Guide, runner: Runner) -> tuple[Case, ...]:
    """The inputs that shrinking is likeliest to end on. Of each sort, the smallest are first."""
    if not guide.can_solve:
        return ()
    return tuple(guide.solve(runner, _with_small_values(problem, guide) + _extracts(problem)))


def _extracts(problem: Problem) -> list[Case]:
    """A few of a case's steps, or a few lines of one of its files."""
    wholes = [case._replace(name="") for case in problem.kind.cases_to_shorten(problem.cases)]
    found: dict[object, Case] = {}
    for count, case in product(range(MOST_PARTS + 1), wholes):
        if len(found) >= MOST_EXTRACTS:
            break
        fewer_lines = islice(with_fewer_lines(case, partial(combinations, r=count)), OF_ONE_SIZE)
        found |= {each.question: each for each in (*_with_steps(case, count + 1), *fewer_lines)}
    return sorted(found.values(), key=lambda each: each.size)


def _with_steps(case: Case, count: int) -> Iterator[Case]:
    """Each choice of so many that leaves none without a variable that it uses."""
    if case.action == "statement":
        needed = set(names_needed([step.text for step in case.steps]))
        for steps in islice(combinations(case.steps, count), MOST_TINY):
            if needed.issuperset(names_needed([step.text for step in steps])):
                yield case._replace(steps=steps)


def _with_small_values(problem: Problem, guide: Guide) -> list[Case]:
    starts = [case for case in problem.generated if values_of(case)]
    if not starts:
        return []
    shrinker = Shrinker([call for case in starts for call in case.calls], problem.grid)
    drawn, inputs = Random(0), dict[bytes, Args]()
    for case in spread(starts[: max(WALKS, len(starts) // 2)], WALKS):
        args: Args | None = unpack(values_of(case))
        while args is not None:
            cost = shrinker.cost(args)
            near = islice(shrinker.smaller(args), MOST_NEIGHBOURS)
            smaller = [each for each in near if shrinker.cost(each) < cost and guide.allows(each)]
            inputs.update({pack(each): each for each in smaller})
            args = drawn.choice(smaller) if smaller else None
    by_size = defaultdict(list)
    known = set(map(values_of, starts))
    for packed in sorted(
        inputs.keys() - known, key=lambda each: (shrinker.cost(inputs[each]), each)
    ):
        by_size[size_of(inputs[packed])].append(inputs[packed])
    chosen = (each for size in sorted(by_size) for each in spread(by_size[size], OF_ONE_SIZE))
    return cases_for(problem.kind, guide, starts[0], islice(chosen, MOST_TINY))


def predictions(problem: Problem, guide: Guide) -> Predicted:
    """What each known mistake gives on some of the calls. On all, that would take minutes."""
    mistakes = [(mistake.id, form) for mistake in guide.mistakes for form in mistake.forms]
    calls = [call for case in problem.generated for call in case.calls] if mistakes else []
    calls = calls[: max(SMALLEST_CALLS, len(calls) * 2 // 3)]
    chosen = set(range(len(calls))[:SMALLEST_CALLS])
    for item in problem.rubric:
        chosen |= {*spread([n for n, c in enumerate(calls) if c.item == item.id], CALLS_OF_AN_ITEM)}

    @cache
    def given(made: MistakeKey | None, number: int) -> dict[Prediction, None]:
        call = calls[number]
        return dict.fromkeys(
            guide.predictions(dict([made]), call) or () if made else right_answers(call)
        )

    # Of two that fit, the earlier is named. So a call has to tell them apart, if any can.
    spare = spread(range(len(calls)), MOST_SEARCHED)
    for first, second in combinations([None, *mistakes], 2):

        def differ(
            number: int, a: MistakeKey | None = first, b: MistakeKey | None = second
        ) -> bool:
            return given(a, number).keys().isdisjoint(given(b, number))

        if not ((first and second and first[0] == second[0]) or any(map(differ, chosen))):
            chosen |= {*islice(filter(differ, spare), 1)}
    return Predicted(
        {calls[number].packed: None for number in sorted(chosen)},
        {
            made: {
                calls[number].packed: tuple(answers)
                for number in sorted(chosen)
                if not (
                    (answers := given(made, number))
                    and answers.keys() <= given(None, number).keys()
                )
            }
            for made in mistakes
        },
    )
