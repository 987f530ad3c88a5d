"""Format 2 of the YAML: its recipes, its schema, and what is refused."""

import json
from itertools import islice
from random import Random

import jsonschema
import pytest
import yaml
from support import DATA, ROOT, grader, write, write_exercise

from grader.assignment.recipes import draw, fits, sweep
from grader.assignment.schema import definition_of, schema_text
from grader.assignment.spec import Recipe
from grader.cases import Limits
from grader.errors import UnusableError
from grader.kinds.loading import load_assignment

F = "import math\nclass A:\n    size = 1\ndef f(x):\n    return x\n"
ONE = "function: f\ncases: [{args: [1]}]\n"
TEST = "from p import f\n\ndef test_it():\n    assert f(1) == {}\n"


@pytest.mark.parametrize(
    ("keys", "reference", "files", "place", "words"),
    [
        (ONE + "forbids: [x]", F, {}, "yaml:6", 'Did you mean "forbid"'),
        (ONE + "compare: {case: no}", F, {}, "yaml:6", "quote it"),
        (ONE + "forbid: ['a b']", F, {}, "yaml:6", "a method (.sort)"),
        ("cases:\n  - steps: |\n      f(1)\n      f(2\n", F, {}, "yaml:7", "does not compile"),
        (ONE + "prelude: 'x ='", F, {}, "yaml:6", "does not compile"),
        ("cases: [{steps: g(1)}]", F, {}, "yaml:4", "NameError"),
        ("cases: [{steps: A().sise}]", F, {}, "yaml:4", "AttributeError"),
        (ONE + "forbid: [sort]", F, {}, "yaml:6", '".sort"'),
        (ONE + "forbid: [loops]", F, {}, "yaml:6", "cannot hold"),
        (ONE + "require: [pass]", F, {}, "yaml:6", "cannot hold"),
        ("function: f\ncases: [{args: [(1, 2)]}]", F, {}, "yaml:5", "no tuples"),
        ("cases: [{steps: len('a')}]", F, {}, "yaml:4", "could not fail"),
        ("cases: [{call: 'f(1, 2)'}]", F, {}, "yaml:4", "Correct the arguments"),
        ("cases: [{args: [1]}]", F, {}, "yaml:4", 'name a "function"'),
        ("cases: [{}]", "print(input())", {}, "yaml:4", "stdin"),
        ("cases: [{}]", "print(open('d').read())", {"d": ""}, "yaml:4", "supplied"),
        ("cases: [{files: {../x: a}}]", F, {}, "yaml:4", "outside"),
        (ONE + "supplied: [gone.txt]", F, {}, "yaml:6", "there is no file"),
        (ONE + "supplied: [../x.txt]", F, {"../x.txt": ""}, "yaml:6", "outside"),
        (ONE + "supplied: [reference]", F, {}, "yaml:6", "must not get"),
        (ONE, "def f(x): pass", {}, "yaml:3", "no check could fail"),
        ("cases: [{}]\ncompare: {only: numbers}", "print('a')", {}, "yaml:3", "no check could"),
        (ONE, "def f(x): return 1 / 0", {}, "yaml:3", "fails on every case"),
        (ONE, "import time\ndef f(x): return time.time_ns()", {}, "yaml:3", "second run"),
        (
            "function: f\ncases: [{args: [[1]]}]",
            "def f(x): return x.pop()",
            {},
            "yaml:3",
            "arguments: ",
        ),
        (ONE + "same: h.py:s", F, {"h.py": "def s(a, b): return True"}, "yaml:3", "every answer"),
        (ONE + "same: h.py:s", F, {"h.py": "def s(a, b): return c"}, "h.py:1", "NameError"),
        (
            ONE + "generator: h.py:g",
            F,
            {"h.py": "def g(r): yield {'arg': [1]}"},
            "h.py",
            "unknown key",
        ),
        (
            ONE + "rubric: [{id: a, points: 1}, {id: b, points: 1, checks: source}]",
            F,
            {},
            "yaml:6",
            "could not fail",
        ),
        ("tests: t.py", F, {"t.py": TEST.format(2)}, "t.py:4", "fails test_it"),
        ("tests: t.py", F, {"t.py": TEST.replace(" p ", " q ").format(1)}, "t.py:1", 'set "file"'),
        ("tests: t.py", F, {"t.py": "def test_it(): pass"}, "yaml:4", "none could fail"),
        ("tests: t.py", F, {"t.py": "x = 1"}, "yaml:4", "ran no test"),
        (ONE + "tests: t.py", F, {"t.py": ""}, "yaml:5", "cannot go with"),
    ],
)
def test_bad_input_gets_its_place_and_a_way_out(tmp_path, keys, reference, files, place, words):
    with pytest.raises(UnusableError) as raised:
        load_assignment(str(write_exercise(tmp_path / "a", keys, reference, files)))
    assert f"{place}: " in str(raised.value)
    assert words in str(raised.value)


