"""`grader grade`."""

import sys
from pathlib import Path

import click

from grader.cli import options
from grader.results import Feedback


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
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Problems graded at once. By default, one for each core.",
)
@click.option(
    "--no-cache", is_flag=True, help="Grade everything again, and keep nothing for next time."
)
@click.option(
    "--cluster", metavar="ADDRESS", help="Grade on the Dask cluster whose scheduler is here."
)
@click.option(
    "--overrides",
    "overrides_file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="By default, overrides.csv in the results folder.",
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
def grade(
    source: Path,
    assignment: str,
    out: Path,
    jobs: int | None,
    no_cache: bool,
    cluster: str | None,
    overrides_file: Path | None,
    changed_since: str | None,
    fail_under: options.PassMark | None,
    feedback: Feedback | None,
    require_sandbox: bool,
    portable: bool,
) -> int:
    """Grade a class. SOURCE is an LMS download, or a folder or zip with a folder for each student."""
    from grader.assignment.loading import load_assignment
    from grader.errors import UnusableError
    from grader.grading import folder
    from grader.grading.cache import Cache
    from grader.grading.course import Settings, grade_class
    from grader.grading.pool import all_cores
    from grader.grading.publishing import publish
    from grader.grading.students import heading, report_paths, wanted_problems
    from grader.intake import read_class
    from grader.marks import apply_overrides, read_overrides, write_template
    from grader.report.terminal import class_summary
    from grader.run.policy import Sandbox

    loaded = load_assignment(assignment)
    suite, private = loaded.suite, [out, *loaded.bundle.folders()]
    if overrides_file and not overrides_file.is_file():
        raise UnusableError(f"There is no overrides file {overrides_file}.")
    overrides = read_overrides(overrides_file or out / "overrides.csv")
    intake = read_class(source, wanted_problems(suite), overrides.picks, private)
    submissions = intake.submissions
    folder.claim(out, suite.name, own_work=False)
    sandbox = Sandbox(portable, tuple(str(path) for path in (source, *private)))
    settings = Settings(
        sandbox, jobs or all_cores(), None if no_cache else Cache(out), cluster, require_sandbox
    )
    reports = report_paths([submission.id for submission in intake.submissions])
    length = len(submissions) * len(suite.problems)
    with click.progressbar(length=length, label="Grading", file=sys.stderr) as bar:
        students, containment, reused = grade_class(
            loaded, submissions, reports, settings, bar.update
        )
    results = heading(suite, containment, feedback, intake.layout)
    results["students"], warnings = apply_overrides(students, overrides, out)
    results["warnings"] = [*intake.warnings, *warnings]
    publish(results, out, settings.jobs, reuse_pages=not no_cache)
    if not overrides_file:
        write_template(out / "overrides.csv")
    click.echo(class_summary(results, out))
    if reused:
        click.echo(f"{reused} of {length} problems were unchanged, and came from the cache.")
    return options.exit_status(results["students"], fail_under)
