"""Reads a problem's rubric."""

from collections.abc import Collection
from typing import get_args

from grader.assignment.schema import Keys, require_unique
from grader.assignment.spec import Aspect, Item

_DEFAULT_ITEM = Item("answers", "Right answers", "10")
# The cases of a problem that is marked wholly by hand belong to this.
RUNS = Item("(runs)", "Runs without an error", "0")
_OF_ANY_PROBLEM = ("answer", "source", "manual")


def read_rubric(problem: Keys) -> tuple[tuple[Item, ...], frozenset[str]]:
    """Its items, and the ids of those about answers that are switched off."""
    has_tests = "tests" in problem or "tests_for" in problem
    if "rubric" not in problem:
        title = "Wrong versions caught" if "tests_for" in problem else "Tests"
        return (_DEFAULT_ITEM._replace(title=title) if has_tests else _DEFAULT_ITEM,), frozenset()
    field = problem.fields["rubric"]
    require_unique(problem["rubric"], "id")
    aspects = set(get_args(Aspect)) - {"state" if "boxes" in problem else "parameters"}
    if has_tests or "function" not in problem:
        aspects = {*_OF_ANY_PROBLEM, *(() if has_tests else ("type", "output"))}
    items, switched_off = [], set[str]()
    for keys in problem["rubric"]:
        checks = keys.fields["checks"].choice(sorted(aspects)) if "checks" in keys else "answer"
        needed = {"key": "key", "parameters": "parameter"}.get(checks)
        if keys.keys() & {"key", "parameter"} != ({needed} if needed else set()):
            keys.field.fail(
                '"key" goes with "checks: key", and "parameter" with "checks: parameters".'
            )
        if keys["enabled"]:
            title, subject = keys["title"] or keys["id"], needed and keys[needed]
            items.append(Item(keys["id"], title, str(keys["points"]), keys["checks"], subject))
        elif checks == "answer":
            switched_off.add(keys["id"])
    if items and all(item.checks == "manual" for item in items) and not (has_tests or switched_off):
        items.append(RUNS)
    about_answers = sum(item.checks == "answer" for item in items)
    if not about_answers:
        field.fail("the rubric needs at least one item that checks answers.")
    if has_tests and about_answers > 1:
        field.fail("tests all count for one item. Make a problem of each file of tests.")
    return tuple(items), frozenset(switched_off)


def owner_of(keys: Keys, owners: Collection[str]) -> str:
    """The rubric item that a case counts for."""
    if "item" not in keys and len(owners) > 1:
        keys.field.fail(f'say which rubric item this belongs to, with "item": {", ".join(owners)}.')
    return str(keys.fields["item"].choice(owners)) if "item" in keys else next(iter(owners))
