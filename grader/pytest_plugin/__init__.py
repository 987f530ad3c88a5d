"""`pytest --grade SOURCE`. Every pytest run loads this file, so it only declares the options."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("grader", "grading a class")
    group.addoption(
        "--grade",
        metavar="SOURCE",
        help="Grade a class instead of collecting tests: one test for each student and problem.",
    )
    group.addoption(
        "--grade-assignment",
        metavar="NAME|DIR",
        help="A shipped assignment, or a folder with an assignment.yaml.",
    )
    group.addoption(
        "--grade-fail-under",
        metavar="MARK",
        help="What each problem needs to pass: points (8) or a percentage (80%%). By default, all.",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    source = early_config.known_args_namespace.grade
    if source is not None:
        from grader.pytest_plugin.isolation import shut_out_submissions

        shut_out_submissions(early_config, source)


def pytest_configure(config: pytest.Config) -> None:
    if config.option.grade is not None and not config.option.help:
        from grader.pytest_plugin.grading import Grading

        config.pluginmanager.register(Grading(config), "grader-grading")
    elif config.option.grade_assignment or config.option.grade_fail_under:
        raise pytest.UsageError("--grade-assignment and --grade-fail-under need --grade SOURCE.")
