"""`grader grade`."""

import sys
from pathlib import Path

import click

from grader.ci import on_github_actions
from grader.cli import options
from grader.results import Feedback
from grader.store import paths

NO_CHANGE = "No student's files have changed, so no one was graded."


@click.command()
@click.argument("source", type=click.Path(path_type=Path, readable=False))
@options.assignment_option
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="reports",
    show_default=True,
    metavar="DIR",
    help="The results folder.",
)
@options.jobs_option
@options.no_cache_option
@click.option(
    "--cluster", metavar="ADDRESS", help="Grade on the Dask cluster whose scheduler is here."
)
@click.option(
    "--overrides",
    "overrides_file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="By default, the one that the last run used, or overrides.csv in the results folder.",
)
@click.option(
    "--roster",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Your gradebook's export, for real names and for who handed in nothing. "
    "By default, the copy that the last run kept.",
)
@click.option(
    "--student",
    "students",
    multiple=True,
    metavar="ID",
    help="Grade only this student, and keep everyone else's results. It can be repeated.",
)
@click.option(
    "--changed-since",
    metavar="REF",
    help="Grade only students whose files differ from this git commit.",
)
@options.fail_under_option
@options.feedback_option
@options.require_sandbox_option
@options.portable_option
@options.wasm_option
def grade(
    source: Path,
    assignment: str,
    out: Path,
    jobs: int | None,
    no_cache: bool,
    cluster: str | None,
    overrides_file: Path | None,
    roster: Path | None,
    students: tuple[str, ...],
    changed_since: str | None,
    fail_under: options.PassMark | None,
    feedback: Feedback | None,
    require_sandbox: bool,
    portable: bool,
    wasm: bool,
) -> int:
    """Grade a class. SOURCE is an LMS download, or a folder or zip of students' folders."""
    from grader.ci import actions, locating
    from grader.cli.class_summary import class_summary
    from grader.course.publishing import settle_course_around
    from grader.course.reading import require_one_assignment
    from grader.errors import UnusableError
    from grader.grading.class_run import ClassRun, RunOptions
    from grader.kinds.loading import load_assignment
    from grader.processes import all_cores
    from grader.report.plain import printable
    from grader.run.runner import sandbox_for_others
    from grader.store.suites import kept_or_loaded

    if students and changed_since is not None:
        raise UnusableError("Give either --student or --changed-since, not both.")
    require_one_assignment(out)
    sandbox = sandbox_for_others(portable, wasm)
    loaded = (
        load_assignment(assignment, True, sandbox)
        if no_cache
        else kept_or_loaded(assignment, sandbox)
    )
    if overrides_file and not overrides_file.is_file():
        raise UnusableError(f"There is no overrides file {overrides_file}.")
    run = ClassRun(loaded, source, out, overrides_file, roster)
    selection = run.select(changed_since, students)
    graded_ids = {submission.id for submission in selection.to_grade}
    if not graded_ids and selection.is_partial and not roster:
        click.echo(printable("\n".join([NO_CHANGE, *selection.warnings])))
        if on_github_actions():
            actions.add_to_summary(NO_CHANGE)
        return 0
    chosen = RunOptions(jobs or all_cores(), no_cache, feedback, require_sandbox, cluster)
    settings = run.settings(chosen)
    length = len(graded_ids) * len(loaded.suite.problems)
    with click.progressbar(length=length, label="Grading", file=sys.stderr) as bar:
        results, reused = run.grade(selection, settings, bar.update)
    published = run.publish(results, selection, chosen)
    results = published.results
    click.echo(class_summary(published, out, is_first_run=not run.before.marks))
    if results["overrides_file"] != paths.OVERRIDES and not overrides_file:
        click.echo(printable(f"The overrides are in {run.overrides_file}, as in the last run."))
    if reused:
        click.echo(f"{reused} of {length} problems were unchanged, and came from the cache.")
    if selection.is_partial:
        click.echo(
            f"Graded now: {len(graded_ids)}. Kept from an earlier run: {len(selection.kept)}. "
            f"{'Not' if students else 'Unchanged and not'} graded: {len(selection.left_out)}."
        )
    for warning in (*loaded.lacking_hooks, *settle_course_around(out)):
        click.echo(printable(warning))
    graded = [student for student in results["students"] if student["id"] in graded_ids]
    if on_github_actions():
        actions.announce({**results, "students": graded}, locating.in_class(source))
    return options.exit_status(graded, fail_under)
