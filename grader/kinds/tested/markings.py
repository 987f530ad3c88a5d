"""What Gradescope's decorators and Otter's files say that each test is worth, and who sees it."""

import ast
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from grader.assignment.bundle import Bundle
from grader.cases import Marking
from grader.run.observations import TestRun
from grader.source.salvaging import salvaged
from grader.source.statements import nodes_in


def usual_visibility(bundle: Bundle) -> str:
    """Gradescope's runner can be told what holds for a test that does not say."""
    runner = salvaged(bundle.files.get("run_tests.py", ""))
    for node in nodes_in(runner):
        if isinstance(node, ast.keyword) and node.arg == "visibility":
            return str(getattr(node.value, "value", "hidden") or "visible")
    return "visible"


def is_hidden(test: TestRun, usual: str) -> bool:
    return (test.marks.get("visibility") or usual) != "visible"


def has_points(test: TestRun) -> bool:
    return test.marks.get("weight") is not None or "points" in test.marks


def gave_part(marks: Mapping[str, Any]) -> bool:
    """Whether the test has set a score that is less than its weight."""
    return bool(marks.get("scores") and marks["scores"][-1] < marks["weight"])


def markings(file_name: str, tests: Sequence[TestRun], is_weighted: bool) -> list[Marking]:
    """Among weighted tests, one without a weight is worth nothing. Raises ValueError."""
    marks = [test.marks for test in tests]
    weights = [_points(each.get("weight")) for each in marks]
    if marks and "points" in marks[0]:
        weights = _as_otter_shares_them(marks[0]["points"], weights)
    usual = Fraction(0 if is_weighted else 1)
    return [
        _marking(file_name, each, usual if weight is None else weight)
        for each, weight in zip(marks, weights, strict=True)
    ]


def _marking(file_name: str, marks: Mapping[str, Any], weight: Fraction) -> Marking:
    return Marking(
        weight,
        group=file_name if marks.get("all_or_nothing") else "",
        message=str(marks.get("hide_errors") or marks.get("message") or ""),
        hides_errors=bool(marks.get("hide_errors")),
        is_beyond_the_reference=gave_part(marks),
    )


def _points(given: object) -> Fraction | None:
    if given is None:
        return None
    if not (isinstance(given, int | float) and 0 <= given < float("inf")):
        raise ValueError(f"a test's points must be a number, 0 or more, and not {given!r}")
    return Fraction(given).limit_denominator(10**6)  # A third is then a third.


def _as_otter_shares_them(total: object, weights: list[Fraction | None]) -> list[Fraction | None]:
    """Cases without points share what is left of the file's, or else 1 if no case has any."""
    if isinstance(total, list):
        if len(total) != len(weights):
            raise ValueError(f'"points" lists {len(total)} numbers for {len(weights)} cases')
        weights, total = list(map(_points, total)), None
    taken, whole = sum(weight for weight in weights if weight), _points(total)
    if whole is None:
        whole = Fraction(taken or 1)
    if taken > whole:
        raise ValueError(f'its cases have more points than its own "points", {total}')
    return [(whole - taken) / weights.count(None) if each is None else each for each in weights]
