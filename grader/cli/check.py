"""`grader check`, and the same command as the students' kit runs it."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from grader.ci import on_github_actions
from grader.cli import options
from grader.errors import UnusableError
from grader.files import write_atomically
from grader.report.plain import printable
from grader.results import Feedback
from grader.store import claiming, results_file
from grader.store.paths import OWN_REPORT

if TYPE_CHECKING:
    from grader.intake.records import Submission
    from grader.suite.guide import Gradable

DEFAULT_FOLDER = Path("reports", "check")
WATCH_SECONDS = 0.3
FULL_MARKS = options.PassMark(100, is_percentage=True)


class CheckOptions(NamedTuple):
    paths: Sequence[Path]
    out: Path | None
    watch: bool
    open_report: bool
    fail_under: options.PassMark | None
    require_sandbox: bool
    portable: bool
    feedback: Feedback | None = None
    wasm: bool = False


def check_options(command: Callable[..., int]) -> Callable[..., int]:
    decorators = [
        click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False)),
        click.option(
            "--out",
            type=click.Path(path_type=Path),
            metavar="DIR",
            help=f"The results folder. By default, {DEFAULT_FOLDER}.",
        ),
        click.option(
            "--watch", is_flag=True, help="Check again whenever you save. Ctrl-C stops it."
        ),
        click.option(
            "--open", "open_report", is_flag=True, help="Open the report in your browser."
        ),
        options.fail_under_option,
        options.require_sandbox_option,
        options.portable_option,
    ]
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


@click.command()
@check_options
@options.assignment_option
@options.feedback_option
@options.wasm_option
def check(assignment: str, wasm: bool, **given: Any) -> int:
    """Check one student's work: some files, or a folder (by default, this one)."""
    from grader.run.policy import Sandbox
    from grader.run.runner import sandbox_for_others
    from grader.store.suites import kept_or_loaded

    sandbox = Sandbox(given["portable"])
    if wasm or given["require_sandbox"]:
        sandbox = sandbox_for_others(given["portable"], wasm)
    chosen = CheckOptions(**given, wasm=sandbox.wasm)
    return run_check(kept_or_loaded(assignment, sandbox), chosen)


def run_check(assignment: "Gradable", given: CheckOptions) -> int:
    from grader.intake.own_work import read_own_work

    def read() -> "tuple[Submission, tuple[str, ...]]":
        return read_own_work(given.paths or [Path()], assignment.suite.wanted)

    work, name = read(), assignment.suite.name
    out = given.out or DEFAULT_FOLDER
    if given.out is None and claiming.obstacle(out, name, own_work=True):
        out /= name
    claiming.claim(out, name, own_work=True)
    status = _check_once(assignment, *work, out, given)
    complaint = None
    try:
        while given.watch:
            click.echo("\nWatching for changes. Press Ctrl-C to stop.")
            latest = work
            while latest[0].work == work[0].work:
                time.sleep(WATCH_SECONDS)
                try:
                    latest = read()
                except UnusableError as error:  # An editor may remove a file while it saves.
                    if complaint != (complaint := str(error)):
                        click.echo(printable(complaint), err=True)
            work = latest
            click.echo()
            status = _check_once(assignment, *work, out, given._replace(open_report=False))
    except KeyboardInterrupt:
        click.echo()
    return status


def _check_once(
    assignment: "Gradable",
    submission: "Submission",
    problem_ids: Sequence[str],
    out: Path,
    given: CheckOptions,
) -> int:
    from grader.grading.grade import Settings, grade, local_containment
    from grader.grading.workers import in_threads
    from grader.report.disclosure import for_student
    from grader.run.policy import Sandbox

    def prepare_the_report() -> None:
        from grader.report.student_page import warm_up

        warm_up()

    sandbox = Sandbox(given.portable, wasm=given.wasm)
    if given.require_sandbox:
        local_containment(assignment, sandbox, required=True)
    settings = Settings(
        sandbox, in_threads(prepare_the_report), feedback=given.feedback, problem_ids=problem_ids
    )
    results, _ = grade(assignment, [submission], settings)
    from grader.report.student_page import render_student_page
    from grader.report.terminal import check_summary
    from grader.report.wording import graders_failures

    (whole,) = results["students"]
    student = for_student(whole | {"report": OWN_REPORT}, results["feedback"])
    results |= {"students": [student], "warnings": graders_failures(whole)}
    results_file.save(results, out)
    write_atomically(out / OWN_REPORT, render_student_page(results, student))
    click.echo(check_summary(results, student, out / OWN_REPORT))
    for warning in results["warnings"]:
        click.echo(printable(warning), err=True)
    if on_github_actions():
        from grader.ci import actions, locating

        actions.announce(results, locating.in_own_work(given.paths or [Path()]))
    if given.open_report:
        import webbrowser

        webbrowser.open((out / OWN_REPORT).resolve().as_uri())
    return options.exit_status(results["students"], given.fail_under or FULL_MARKS)
