"""Reads assignment.yaml into a Spec. Each mistake is reported with its file and line."""

import ast
import re
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from fractions import Fraction
from pathlib import Path

from grader.assignment.bundle import REFERENCE_FOLDER, SPEC_FILE, Bundle
from grader.assignment.case_specs import read_case, read_hook
from grader.assignment.course_files import (
    read_prelude,
    read_reference_paths,
    read_supplied,
    read_tests,
    read_tests_for,
)
from grader.assignment.fields import Field, read_yaml
from grader.assignment.recipes import read_recipe
from grader.assignment.rubrics import RUNS, owner_of, read_rubric
from grader.assignment.rules import read_rules
from grader.assignment.schema import Keys, definition_of, require_unique
from grader.assignment.spec import (
    BoxesSpec,
    CaseSpec,
    Equivalent,
    Mistake,
    ProblemSpec,
    RandomSpec,
    Spec,
)
from grader.assignment.upgrading import upgrade
from grader.cases import TODAY, Compare, Limits
from grader.source.boxes import Edition
from grader.source.line_kinds import KINDS

_IGNORABLE = ("case", "spaces", "punctuation", "order", "position", "color", "width")


def read_spec(bundle: Bundle) -> Spec:
    root = read_yaml(bundle, SPEC_FILE, "the assignment")
    upgrade(root)
    keys = Keys(root, definition_of("assignment"))
    if not keys["problems"]:
        keys.fields["problems"].fail("an assignment needs at least one problem.")
    require_unique(keys["problems"], "id")
    name = keys["name"] or Path(bundle.label).resolve().name
    return Spec(
        name,
        keys["title"] or name,
        keys["seed"],
        keys["ties"] == "strict",
        keys["feedback"],
        _file(keys, "statement", ["statement.md"]),
        tuple(_problem(problem, keys) for problem in keys["problems"]),
        _day(keys.fields["today"]) if "today" in keys else TODAY,
    )


def _day(field: Field) -> date:
    with suppress(ValueError):
        if (day := date.fromisoformat(field.text())).year in range(1971, 3000):
            return day
    field.fail('"today" must be a date from 1971 on, written as 2026-01-31.')


def _file(keys: Keys, key: str, defaults: list[str]) -> str | None:
    found = filter(keys.field.bundle.has, defaults)
    return keys.fields[key].file_name() if key in keys else next(found, None)


def _problem(keys: Keys, assignment: Keys) -> ProblemSpec:
    tests, tests_for = read_tests(keys), read_tests_for(keys)
    file_name = f"test_{tests_for.module}.py" if tests_for else f"{keys['id']}.py"
    folder, slash, file_name = (keys["file"] or file_name).rpartition("/")
    if not re.fullmatch(r"(\w+/)*" * bool(tests) + r"\w[\w.-]*", folder + slash + file_name):
        keys.fields["file"].fail(
            '"file" may hold only letters, digits, dots, hyphens and underscores.'
        )
    solved_name = f"{tests_for.module}.py" if tests_for else file_name
    if tests_for and file_name == solved_name:
        keys.fields["file"].fail(
            f'"file" is the student\'s file of tests, such as test_{solved_name}.'
        )
    references = [f"{REFERENCE_FOLDER}/{name}" for name in (f"{keys['id']}.py", solved_name)]
    reference = _file(keys, "reference", references)
    if reference is None:
        keys.field.fail(f"put this problem's solution in {keys.field.bundle.path(references[1])}.")
    starter = _file(keys, "starter", [f"starters/{keys['id']}.py", f"starters/{file_name}"])
    _check_together(keys, starter)
    rubric, switched_off = read_rubric(keys)
    rules = read_rules(keys)
    if any(item.checks == "source" for item in rubric) and not any(rules):
        keys.fields["rubric"].fail(
            '"checks: source" could not fail. Give "forbid" or "require" too.'
        )
    owners = [item.id for item in rubric if item.checks == "answer"] + sorted(switched_off)
    cases, mistakes = keys["cases"] or (), keys["mistakes"] or ()
    require_unique(cases, "name")
    is_per_case = (keys["scoring"] or assignment["scoring"]) == "per-case"
    for case in cases:
        if "weight" in case and not is_per_case:
            case.fields["weight"].fail('"weight" counts only under "scoring: per-case". Add that.')
    named = tuple(read_case(case, n, owners, keys) for n, case in enumerate(cases, 1))
    if RUNS in rubric and not (named or keys.keys() & {"function", "random", "generator"}):
        named = (CaseSpec("case 1", RUNS.id, False, None, None, {}, keys.field.place),)
    require_unique(mistakes, "id")
    limits = {**(assignment["limits"] or {}), **(keys["limits"] or {})}
    limits |= {key: float(limits[key]) for key in limits if key.endswith("seconds")}
    hooks = (key for key in keys if keys.properties[key].get("$ref", "").endswith("/hook"))
    return ProblemSpec(
        id=keys["id"],
        title=keys["title"] or keys["function"] or keys["id"],
        file_name=file_name,
        points=str(keys["points"] or sum(Fraction(item.points) for item in rubric)),
        function=keys["function"],
        reference=reference,
        starter=starter,
        limits=Limits(**limits),
        boxes=_boxes(keys["boxes"]) if "boxes" in keys else None,
        grid=keys["grid"] and (keys["grid"]["parameter"], bool(keys["grid"]["square"])),
        rubric=rubric,
        switched_off=switched_off,
        cases=named,
        random=keys["random"] and _random(keys["random"], owners),
        hooks={key: read_hook(keys.fields[key]) for key in hooks},
        mistakes=tuple(map(_mistake, mistakes)),
        equivalents=tuple(map(_equivalent, keys["equivalent_mutants"] or ())),
        place=keys.field.place,
        is_per_case=is_per_case or bool(tests or tests_for),
        states_points="points" in keys or "rubric" in keys,
        supplied=read_supplied(keys, reference),
        reference_paths=read_reference_paths(keys),
        prelude=read_prelude(keys),
        compare=_compare(keys),
        rules=rules,
        tests=tests,
        tests_for=tests_for,
        folder=folder + slash,
    )


