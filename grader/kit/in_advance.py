"""Works out, as a kit is built, what the kit would need the reference for."""

from collections import defaultdict
from functools import cache
from itertools import combinations, islice
from random import Random

from grader.cases import Case, spread
from grader.explain.shrinking import Args, Shrinker, cases_for, size_of, values_of
from grader.run.runner import Runner
from grader.suite.guide import Guide, Predicted, Prediction, right_answers
from grader.suite.records import Problem
from grader.values import pack, unpack

WALKS, MOST_NEIGHBOURS = 40, 60
OF_ONE_SIZE, MOST_TINY = 80, 600
SMALLEST_CALLS, CALLS_OF_AN_ITEM, MOST_SEARCHED = 50, 16, 250
Slip = tuple[str, str]  # a mistake's id and form


def tiny_cases(problem: Problem, guide: Guide, runner: Runner) -> tuple[Case, ...]:
    """The inputs that shrinking is likeliest to end on, the smallest first."""
    starts = [case for case in problem.generated if values_of(case)]
    if not (starts and guide.can_solve):
        return ()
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
    cases = cases_for(problem.kind, guide, starts[0], islice(chosen, MOST_TINY))
    return tuple(guide.solve(runner, cases))


def predictions(problem: Problem, guide: Guide) -> Predicted:
    """What each known mistake gives on some of the calls. On all, that would take minutes."""
    slips = [(mistake.id, form) for mistake in guide.mistakes for form in mistake.forms]
    calls = [call for case in problem.generated for call in case.calls] if slips else []
    calls = calls[: max(SMALLEST_CALLS, len(calls) * 2 // 3)]
    chosen = set(range(len(calls))[:SMALLEST_CALLS])
    for item in problem.rubric:
        chosen |= {*spread([n for n, c in enumerate(calls) if c.item == item.id], CALLS_OF_AN_ITEM)}

    @cache
    def given(slip: Slip | None, number: int) -> dict[Prediction, None]:
        call = calls[number]
        return dict.fromkeys(
            guide.predictions(dict([slip]), call) or () if slip else right_answers(call)
        )

    # Of two that fit, the earlier is named. So a call has to tell them apart, if any can.
    spare = spread(range(len(calls)), MOST_SEARCHED)
    for first, second in combinations([None, *slips], 2):

        def differ(number: int, a: Slip | None = first, b: Slip | None = second) -> bool:
            return given(a, number).keys().isdisjoint(given(b, number))

        if not ((first and second and first[0] == second[0]) or any(map(differ, chosen))):
            chosen |= {*islice(filter(differ, spare), 1)}
    return Predicted(
        {calls[number].packed: None for number in sorted(chosen)},
        {
            slip: {
                calls[number].packed: tuple(answers)
                for number in sorted(chosen)
                if not (
                    (answers := given(slip, number))
                    and answers.keys() <= given(None, number).keys()
                )
            }
            for slip in slips
        },
    )