def test_a_supplied_link_may_not_leave_the_folder(tmp_path):
    folder = write_exercise(tmp_path / "a", ONE + "supplied: [x]", F, {"../secret": ""})
    (folder / "x").symlink_to(tmp_path / "secret")
    write(tmp_path, {"class/s/p.py": F})
    run = grader("grade", "class", "--assignment", folder, cwd=tmp_path)
    assert (run.returncode, "outside" in run.stderr) == (2, True)
    assert not (tmp_path / "reports").exists()


def key_names(part):
    return list(definition_of(part)["properties"])


def test_every_assignment_meets_the_schema():
    schema = json.loads(schema_text())
    jsonschema.Draft7Validator.check_schema(schema)
    folders = [ROOT / "testcases", ROOT / "grader/authoring/examples", DATA / "format_2"]
    paths = [path for folder in folders for path in folder.glob("*/assignment.yaml")]
    assert len(paths) >= 10
    for path in paths:
        jsonschema.validate(yaml.safe_load(path.read_text()), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"problems": [{"id": "p", "cases": [{"step": "f()"}]}]}, schema)
    assert key_names("limits") == list(Limits._fields)


def test_the_manual_names_every_key():
    manual = (ROOT / "docs/keys.md").read_text()
    parts = ("assignment", "problem", "case", "compare", "item", "recipe")
    assert [key for part in parts for key in key_names(part) if key not in manual] == []


NUMBER = Recipe("int", (-50, 50))
RECIPES = [
    Recipe("list", NUMBER, (1, 6), is_sorted=True, is_distinct=True),
    Recipe("list", Recipe("tuple", (Recipe("text", "ab", (1, 2)), Recipe("float", (0.2, 0.9))))),
    Recipe("tuple", (Recipe("choice", [None, "x", 3]), Recipe("int", (10, 11)))),
]


@pytest.mark.parametrize("recipe", RECIPES)
def test_all_that_a_recipe_gives_fits_it(recipe):
    rng = Random(0)
    swept = [values[0] for values in sweep([recipe])]
    assert len(swept) > 3
    assert all(fits(recipe, value) for value in swept + [draw(recipe, rng) for _ in range(200)])
    assert not fits(RECIPES[0], [2, 1]) and not fits(RECIPES[0], [1, 1])


def test_a_sweep_starts_small_with_equal_values_across_arguments():
    recipes = [Recipe("int", (0, 1000)), Recipe("list", Recipe("int", (500, 900)))]
    swept = list(islice(sweep(recipes), 100))
    assert swept[0] == [500, []]
    assert [500, [500, 500]] in swept


@pytest.mark.parametrize("checks", ["manual", "output"])
def test_a_switched_off_item_that_has_no_cases_needs_none(exercise, checks):
    keys = f"""
    function: f
    rubric: [{{id: right, points: 8}}, {{id: other, points: 2, checks: {checks}, enabled: false}}]
    cases: [{{args: [1]}}, {{args: [2]}}]
    """
    reference = "def f(n):\n    return -n\n"
    assert exercise(keys, reference)(reference)["score"] == 8