def _check_together(keys: Keys, starter: str | None) -> None:
    if "boxes" in keys and not (starter and "function" in keys):
        keys.fields["boxes"].fail(
            'a problem with boxes needs a "function", and a starter that has them.'
        )
    for key in ("grid", "accept", "accept_strict", "variant"):
        if key in keys and "function" not in keys:
            keys.fields[key].fail(f'"{key}" is only for a problem that has a "function".')
    for key in ("same", "accept", "boxes", "tests", "tests_for"):
        if key in keys and "holds" in keys:
            keys.fields["holds"].fail(f'a problem cannot have both "holds" and "{key}".')
    if ("mistakes" in keys) != ("variant" in keys):
        keys.field.fail('"mistakes" and "variant" go together: the variant acts the mistakes out.')


def _compare(problem: Keys) -> Compare:
    keys = problem["compare"] or {}
    return Compare(
        ignored=tuple(key for key in _IGNORABLE if key in keys),
        tolerance=float(keys["tolerance"]) if "tolerance" in keys else None,
        only_numbers="only" in keys,
        messages=keys.get("messages", ""),
        arguments=problem["arguments"] or "",
        has_hook="same" in problem,
        holds="holds" in problem,
        exact_draws="draws" in keys,
    )


def _boxes(keys: Keys) -> BoxesSpec:
    for expression in keys.fields["variables"].entries().values() if keys["variables"] else ():
        try:
            ast.parse(expression.text(), mode="eval")
        except SyntaxError:
            expression.fail(f"{expression.name} must be a Python expression over the parameters.")
    editions = []
    for edition in keys["other_editions"] or ():
        head, bar, tail = edition.partition("|")
        if not bar:
            keys.fields["other_editions"].fail(
                "an edition is a fingerprint, as `grader verify` prints it."
            )
        editions.append(Edition(tuple(head.split()), tuple(tail.split())))
    variables = keys["variables"] or {}
    return BoxesSpec(tuple(variables.items()), tuple(editions), str(keys["penalty"]))


def _random(keys: Keys, owners: Collection[str]) -> RandomSpec:
    return RandomSpec(
        keys["count"], owner_of(keys, owners), tuple(map(read_recipe, keys["values"]))
    )


def _mistake(keys: Keys) -> Mistake:
    kinds = keys.fields["look_at"].items() if "look_at" in keys else ()
    look_at = tuple(kind.choice(KINDS) for kind in kinds)
    return Mistake(keys["id"], keys["title"], keys["hint"], tuple(keys["forms"] or [""]), look_at)


def _equivalent(keys: Keys) -> Equivalent:
    line, becomes, reason = (keys[key].strip() for key in ("line", "becomes", "reason"))
    if not reason:
        keys.fields["reason"].fail("say why this mutant behaves as the reference does.")
    return Equivalent(line, becomes, reason, keys.field.place)
