"""Reads assignment.yaml into a Spec. Each mistake is reported with its file and line."""

import ast
import re
from collections.abc import Collection
from fractions import Fraction
from pathlib import Path
from typing import Any, get_args

from grader.assignment.bundle import REFERENCE_FOLDER, SPEC_FILE, Bundle
from grader.assignment.case_specs import read_case
from grader.assignment.course_files import read_prelude, read_supplied, read_tests, read_tests_for
from grader.assignment.fields import Field, read_yaml, require_unique
from grader.assignment.recipes import read_recipe
from grader.assignment.rubrics import owner_of, read_rubric
from grader.assignment.rules import read_rules
from grader.assignment.schema import Keys, is_on, keys_of, listed, text_of
from grader.assignment.spec import (
    BoxesSpec,
    Equivalent,
    Hook,
    Mistake,
    ProblemSpec,
    RandomSpec,
    Spec,
)
from grader.cases import Compare, Limits
from grader.results import Feedback
from grader.source.boxes import Edition
from grader.source.line_kinds import KINDS

FORMATS = (1, 2)
HOOKS = (
    *("generator", "classify", "accept", "accept_strict", "valid", "traits", "variant"),
    *("stdin", "expected_cells", "reported_cells", "same"),
)


def read_spec(bundle: Bundle) -> Spec:
    root = read_yaml(bundle, SPEC_FILE, "the assignment")
    marked = root.entries().get("format")
    version = marked.integer() if marked else 1
    if marked and version not in FORMATS:
        marked.fail("this grader reads formats 1 and 2 only. Upgrade grader.")
    keys = keys_of(root, "assignment", version)
    entries = keys["problems"].items()
    if not entries:
        keys["problems"].fail("an assignment needs at least one problem.")
    require_unique(entries, "id")
    name = keys["name"].identifier() if "name" in keys else Path(bundle.label).resolve().name
    return Spec(
        name,
        text_of(keys, "title", name),
        keys["seed"].integer() if "seed" in keys else 0,
        "ties" in keys and keys["ties"].choice(("any", "strict")) == "strict",
        keys["feedback"].choice(get_args(Feedback)) if "feedback" in keys else "everything",
        _file(keys, "statement", ["statement.md"], bundle),
        tuple(_problem(entry, keys, version) for entry in entries),
    )


def _file(keys: Keys, key: str, defaults: list[str], bundle: Bundle) -> str | None:
    return keys[key].file_name() if key in keys else next(filter(bundle.has, defaults), None)


def _limits(*levels: Keys) -> Limits:
    given: dict[str, Any] = {
        key: float(value.amount()) if key.endswith("seconds") else value.integer(least=1)
        for level in levels
        if "limits" in level
        for key, value in keys_of(level["limits"], "limits").items()
    }
    return Limits(**given)


def _problem(entry: Field, assignment: Keys, version: int) -> ProblemSpec:
    keys = keys_of(entry, "problem", version)
    problem_id = keys["id"].identifier()
    function = keys["function"].identifier() if "function" in keys else None
    tests, tests_for = read_tests(keys), read_tests_for(keys)
    file_name = f"test_{tests_for.module}.py" if tests_for else f"{problem_id}.py"
    folder, file_name = (
        _folder_and_name(keys["file"], bool(tests)) if "file" in keys else ("", file_name)
    )
    solved_name = f"{tests_for.module}.py" if tests_for else file_name
    if tests_for and file_name == solved_name:
        keys["file"].fail(f'"file" is the student\'s file of tests, such as test_{solved_name}.')
    references = [f"{REFERENCE_FOLDER}/{name}" for name in (f"{problem_id}.py", solved_name)]
    reference = _file(keys, "reference", references[:version], entry.bundle)
    if reference is None:
        entry.fail(f"put this problem's solution in {entry.bundle.path(references[version - 1])}.")
    starters = [f"starters/{problem_id}.py", f"starters/{file_name}"]
    starter = _file(keys, "starter", starters[:version], entry.bundle)
    _check_together(entry, keys, starter, version)
    rubric, switched_off = read_rubric(keys, version)
    rules = read_rules(keys)
    if any(item.checks == "source" for item in rubric) and not any(rules):
        keys["rubric"].fail('"checks: source" could not fail. Give "forbid" or "require" too.')
    owners = [item.id for item in rubric if item.checks == "answer"] + sorted(switched_off)
    cases = listed(keys, "cases")
    require_unique(cases, "name")
    require_unique(listed(keys, "mistakes"), "id")
    points = (
        keys["points"].amount() if "points" in keys else sum(Fraction(i.points) for i in rubric)
    )
    scoring = keys.get("scoring") or assignment.get("scoring")
    is_per_case = scoring and scoring.choice(("per-case", "default")) == "per-case"
    return ProblemSpec(
        id=problem_id,
        title=text_of(keys, "title", function or problem_id),
        file_name=file_name,
        points=str(points),
        function=function,
        reference=reference,
        starter=starter,
        limits=_limits(assignment, keys),
        boxes=_boxes(keys["boxes"]) if "boxes" in keys else None,
        grid=_grid(keys["grid"]) if "grid" in keys else None,
        rubric=rubric,
        switched_off=switched_off,
        cases=tuple(read_case(case, n, owners, keys, version) for n, case in enumerate(cases, 1)),
        random=_random(keys["random"], owners, version) if "random" in keys else None,
        hooks={key: _hook(keys[key]) for key in HOOKS if key in keys},
        mistakes=tuple(map(_mistake, listed(keys, "mistakes"))),
        equivalents=tuple(map(_equivalent, listed(keys, "equivalent_mutants"))),
        place=entry.place,
        format=version,
        is_per_case=bool(is_per_case or tests or tests_for),
        supplied=read_supplied(keys, reference),
        prelude=read_prelude(keys),
        compare=_compare(keys, version),
        rules=rules,
        tests=tests,
        tests_for=tests_for,
        folder=folder,
    )


