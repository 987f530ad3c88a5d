"""Reads assignment.yaml into a Spec. Each mistake is reported with its file and line."""

import ast
import re
from collections.abc import Collection, Iterable
from fractions import Fraction
from pathlib import Path
from typing import Any, get_args

from grader.assignment.bundle import REFERENCE_FOLDER, SPEC_FILE, Bundle
from grader.assignment.fields import Field, read_yaml
from grader.assignment.recipes import read_recipe
from grader.assignment.spec import (
    Aspect,
    BoxesSpec,
    CaseSpec,
    Equivalent,
    Hook,
    Item,
    Mistake,
    ProblemSpec,
    RandomSpec,
    Spec,
)
from grader.cases import Limits
from grader.results import Feedback
from grader.source.boxes import Edition
from grader.source.line_kinds import KINDS

FORMAT = 1
HOOKS = (
    *("generator", "classify", "accept", "accept_strict", "valid", "traits", "variant"),
    *("stdin", "expected_cells", "reported_cells"),
)
_NAME = re.compile(r"\w[\w.-]*")
_DEFAULT_ITEM = Item("answers", "Right answers", "10")

Keys = dict[str, Field]


def read_spec(bundle: Bundle) -> Spec:
    root = read_yaml(bundle, SPEC_FILE, "the assignment")
    version = root.entries().get("format")
    if version and version.integer() != FORMAT:
        version.fail(f"this grader reads format {FORMAT} only. Upgrade grader.")
    keys = root.mapping("problems", "format name title seed ties feedback statement limits")
    limits = _limits(keys.get("limits"), Limits())
    entries = keys["problems"].items()
    if not entries:
        keys["problems"].fail("an assignment needs at least one problem.")
    _require_unique(entries, "id")
    name = _identifier(keys["name"]) if "name" in keys else Path(bundle.label).resolve().name
    return Spec(
        name,
        _text(keys, "title", name),
        keys["seed"].integer() if "seed" in keys else 0,
        "ties" in keys and keys["ties"].choice(("any", "strict")) == "strict",
        keys["feedback"].choice(get_args(Feedback)) if "feedback" in keys else "everything",
        _file(keys, "statement", "statement.md", bundle),
        tuple(_problem(entry, limits) for entry in entries),
    )


def _text(keys: Keys, key: str, default: str) -> str:
    return keys[key].text() if key in keys else default


def _file(keys: Keys, key: str, default: str, bundle: Bundle) -> str | None:
    if key in keys:
        return keys[key].file_name()
    return default if bundle.has(default) else None


def _identifier(field: Field) -> str:
    if not _NAME.fullmatch(field.text()):
        field.fail(f"{field.name} may hold only letters, digits, dots, hyphens and underscores.")
    return field.text()


def _require_unique(entries: Iterable[Field], key: str) -> None:
    seen = set()
    for entry in entries:
        if field := entry.entries().get(key):
            if field.text() in seen:
                field.fail(f'the {key} "{field.text()}" is used twice.')
            seen.add(field.text())


def _limits(field: Field | None, inherited: Limits) -> Limits:
    keys = field.mapping("", " ".join(Limits._fields)) if field else {}
    given: dict[str, Any] = {
        key: float(value.amount()) if key.endswith("seconds") else value.integer(least=1)
        for key, value in keys.items()
    }
    return inherited._replace(**given)


def _problem(entry: Field, limits: Limits) -> ProblemSpec:
    keys = entry.mapping(
        "id",
        "title file points function reference starter limits boxes grid rubric cases random "
        "mistakes equivalent_mutants " + " ".join(HOOKS),
    )
    problem_id = _identifier(keys["id"])
    function = _identifier(keys["function"]) if "function" in keys else None
    default_reference = f"{REFERENCE_FOLDER}/{problem_id}.py"
    reference = _file(keys, "reference", default_reference, entry.bundle)
    if reference is None:
        entry.fail(f"put this problem's solution in {entry.bundle.path(default_reference)}.")
    starter = _file(keys, "starter", f"starters/{problem_id}.py", entry.bundle)
    if "boxes" in keys and not (starter and function):
        keys["boxes"].fail('a problem with boxes needs a "function", and a starter that has them.')
    for key in ("grid", "accept", "accept_strict", "variant", "valid"):
        if key in keys and not function:
            keys[key].fail(f'"{key}" is only for a problem that has a "function".')
    if ("mistakes" in keys) != ("variant" in keys):
        entry.fail('"mistakes" and "variant" go together: the variant acts the mistakes out.')
    rubric, switched_off = _rubric(keys.get("rubric"), function, "boxes" in keys)
    owners = [item.id for item in rubric if item.checks == "answer"] + sorted(switched_off)
    on_stdin = function is None or "boxes" in keys
    cases = _listed(keys, "cases")
    _require_unique(cases, "name")
    _require_unique(_listed(keys, "mistakes"), "id")
    points = (
        keys["points"].amount() if "points" in keys else sum(Fraction(i.points) for i in rubric)
    )
    return ProblemSpec(
        id=problem_id,
        title=_text(keys, "title", function or problem_id),
        file_name=_identifier(keys["file"]) if "file" in keys else f"{problem_id}.py",
        points=str(points),
        function=function,
        reference=reference,
        starter=starter,
        limits=_limits(keys.get("limits"), limits),
        boxes=_boxes(keys["boxes"]) if "boxes" in keys else None,
        grid=_grid(keys["grid"]) if "grid" in keys else None,
        rubric=rubric,
        switched_off=switched_off,
        cases=tuple(_case(case, n, owners, on_stdin) for n, case in enumerate(cases, 1)),
        random=_random(keys["random"], owners) if "random" in keys else None,
        hooks={key: _hook(keys[key]) for key in HOOKS if key in keys},
        mistakes=tuple(map(_mistake, _listed(keys, "mistakes"))),
        equivalents=tuple(map(_equivalent, _listed(keys, "equivalent_mutants"))),
        place=entry.place,
    )


