"""Draws a problem's generated cases, from its recipes and its generator."""

from collections.abc import Iterator
from itertools import chain, islice
from random import Random
from typing import Any

from grader.assignment.bundle import Bundle
from grader.assignment.case_specs import case_spec
from grader.assignment.fields import mistake_at
from grader.assignment.recipes import draw, sweep
from grader.assignment.spec import CaseSpec, ProblemSpec
from grader.errors import UnusableError
from grader.values import pack, shown, unpack

MOST_GENERATED = 20_000
MOST_SWEPT = 200


def draw_cases(spec: ProblemSpec, bundle: Bundle, seed: int) -> list[CaseSpec]:
    rng = Random(f"{seed} {spec.id}")
    valid = bundle.function(spec.hooks.get("valid"))
    cases = []
    for case in chain(_from_recipes(spec, bundle, rng), _from_generator(spec, bundle, rng)):
        if case.item in spec.switched_off:
            continue
        try:
            if case.drawn is None or valid is None or valid(*case.drawn):
                cases.append(_as_it_is_now(case))
        except UnusableError:
            raise
        except Exception as error:
            raise unusable_values(spec, bundle, case, error) from error
    return cases


def _as_it_is_now(case: CaseSpec) -> CaseSpec:
    """A generator may go on to change a list that it has yielded."""
    if case.args is not None:
        return case._replace(args=unpack(pack(case.args)))
    return case if case.drawn is None else case._replace(drawn=unpack(pack(case.drawn)))


def unusable_values(
    spec: ProblemSpec, bundle: Bundle, case: CaseSpec, error: Exception
) -> UnusableError:
    message = f"in {spec.id}, the values {shown(case.drawn or case.args)} are unusable: {error}"
    return mistake_at(bundle, spec.place, message)


def _values(spec: ProblemSpec, item: str, values: list[Any]) -> CaseSpec:
    return CaseSpec("", item, False, None, None, {}, spec.place, drawn=values)


def _from_recipes(spec: ProblemSpec, bundle: Bundle, rng: Random) -> Iterator[CaseSpec]:
    if spec.random is None:
        return
    count, item, recipes = spec.random
    try:
        for values in islice(sweep(recipes), min(count, MOST_SWEPT)):
            yield _values(spec, item, values)
        for _ in range(count):
            yield _values(spec, item, [draw(recipe, rng) for recipe in recipes])
    except (TypeError, ValueError) as error:
        message = f"in {spec.id}, a recipe cannot be followed: {error}. Change the recipe."
        raise mistake_at(bundle, spec.place, message) from error


def _from_generator(spec: ProblemSpec, bundle: Bundle, rng: Random) -> Iterator[CaseSpec]:
    generator = bundle.function(spec.hooks.get("generator"))
    if generator is None:
        return
    owners = [item.id for item in spec.rubric if item.checks == "answer"] + [*spec.switched_off]
    try:
        for count, given in enumerate(generator(rng)):
            if count >= MOST_GENERATED:
                raise ValueError(f"it gives more than {MOST_GENERATED:,} cases")
            if isinstance(given, dict):
                given = given.get("item", owners[0] if len(owners) == 1 else None), given
            item, values = given
            if item not in owners:
                raise ValueError(f'"{item}" is not a rubric item that checks answers')
            if isinstance(values, dict):
                if values.keys() & {"talk", "times"}:
                    raise ValueError('a case with "talk" has to be listed under "cases"')
                case = case_spec(values, spec.function or "", item, spec.place)
                is_named = case.worked or case.hidden
                yield case._replace(name=f"generated case {count + 1}" if is_named else "")
            else:
                yield _values(spec, item, [values] if isinstance(values, str) else list(values))
    except Exception as error:
        what = "the generator must yield (rubric item, arguments) or (rubric item, case)"
        raise bundle.blame(error, spec.hooks["generator"].file, what) from error