def _folder_and_name(field: Field, has_tests: bool) -> tuple[str, str]:
    in_a_package = re.fullmatch(r"((?:\w+/)+)(\w+\.py)", field.text()) if has_tests else None
    return (in_a_package[1], in_a_package[2]) if in_a_package else ("", field.identifier())


def _check_together(entry: Field, keys: Keys, starter: str | None, version: int) -> None:
    if "boxes" in keys and not (starter and "function" in keys):
        keys["boxes"].fail('a problem with boxes needs a "function", and a starter that has them.')
    for key in ("grid", "accept", "accept_strict", "variant", *["valid"] * (version < 2)):
        if key in keys and "function" not in keys:
            keys[key].fail(f'"{key}" is only for a problem that has a "function".')
    if ("mistakes" in keys) != ("variant" in keys):
        entry.fail('"mistakes" and "variant" go together: the variant acts the mistakes out.')


def _compare(problem: Keys, version: int) -> Compare:
    keys = keys_of(problem["compare"], "compare") if "compare" in problem else {}
    aspects = ("case", "spaces", "punctuation", "order")
    arguments = problem.get("arguments")
    return Compare(
        ignored=tuple(key for key in aspects if key in keys and keys[key].choice(["ignore"])),
        tolerance=float(keys["tolerance"].amount(zero_too=True)) if "tolerance" in keys else None,
        only_numbers=bool("only" in keys and keys["only"].choice(["numbers"])),
        exact_messages=bool("messages" in keys and keys["messages"].choice(["exact"])),
        arguments=arguments.choice(("changed", "unchanged", "either")) if arguments else "",
        has_hook="same" in problem,
        forgives_slips=version > 1,
    )


def _boxes(field: Field) -> BoxesSpec:
    keys = keys_of(field, "boxes")
    variables = keys["variables"].entries() if "variables" in keys else {}
    for expression in variables.values():
        try:
            ast.parse(expression.text(), mode="eval")
        except SyntaxError:
            expression.fail(f"{expression.name} must be a Python expression over the parameters.")
    editions = []
    for edition in keys["other_editions"].items() if "other_editions" in keys else []:
        head, bar, tail = edition.text().partition("|")
        if not bar:
            edition.fail("an edition is a fingerprint, as `grader verify` prints it.")
        editions.append(Edition(tuple(head.split()), tuple(tail.split())))
    return BoxesSpec(
        tuple((name, expression.text()) for name, expression in variables.items()),
        tuple(editions),
        str(keys["penalty"].amount(zero_too=True)) if "penalty" in keys else "0",
    )


def _grid(field: Field) -> tuple[str, bool]:
    keys = keys_of(field, "grid")
    return keys["parameter"].text(), is_on(keys, "square")


def _random(field: Field, owners: Collection[str], version: int) -> RandomSpec:
    keys = keys_of(field, "random")
    count = keys["count"].integer(least=1) if "count" in keys else 100
    recipes = tuple(read_recipe(each, version) for each in keys["values"].items())
    return RandomSpec(count, owner_of(field, keys, owners), recipes)


def _hook(field: Field) -> Hook:
    file, _, function = field.text().rpartition(":")
    if not file:
        field.fail(f"{field.name} must name a file and a function, such as rules.py:accepted.")
    if not field.bundle.has(file):
        field.fail(f"there is no file {field.bundle.path(file)}.")
    if not callable(getattr(field.bundle.module(file), function, None)):
        field.fail(f"{file} has no function called {function}.")
    return Hook(file, function)


def _mistake(entry: Field) -> Mistake:
    keys = keys_of(entry, "mistake")
    look_at = (
        tuple(kind.choice(KINDS) for kind in keys["look_at"].items()) if "look_at" in keys else ()
    )
    forms = tuple(form.text() for form in keys["forms"].items()) if "forms" in keys else ()
    title, hint = keys["title"].text(), keys["hint"].text()
    return Mistake(keys["id"].identifier(), title, hint, forms or ("",), look_at)


def _equivalent(entry: Field) -> Equivalent:
    keys = keys_of(entry, "equivalent")
    line, becomes, reason = (keys[key].text().strip() for key in ("line", "becomes", "reason"))
    if not reason:
        keys["reason"].fail("say why this mutant behaves as the reference does.")
    return Equivalent(line, becomes, reason, entry.place)
