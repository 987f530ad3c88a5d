"""Reads a problem's rubric."""

from collections.abc import Collection
from typing import get_args

from grader.assignment.schema import Keys, require_unique
from grader.assignment.spec import Aspect, Item, StyleRules

_DEFAULT_ITEM = Item("answers", "Right answers", "10")
# The cases of a problem that is marked wholly by hand belong to this.
RUNS = Item("(runs)", "Runs without an error", "0")
_OF_ANY_PROBLEM = ("answer", "source", "style", "manual")
# A beginner can mend each of these on its own line, and no usual editor or habit breaks one.
_USUAL_RULES = "F401 F632 F811 F841 E225 E231 E701 E702 E711 E712 E722 E741"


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
            points, style = str(keys["points"]), _style(keys)
            items.append(Item(keys["id"], title, points, keys["checks"], subject, style))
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


def _style(keys: Keys) -> StyleRules | None:
    if keys["checks"] != "style":
        for key in sorted(keys.keys() & {"rules", "line_length"}):
            keys.fields[key].fail(f'"{key}" goes with "checks: style".')
        return None
    from grader.source.linting import is_a_code

    rules = tuple(dict.fromkeys(keys.get("rules", _USUAL_RULES.split())))
    for code in (code for code in rules or ("",) if not is_a_code(code)):
        keys.fields["rules"].fail(
            f'"rules" cannot hold "{code}". List whole codes of pycodestyle or pyflakes, '
            "such as [E501, F841]."
        )
    if "line_length" in keys and "E501" not in rules:
        rules += ("E501",)
    return StyleRules(rules, keys["line_length"])


def owner_of(keys: Keys, owners: Collection[str]) -> str:
    """The rubric item that a case counts for."""
    if "item" not in keys and len(owners) > 1:
        keys.field.fail(f'say which rubric item this belongs to, with "item": {", ".join(owners)}.')
    return str(keys.fields["item"].choice(owners)) if "item" in keys else next(iter(owners))
