"""Reads a problem's rubric."""

from collections.abc import Collection
from typing import get_args

from grader.assignment.fields import Field, require_unique
from grader.assignment.schema import NEEDS_FORMAT_2, Keys, keys_of, text_of
from grader.assignment.spec import Aspect, Item

_DEFAULT_ITEM = Item("answers", "Right answers", "10")
_OF_ANY_PROBLEM = ("answer", "source", "manual")


def read_rubric(problem: Keys, version: int) -> tuple[tuple[Item, ...], frozenset[str]]:
    """Its items, and the ids of those about answers that are switched off."""
    has_tests = "tests" in problem or "tests_for" in problem
    if "rubric" not in problem:
        title = "Wrong versions caught" if "tests_for" in problem else "Tests"
        return (_DEFAULT_ITEM._replace(title=title) if has_tests else _DEFAULT_ITEM,), frozenset()
    field = problem["rubric"]
    require_unique(field.items(), "id")
    aspects = set(get_args(Aspect)) - {"state" if "boxes" in problem else "parameters"}
    if has_tests or "function" not in problem:
        aspects = {*_OF_ANY_PROBLEM, *(("type", "output") if version > 1 and not has_tests else ())}
    items, switched_off = [], set[str]()
    for entry in field.items():
        keys = keys_of(entry, "item")
        checks = keys["checks"].choice(sorted(aspects)) if "checks" in keys else "answer"
        if checks in ("source", "manual") and version < 2:
            keys["checks"].fail(f'"checks: {checks}" {NEEDS_FORMAT_2}')
        needed = {"key": "key", "parameters": "parameter"}.get(checks)
        if keys.keys() & {"key", "parameter"} != ({needed} if needed else set()):
            entry.fail('"key" goes with "checks: key", and "parameter" with "checks: parameters".')
        item_id = keys["id"].identifier()
        title, points = text_of(keys, "title", item_id), str(keys["points"].amount())
        if "enabled" in keys and not keys["enabled"].flag():
            switched_off |= {item_id} if checks == "answer" else set()
        else:
            subject = keys[needed].text() if needed else None
            items.append(Item(item_id, title, points, checks, subject))  # type: ignore[arg-type]
    about_answers = sum(item.checks == "answer" for item in items)
    if not about_answers:
        field.fail("the rubric needs at least one item that checks answers.")
    if has_tests and about_answers > 1:
        field.fail("tests all count for one item. Make a problem of each file of tests.")
    return tuple(items), frozenset(switched_off)


def owner_of(entry: Field, keys: Keys, owners: Collection[str]) -> str:
    """The rubric item that a case counts for."""
    if "item" not in keys and len(owners) > 1:
        entry.fail(f'say which rubric item this belongs to, with "item": {", ".join(owners)}.')
    return str(keys["item"].choice(owners)) if "item" in keys else next(iter(owners))
