"""The recipes of `random:`, which generate cases with no Python."""

from random import Random
from typing import Any

from grader.assignment.fields import Field
from grader.assignment.spec import Recipe

_KINDS = ("int", "float", "choice", "text", "list")


def read_recipe(field: Field) -> Recipe:
    keys = field.mapping("", " ".join((*_KINDS, "length")))
    kinds = [kind for kind in _KINDS if kind in keys]
    if len(kinds) != 1:
        field.fail(f"a recipe has exactly one of: {', '.join(_KINDS)}.")
    kind, given = kinds[0], keys[kinds[0]]
    source: Any
    length = 0, 8
    if "length" in keys:
        if kind not in ("text", "list"):
            keys["length"].fail('"length" is only for text and lists.')
        length = _bounds(keys["length"], [i.integer(0) for i in keys["length"].items()])
    if kind in ("int", "float"):
        numbers = [i.integer() if kind == "int" else i.value() for i in given.items()]
        source = _bounds(given, numbers)
    elif kind == "list":
        source = read_recipe(given)
    else:
        source = given.text() if kind == "text" else [i.value() for i in given.items()]
        if not source:
            given.fail(f"{given.name} has nothing to choose from.")
    return Recipe(kind, source, length)


def _bounds(field: Field, numbers: list[Any]) -> tuple[Any, Any]:
    are_numbers = all(type(number) in (int, float) for number in numbers)
    if len(numbers) != 2 or not are_numbers or numbers[0] > numbers[1]:
        field.fail(f"{field.name} must be two numbers: [smallest, largest].")
    return numbers[0], numbers[1]


def draw(recipe: Recipe, rng: Random) -> Any:
    kind, source = recipe.kind, recipe.source
    if kind == "int":
        return rng.choice(source) if rng.random() < 0.1 else rng.randint(*source)
    if kind == "float":
        return round(rng.uniform(*source), 2)
    if kind == "choice":
        return rng.choice(source)
    length = rng.randint(*recipe.length)
    if kind == "text":
        return "".join(rng.choices(source, k=length))
    return [draw(source, rng) for _ in range(length)]
