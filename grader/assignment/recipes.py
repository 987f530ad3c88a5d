"""The recipes of `random:`, which generate cases with no Python."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, islice, product
from random import Random
from typing import Any

from grader.assignment.schema import Keys
from grader.assignment.spec import Recipe

_KINDS = ("int", "float", "choice", "text", "list", "tuple")
_FEW = 3  # values that a sweep tries in each place
_MOST_OF_ONE = 60  # lists or tuples that it tries for one argument
_MOST_DRAWS = 50  # for each item of a list whose items all differ


def read_recipe(keys: Keys) -> Recipe:
    kinds = [kind for kind in _KINDS if kind in keys]
    if len(kinds) != 1:
        keys.field.fail(f"a recipe has exactly one of: {', '.join(_KINDS)}.")
    kind, source = kinds[0], keys[kinds[0]]
    if "length" in keys and kind not in ("text", "list"):
        keys.fields["length"].fail('"length" is only for text and lists.')
    for key in ("sorted", "distinct"):
        if key in keys and kind != "list":
            keys.fields[key].fail(f'"{key}" is only for lists.')
    if kind in ("int", "float"):
        source = _bounds(keys, kind)
    elif kind in ("list", "tuple"):
        source = read_recipe(source) if kind == "list" else tuple(map(read_recipe, source))
    elif not source:
        keys.fields[kind].fail(f'"{kind}" has nothing to choose from.')
    return Recipe(
        kind, source, _bounds(keys, "length"), bool(keys["sorted"]), bool(keys["distinct"])
    )


def _bounds(keys: Keys, key: str) -> tuple[Any, Any]:
    numbers = keys[key]
    are_numbers = all(type(number) in (int, float) for number in numbers)
    if len(numbers) != 2 or not are_numbers or numbers[0] > numbers[1]:
        keys.fields[key].fail(f'"{key}" must be two numbers: [smallest, largest].')
    return numbers[0], numbers[1]


def draw(recipe: Recipe, rng: Random) -> Any:
    """Raises ValueError or TypeError if the recipe cannot be followed."""
    kind, source = recipe.kind, recipe.source
    if kind == "int":
        return rng.choice(source) if rng.random() < 0.1 else rng.randint(*source)
    if kind == "float":
        return round(rng.uniform(*source), 2)
    if kind == "choice":
        return rng.choice(source)
    if kind == "tuple":
        return tuple(draw(each, rng) for each in source)
    length = rng.randint(*recipe.length)
    if kind == "text":
        return "".join(rng.choices(source, k=length))
    items: list[Any] = []
    for _ in range(length * _MOST_DRAWS):
        item = draw(source, rng)
        items += [] if recipe.is_distinct and item in items else [item]
        if len(items) == length:
            break
    if len(items) < recipe.length[0]:
        raise ValueError(f"there are not {recipe.length[0]} distinct values to choose from")
    return sorted(items) if recipe.is_sorted else items


def fits(recipe: Recipe, value: Any) -> bool:
    """Whether the recipe could have given the value."""
    kind, source = recipe.kind, recipe.source
    if kind == "choice":
        return any(type(value) is type(choice) and value == choice for choice in source)
    if type(value).__name__ != ("str" if kind == "text" else kind):
        return False
    if kind in ("int", "float"):
        return bool(source[0] <= value <= source[1])
    if kind == "tuple":
        return len(value) == len(source) and all(map(fits, source, value))
    if not recipe.length[0] <= len(value) <= recipe.length[1]:
        return False
    if kind == "text":
        return set(value) <= set(source)
    return (
        all(fits(source, item) for item in value)
        and not (recipe.is_sorted and value != sorted(value))
        and not (recipe.is_distinct and any(x in value[:n] for n, x in enumerate(value)))
    )


def sweep(recipes: Sequence[Recipe]) -> Iterator[list[Any]]:
    """The smallest inputs. Where they can, all recipes use the same few numbers and letters."""
    leaves = [leaf for recipe in recipes for leaf in _leaves(recipe)]
    return map(list, _combined([_smallest(recipe, leaves) for recipe in recipes]))


def _leaves(recipe: Recipe) -> list[Recipe]:
    if recipe.kind == "tuple":
        return [leaf for each in recipe.source for leaf in _leaves(each)]
    return _leaves(recipe.source) if recipe.kind == "list" else [recipe]


def _combined(choices: Sequence[Sequence[Any]]) -> Iterator[tuple[Any, ...]]:
    """Every way to take one of each, the early ones of all before the late ones of any."""

    def adding_up(rest: Sequence[Sequence[Any]], total: int) -> Iterator[tuple[Any, ...]]:
        if not rest:
            yield ()
            return
        least = max(0, total - sum(len(each) - 1 for each in rest[1:]))
        for place, value in enumerate(rest[0][least : total + 1], least):
            yield from ((value, *others) for others in adding_up(rest[1:], total - place))

    for total in range(sum(len(each) - 1 for each in choices) + 1):
        yield from adding_up(choices, total)


def _near_zero(low: float, high: float) -> list[int]:
    middle = int(min(max(0, low), high))
    steps = (sign * size for size in range(_FEW + 1) for sign in (1, -1))
    return list(dict.fromkeys(middle + s for s in steps if low <= middle + s <= high))[:_FEW]


def _smallest(recipe: Recipe, leaves: Sequence[Recipe], few: int = _FEW) -> list[Any]:
    kind, source = recipe.kind, recipe.source
    if kind in ("int", "float"):
        lows, highs = zip(*(x.source for x in leaves if x.kind in ("int", "float")), strict=True)
        numbers = [*_near_zero(max(lows), min(highs)), *_near_zero(*source)[:1]] or [source[0]]
        numbers += _near_zero(*source) if len(set(numbers)) < few else []
        return list(dict.fromkeys(map(int if kind == "int" else float, numbers)))
    if kind == "tuple":
        return list(islice(_combined([_smallest(x, leaves) for x in source]), _MOST_OF_ONE))
    if kind == "list":
        items = _smallest(source, leaves)[: few + 1]
    else:
        others = [x.source for x in leaves if x.kind in ("text", "choice") and x is not recipe]
        # The test is on a list, since a choice need not be text.
        items = sorted(source, key=lambda x: -sum(x in list(other) for other in others))[:few]
        if kind == "choice":
            return items
    found = []
    for length in islice(count(recipe.length[0]), 4):
        for parts in islice(product(items, repeat=length), _MOST_OF_ONE):
            value = "".join(parts) if kind == "text" else list(parts)
            with suppress(TypeError):  # Drawing from the recipe says that it cannot be sorted.
                found += [value] if fits(recipe, value) else []
    return found[:_MOST_OF_ONE]
