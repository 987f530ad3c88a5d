"""`pytest --grade SOURCE`. Every pytest run loads this, so until it is asked it does nothing.

It lies outside the `grader` package, and declares no option in advance, because another project
may have a `grader.py` or a `--grade` of its own.
"""

import os
import re
import site
import sys
from collections.abc import Generator
from pathlib import Path

import pytest

_OPTIONS = {
    "--grade": (
        "SOURCE",
        "Grade a class instead of collecting tests: one test for each student and problem.",
    ),
    "--grade-assignment": (
        "NAME|DIR",
        "A shipped assignment, or a folder with an assignment.yaml.",
    ),
    "--grade-fail-under": (
        "MARK",
        "What each problem needs to pass: points (8) or a percentage (80%%). By default, all.",
    ),
}
_ASKED = pytest.StashKey[bool]()


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> Generator[None, None, None]:
    given = {
        word.partition("=")[0]: word.partition("=")[2] or following
        for word, following in zip(args, [*args[1:], ""], strict=False)
        if word.partition("=")[0] in _OPTIONS
    }
    if given and not _has_options(parser) and not _project_declares(early_config, given):
        early_config.stash[_ASKED] = True
        _add_options(parser)
        if "--grade" in given:
            _shut_out_submissions(early_config, given["--grade"])
    yield
    if early_config.known_args_namespace.help and not _has_options(parser):
        _add_options(parser)


def pytest_configure(config: pytest.Config) -> None:
    if not config.stash.get(_ASKED, False) or config.option.help:
        return
    if config.option.grade is None:
        raise pytest.UsageError("--grade-assignment and --grade-fail-under need --grade SOURCE.")
    from grader.pytest_plugin.grading import Grading

    config.pluginmanager.register(Grading(config), "grader-grading")


def _add_options(parser: pytest.Parser) -> None:
    group = parser.getgroup("grader", "grading a class")
    for name, (metavar, text) in _OPTIONS.items():
        group.addoption(name, metavar=metavar, help=text)


def _has_options(parser: pytest.Parser) -> bool:
    _, unknown = parser.parse_known_and_unknown_args([f"{name}=1" for name in _OPTIONS])
    return len(unknown) < len(_OPTIONS)


def _project_declares(config: pytest.Config, given: dict[str, str]) -> bool:
    """A conftest.py may be a student's, so it is read and not imported. None in SOURCE counts."""
    known, here = config.known_args_namespace, config.invocation_params.dir
    if known.inifilename == os.devnull or known.noconftest:
        return False
    source = (here / given["--grade"]).resolve() if given.get("--grade") else None
    named = [here / argument.partition("::")[0] for argument in known.file_or_dir]
    starts = [here, *named, *(config.rootpath / path for path in config.getini("testpaths"))]
    folders = {folder for path in starts for folder in (path, *path.parents, *path.glob("test*"))}
    declared = set()
    for conftest in (folder.resolve() / "conftest.py" for folder in folders):
        if os.path.isfile(conftest) and not (source and conftest.is_relative_to(source)):
            text = conftest.read_bytes().decode(errors="replace")
            declared |= set(re.findall(r"""["'](--grade[\w-]*)["']""", text))
            if "pytest_plugins" in text and not (source and os.path.exists(source)):
                declared.add("--grade")  # One of those may declare it, and this is no class.
    return given.keys() <= declared


def _shut_out_submissions(config: pytest.Config, source: str) -> None:
    """Runs before any conftest.py is looked for, and before the engine is imported."""
    config.known_args_namespace.noconftest = True
    root = (config.invocation_params.dir / source).resolve()
    # `python -m pytest` and the `pythonpath` setting add folders. A venv may lie in SOURCE too.
    homes = (sys.prefix, sys.base_prefix, site.getuserbase())
    installed = [home for home in (Path(each).resolve() for each in homes) if home != root]

    def is_students(folder: Path) -> bool:
        return folder.is_relative_to(root) and not any(
            folder.is_relative_to(home) and home.is_relative_to(root) for home in installed
        )

    patch = pytest.MonkeyPatch()
    config.add_cleanup(patch.undo)
    patch.setattr(sys, "path", [each for each in sys.path if not is_students(Path(each).resolve())])
    patch.setenv("PYTHONSAFEPATH", "1")  # An xdist worker starts with `python -c`.
