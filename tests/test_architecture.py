"""The rules of docs/architecture.md that `lint-imports` does not check. Each is shown to fail."""

import ast
import re
from collections import Counter
from functools import cache
from graphlib import CycleError, TopologicalSorter

import pytest
from support import ROOT

from grader.store import paths

ENGINE = ROOT / "grader"
OF_A_KIND = {"tests", "tests_for", "boxes", "function", "is_gate"}
PYTESTS_ACTIONS = {"test", "suite"}
# What is left. Most use a function's name where there is one, and would hold for any new kind.
ALLOWED = {
    "grader.authoring.verify": ["'mutants' in other.kind.verified_by"],
    "grader.grading.style": ["lint.name.rpartition('.')[2] in kind.names"],
    "grader.inquiry": ["self.kind.function"],
    "grader.intake.choosing": [
        "problem.function in each.outline.bound",
        "problem.function in program.outline.bound",
    ],
    "grader.repair.proposals": ["verdict.called in kind.names"],
    "grader.suite.generating": ["spec.function"],
}


@cache
def modules():
    """Each one's tree, by its dotted name."""
    files = (path for path in ENGINE.rglob("*.py") if "examples" not in path.parts)
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): ast.parse(path.read_bytes())
        for path in files
    }


def imports_of(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def conditions(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.If | ast.IfExp | ast.While | ast.Assert):
            yield node.test
        elif isinstance(node, ast.comprehension):
            yield from node.ifs
        elif isinstance(node, ast.Match):
            yield node.subject
        elif isinstance(node, ast.BoolOp):
            yield from node.values[:-1]
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            yield node.operand
        elif isinstance(node, ast.Compare):
            yield node


def reads_the_kind(node):
    """Whether it is something that differs between kinds of problem, or the kind itself."""
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("isinstance", "type"):
        return ast.unparse(node.args[0]).rpartition(".")[2] == "kind"
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in (
        "bool",
        "hasattr",
        "getattr",
    ):
        return reads_the_kind(node.args[0]) or ast.unparse(node.args[0]).endswith("kind")
    if isinstance(node, ast.Compare):
        parts = [node.left, *node.comparators]
        texts = {
            each.value for p in parts for each in ast.walk(p) if isinstance(each, ast.Constant)
        }
        is_of_pytest = ast.unparse(node.left).endswith("action") and texts & PYTESTS_ACTIONS
        return bool(is_of_pytest) or any(map(reads_the_kind, parts))
    if not isinstance(node, ast.Attribute):
        return False
    owner = ast.unparse(node.value).rpartition(".")[2]
    return owner == "kind" or (node.attr in OF_A_KIND and owner in ("spec", "problem", "other"))


def questions_about_the_kind(tree):
    found = [ast.unparse(each) for each in conditions(tree) if reads_the_kind(each)]
    one_kind = re.compile(r"grader\.kinds\.(?!base|loading)\w+$")
    return sorted({*found, *filter(one_kind.match, imports_of(tree))})


def test_only_kinds_and_the_yaml_ask_which_kind_a_problem_is():
    """In `tagging`, a kind is a value's class."""
    asking = {
        name: questions
        for name, tree in modules().items()
        if not name.startswith(("grader.kinds", "grader.assignment", "grader.tagging"))
        and (questions := questions_about_the_kind(tree))
    }
    assert asking == ALLOWED


@pytest.mark.parametrize(
    "code",
    [
        "if problem.kind.is_thorough: pass",
        "x = 1 if not inquiry.kind.repeats_its_calls else 2",
        "is_whole = kind.runs_whole_file or other",
        "[p for p in problems if p.kind.is_secret]",
        "if self.spec.tests_for: pass",
        "a = spec.boxes is None",
        "a = case.action in ('test', 'suite')",
        "if isinstance(problem.kind, Script): pass",
        "from grader.kinds.script import Script",
    ],
)
def test_any_spelling_of_that_question_is_seen(code):
    assert questions_about_the_kind(ast.parse(code))


def circle_among(trees):
    """Imports that are only for types, or inside a function, count too."""
    graph = {name: set(imports_of(tree)) & trees.keys() for name, tree in trees.items()}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return None


def test_no_modules_import_one_another():
    assert circle_among(modules()) is None
    circle = {"a": "if TYPE_CHECKING: from b import B", "b": "def f():\n import a"}
    assert circle_among({name: ast.parse(code) for name, code in circle.items()})


def paths_named(tree):
    names = {value for key, value in vars(paths).items() if key.isupper() and "." in value}
    return {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)} & names


def test_only_the_store_names_a_file_of_the_results_folder():
    naming = {name for name, tree in modules().items() if paths_named(tree)}
    # Intake passes over a results folder that lies in a download, and a template has a page's name.
    assert naming == {"grader.store.paths", "grader.intake.folders", "grader.similarity.page"}
    assert paths_named(ast.parse("folder / 'grades.csv'"))


def test_one_word_names_one_class():
    tops = (node for tree in modules().values() for node in tree.body)
    names = Counter(node.name for node in tops if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_engine_knows_no_one_assignment():
    names = "willWordFit|findHorizontally|findVertically|word_counter|far-edge"
    names += "|DIR_[UDLR]|myPuzz|numSize|wordList|STOP!"
    sources = (
        path for path in ENGINE.rglob("*") if path.is_file() and "__pycache__" not in path.parts
    )
    assert [path for path in sources if re.search(names, path.read_text())] == []


def test_each_package_has_tests_of_its_own():
    packages = {path.parent.name for path in ENGINE.glob("*/__init__.py")}
    assert packages == {path.parent.name for path in ROOT.glob("tests/*/test_*.py")} - {"windows"}
