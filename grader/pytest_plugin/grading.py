"""Stands in for pytest's collection: a collector for each student, a test for each problem."""

import os
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import click
import pytest

from grader.assignment.bundle import shipped_names, shipped_root
from grader.cli import options
from grader.errors import UnusableError
from grader.grading.examiner import Examiner
from grader.grading.grade import Settings, grade
from grader.grading.workers import with_examiner
from grader.intake.records import Submission
from grader.intake.whole_class import read_class
from grader.kinds.loading import load_assignment
from grader.pytest_plugin.isolation import refuse_students_settings
from grader.report.disclosure import for_student
from grader.report.plain import one_line, printable
from grader.report.terminal import problem_text
from grader.report.wording import graders_failures
from grader.results import StudentResult
from grader.run.runner import sandbox_for_others
from grader.suite.records import Problem

# The engine's own limits end a problem far sooner, even on a busy machine.
BACKSTOP_FACTOR, BACKSTOP_START_SECONDS = 30, 120


@click.command()
@options.fail_under_option
@options.portable_option
def _as_the_command_reads(fail_under: options.PassMark, portable: bool) -> tuple[Any, bool]:
    return fail_under, portable


class Grading:
    def __init__(self, config: pytest.Config) -> None:
        if config.option.file_or_dir:
            raise pytest.UsageError("--grade takes the place of paths. Choose tests with -k.")
        config.args = []
        here = config.invocation_params.dir
        self.source = here / config.option.grade
        name = config.option.grade_assignment or options.DEFAULT_ASSIGNMENT
        if name in shipped_names():  # and never a student's folder of that name
            name = str(shipped_root() / "testcases" / name)
        try:
            self.pass_mark, portable = _as_the_command_reads.main(
                ["--fail-under", config.option.grade_fail_under or "100%"], standalone_mode=False
            )
            assignment = load_assignment(name, True, sandbox_for_others(portable, False))
            self.suite, private = assignment.suite, assignment.bundle.folders()
            self.intake = read_class(self.source, self.suite.wanted, {}, private)
        except click.BadParameter as error:
            raise pytest.UsageError(f"--grade-fail-under: {error.message}") from error
        except UnusableError as error:
            raise pytest.UsageError(printable(str(error))) from error
        least = min(Fraction(problem.points) for problem in self.suite.problems)
        if self.pass_mark.amount > (100 if self.pass_mark.is_percentage else float(least)):
            raise pytest.UsageError(
                "--grade-fail-under is for each problem, and right work could not reach it. "
                f"Give at most {float(least):g}, or a percentage up to 100%."
            )
        refuse_students_settings(config, self.source, len(self.intake.submissions) == 1)
        sandbox = assignment.sandbox._replace(private=tuple(map(str, (self.source, *private))))
        examiner = Examiner(assignment, sandbox)
        config.add_cleanup(examiner.close)
        self.assignment, self.settings = assignment, Settings(sandbox, with_examiner(examiner))

    def pytest_report_header(self) -> list[str]:
        lines = [
            f"grading: {self.suite.name}, from {self.source}",
            *self.intake.warnings,
        ]
        return [printable(line) for line in lines]

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> pytest.CollectReport | None:
        """The session is never asked to collect, so it looks into no folder."""
        if not isinstance(collector, pytest.Session):
            return None
        students: list[pytest.Item | pytest.Collector] = [
            Student.from_parent(collector, grading=self, submission=submission)
            for submission in self.intake.submissions
        ]
        return pytest.CollectReport(collector.nodeid, "passed", None, students)

    def grade(self, submission: Submission, problem: Problem) -> StudentResult:
        settings = self.settings._replace(problem_ids=[problem.id])
        return grade(self.assignment, [submission], settings).results["students"][0]


class Student(pytest.Collector):
    def __init__(self, *, grading: Grading, submission: Submission, **node: Any) -> None:
        # A node id gives "::" and "[" meanings of their own, and so does a CI runner.
        name = one_line(submission.id, 1000).replace(":", r"\x3a").replace("[", r"\x5b")
        super().__init__(name=name, nodeid=name, **node)
        self.grading, self.submission = grading, submission

    def collect(self) -> Iterator[pytest.Item]:
        for problem in self.grading.suite.problems:
            yield Answer.from_parent(self, name=problem.id, student=self, problem=problem)


class Answer(pytest.Item):
    """It is graded in `setup`, so that a pending mark is an error and not a student's failure."""

    def __init__(self, *, student: Student, problem: Problem, **node: Any) -> None:
        super().__init__(**node)
        self.student, self.problem = student, problem
        if _needs_timeout(self.config):
            seconds = BACKSTOP_START_SECONDS + BACKSTOP_FACTOR * problem.limits.total_seconds
            self.add_marker(pytest.mark.timeout(seconds, func_only=False))

    def setup(self) -> None:
        grading = self.student.grading
        result = grading.grade(self.student.submission, self.problem)
        (told,) = for_student(result, grading.suite.feedback)["problems"]
        self.user_properties += [("score", told["score"]), ("max_score", told["max_score"])]
        for cause in graders_failures(result):
            pytest.fail(f"{problem_text(told)}\n\n{printable(cause)}", pytrace=False)
        if told["score"] is None:
            pytest.fail(problem_text(told), pytrace=False)
        self.failure = None if grading.pass_mark.met_by(result) else problem_text(told)

    def runtest(self) -> None:
        if self.failure:
            pytest.fail(self.failure, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.student.grading.source, 0, f"{self.student.name}, {self.name}"


def _needs_timeout(config: pytest.Config) -> bool:
    """A marker would overrule the user's own setting."""
    return config.pluginmanager.hasplugin("timeout") and (
        config.getoption("timeout") is None
        and not os.environ.get("PYTEST_TIMEOUT")
        and not config.getini("timeout")
    )