def _listed(keys: Keys, key: str) -> list[Field]:
    return keys[key].items_here_or_in_file() if key in keys else []


def _rubric(
    field: Field | None, function: str | None, boxed: bool
) -> tuple[tuple[Item, ...], frozenset[str]]:
    if field is None:
        return (_DEFAULT_ITEM,), frozenset()
    _require_unique(field.items(), "id")
    aspects = set(get_args(Aspect)) - {"state" if boxed else "parameters"}
    items, switched_off = [], set()
    for entry in field.items():
        keys = entry.mapping("id points", "title checks key parameter enabled")
        checks = "answer"
        if "checks" in keys:
            checks = keys["checks"].choice(sorted(aspects) if function else ["answer"])
        needed = {"key": "key", "parameters": "parameter"}.get(checks)
        if keys.keys() & {"key", "parameter"} != ({needed} if needed else set()):
            entry.fail('"key" goes with "checks: key", and "parameter" with "checks: parameters".')
        item_id = _identifier(keys["id"])
        title, points = _text(keys, "title", item_id), str(keys["points"].amount())
        if "enabled" in keys and not keys["enabled"].flag():
            switched_off.add(item_id)
        else:
            subject = keys[needed].text() if needed else None
            items.append(Item(item_id, title, points, checks, subject))  # type: ignore[arg-type]
    if not any(item.checks == "answer" for item in items):
        field.fail("the rubric needs at least one item that checks answers.")
    return tuple(items), frozenset(switched_off)


def _owner(entry: Field, keys: Keys, owners: Collection[str]) -> str:
    if "item" not in keys and len(owners) > 1:
        entry.fail(f'say which rubric item this belongs to, with "item": {", ".join(owners)}.')
    return str(keys["item"].choice(owners)) if "item" in keys else next(iter(owners))


def _case(entry: Field, number: int, owners: Collection[str], on_stdin: bool) -> CaseSpec:
    if on_stdin:
        keys = entry.mapping("stdin", "name item hidden returns prints")
    else:
        keys = entry.mapping("", "args call name item hidden returns after")
        if ("args" in keys) == ("call" in keys):
            entry.fail('a case needs either "args" or "call".')
    stdin = keys["stdin"].text() if on_stdin else None
    args = None
    if not on_stdin:
        args = [a.value() for a in keys["args"].items()] if "args" in keys else _call(keys["call"])
    worked: dict[str, Any] = {key: keys[key].value() for key in ("returns", "after") if key in keys}
    if "prints" in keys:
        worked["prints"] = keys["prints"].text()
    return CaseSpec(
        _text(keys, "name", f"case {number}"),
        _owner(entry, keys, owners),
        "hidden" in keys and keys["hidden"].flag(),
        stdin + "\n" if stdin and not stdin.endswith("\n") else stdin,
        args,
        worked,
        entry.place,
    )


def _call(field: Field) -> list[Any]:
    try:
        call = ast.parse(field.text().strip(), mode="eval").body
        if isinstance(call, ast.Call) and not call.keywords:
            return [ast.literal_eval(argument) for argument in call.args]
    except (SyntaxError, ValueError):
        pass
    field.fail('"call" must be a Python call with plain values, such as total([1, 2], "a").')


def _boxes(field: Field) -> BoxesSpec:
    keys = field.mapping("", "variables other_editions penalty")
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
    keys = field.mapping("parameter", "square")
    return keys["parameter"].text(), "square" in keys and keys["square"].flag()


def _random(field: Field, owners: Collection[str]) -> RandomSpec:
    keys = field.mapping("values", "count item")
    count = keys["count"].integer(least=1) if "count" in keys else 100
    recipes = tuple(map(read_recipe, keys["values"].items()))
    return RandomSpec(count, _owner(field, keys, owners), recipes)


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
    keys = entry.mapping("id title hint", "forms look_at")
    look_at = (
        tuple(kind.choice(KINDS) for kind in keys["look_at"].items()) if "look_at" in keys else ()
    )
    forms = tuple(form.text() for form in keys["forms"].items()) if "forms" in keys else ()
    title, hint = keys["title"].text(), keys["hint"].text()
    return Mistake(_identifier(keys["id"]), title, hint, forms or ("",), look_at)


def _equivalent(entry: Field) -> Equivalent:
    keys = entry.mapping("line becomes reason")
    line, becomes, reason = (keys[key].text().strip() for key in ("line", "becomes", "reason"))
    if not reason:
        keys["reason"].fail("say why this mutant behaves as the reference does.")
    return Equivalent(line, becomes, reason, entry.place)
