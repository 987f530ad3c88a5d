"""course.yaml, and the sum of a term."""

import json
import random
import shutil
from fractions import Fraction
from itertools import combinations

import jsonschema
import pytest
import yaml
from support import DATA, edit

from grader.course.reading import read_course, schema_text
from grader.course.term import TermRow, best_mean
from grader.errors import UnusableError


def test_the_stored_example_opens_and_meets_the_schema():
    folder = DATA / "course_1"
    course = read_course(folder)
    first, second = course.assignments
    assert course[1:6] == ("A first course", folder / "gradebook.csv", 3, True, 1)
    assert course.extensions[0][:2] == ("007", "2 days")
    late = {"penalty": "10%", "cap": "50%", "grace": "15 minutes"}
    assert (first.policy, first.weight) == (late | {"due": "2026-01-31 23:59 America/Toronto"}, 2)
    assert (second.assignment.name, second.source) == (
        "word-counter",
        folder / "downloads/lab2.zip",
    )
    assert second[4:] == (late, 1, "Word counter", 12.5)
    schema = json.loads(schema_text())
    jsonschema.Draft7Validator.check_schema(schema)
    jsonschema.validate(yaml.safe_load((folder / "course.yaml").read_text()), schema)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 2\nterms: 2", ":1: .*Upgrade"),
        ("gradebook.csv", "marks.csv", ":3: there is no file"),
        ("slip_days", "slipdays", ':4: .*Did you mean "slip_days"'),
        ("10%", "10", ":4: .*points or a share"),
        ("best", "first", ":5: .*last, best"),
        ("2 days", "2", ":7: .*not a length of time"),
        (" America/Toronto", "", ":9: .*no time zone"),
        ("downloads/lab1.zip", "gradebook.csv", ":9: there is no file .*assignment.yaml"),
        ("Lab 2", "LAB1", ":10: .*is taken"),
        ("Lab 2", "total", ":10: .*is taken"),
        ("Lab 2", "../lab2", ":10: .*names a folder"),
        ("    source: downloads\\lab2.zip\n", "", ':10: .*needs the key "source"'),
    ],
)
def test_a_mistake_is_reported_with_its_line(tmp_path, old, new, message):
    folder = shutil.copytree(DATA / "course_1", tmp_path / "course")
    edit(folder / "course.yaml", old, new)
    with pytest.raises(UnusableError, match=f"course.yaml{message}"):
        read_course(folder)


def test_the_marks_that_are_dropped_raise_the_total_most():
    chance = random.Random(0)
    for _ in range(200):
        names = "abcdef"[: chance.randint(1, 6)]
        marks = {
            n: (Fraction(chance.randint(0, 10)), Fraction(chance.randint(1, 9))) for n in names
        }
        drops = chance.randint(0, 3)
        means = {
            frozenset(names) - set(kept): sum(marks[n][0] * marks[n][1] for n in kept)
            / sum(marks[n][1] for n in kept)
            for kept in combinations(names, max(len(names) - drops, 1))
        }
        total, dropped = best_mean(marks, drops)
        assert total == means[dropped] == max(means.values())


@pytest.mark.parametrize(
    ("marks", "missed", "is_slipping"),
    [
        ([90, 90, 60, 60], 0, True),
        ([100, 40, 100], 0, False),
        ([50, 50, 45], 0, False),
        ([90, "absent", "absent"], 2, True),
        (["absent", "absent", None], 0, False),
    ],
)
def test_who_is_falling_behind(marks, missed, is_slipping):
    outcomes = {n: {"student": "s"} for n, mark in enumerate(marks) if mark != "absent"}
    percentages = {n: 0 if mark == "absent" else mark for n, mark in enumerate(marks)}
    row = TermRow("s", "", outcomes, percentages, frozenset(), 0, None)
    assert (row.missed, bool(row.fall)) == (missed, is_slipping)
