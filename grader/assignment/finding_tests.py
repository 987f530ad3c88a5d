"""Finds the tests in a file or a folder. Otter's two formats become one, which pytest can run."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath
from textwrap import dedent

from grader.assignment.bundle import Bundle
from grader.assignment.fields import Field, mistake_at
from grader.assignment.spec import TestFile
from grader.source.outline import outline

_NAMED_AS_TESTS = re.compile(r"test.*\.(py|txt|rst|md)|.*_test\.py")
_OTTERS_OPTIONS = ("points", "hidden", "failure_message")


def is_otters(text: str) -> bool:
    found = outline(text)
    return "otter" in found.imports and "test_case" in found.mentioned


def _is_in_ok_format(text: str) -> bool:
    found = outline(text)
    return "test" in found.variables and "suites" in found.strings


def find_tests(field: Field, path: str, hidden: bool, others: Collection[str]) -> list[TestFile]:
    """`others` are files that belong to another key, even if they lie in this folder."""
    bundle = field.bundle
    if not bundle.path(path).is_dir():
        return [TestFile(path, _runnable(bundle, path), hidden, field.place)]
    tests, files = [], []
    for name in (name for name in bundle.files_in(path) if name not in others):
        if not bundle.holds(name):
            field.fail(f"{name} is a link that leaves the assignment's folder. Copy it inside.")
        text = _runnable(bundle, name) if name.endswith(".py") else ""
        if is_otters(text) or _holds_tests(bundle, name):
            tests.append(name)
        files.append((name, bundle.read_bytes(name)))
    if not tests:
        field.fail(f"there is no test in {bundle.path(path)}. Name each file of tests test_....py.")
    beside = {name: tuple(file for file in files if file[0] != name) for name in tests}
    return [TestFile(n, _runnable(bundle, n), hidden, field.place, path, beside[n]) for n in tests]


def _holds_tests(bundle: Bundle, name: str) -> bool:
    """A file such as test_input.txt or test_helpers.py is only named as if it did."""
    if not _NAMED_AS_TESTS.fullmatch(PurePosixPath(name).name):
        return False
    text = bundle.read(name)
    if not name.endswith(".py"):
        return ">>>" in text
    found = outline(text)
    names = (*found.written, *found.empty, *found.bound, *found.strings)
    return any(each.lower().startswith("test") or ">>>" in each for each in names)


def _runnable(bundle: Bundle, name: str) -> str:
    """The file's text. In Otter's OK format, each case becomes a function of its other format."""
    text = bundle.read(name)
    if not (name.endswith(".py") and _is_in_ok_format(text)):
        return text
    try:
        test = bundle.module(name).test
        (suite,) = test["suites"]
        if suite.get("setup", "").strip() or suite.get("teardown", "").strip():
            raise ValueError("it has a setup or a teardown")
        lines = ["from otter.test_files import run_examples, test_case"]
        lines += [f"{key} = {test.get(key)!r}" for key in ("name", "points", "all_or_nothing")]
        title = re.sub(r"\W", "_", PurePosixPath(name).stem).lstrip("_")
        for number, case in enumerate(suite["cases"], 1):
            options = {"hidden": True} | {key: case[key] for key in _OTTERS_OPTIONS if key in case}
            function = f"{title if title.isidentifier() else 'q' + title}_case_{number}"
            lines += [f"@test_case(**{options!r})", f"def {function}():"]
            lines.append(f"    run_examples({dedent(case['code'])!r})")
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        message = (
            'Otter\'s OK format has one of "suites", with no setup, whose "cases" each have '
            f'"code". This file differs: {type(error).__name__}: {error}.'
        )
        raise mistake_at(bundle, (name, 1), message) from error
    return "\n".join(lines) + "\n"
