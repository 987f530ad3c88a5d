"""`grader export`."""

from pathlib import Path

import click

from grader.cli import options
from grader.errors import UnusableError


@click.command()
@click.argument(
    "target",
    type=click.Choice(
        ["canvas", "moodle", "brightspace", "blackboard", "feedback"], case_sensitive=False
    ),
)
@options.results_option
@click.option(
    "--roster",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Your gradebook's own export (for Moodle, the grading worksheet). It is not changed. "
    "By default, the one that was given to `grade`.",
)
@click.option(
    "--column",
    metavar="NAME",
    help="The column to fill, scaled to its maximum. Without it, a new, unscaled column is added; "
    "a Moodle worksheet has its Grade column filled.",
)
@click.option(
    "--out-of",
    type=click.FloatRange(0, 10**6, min_open=True),
    metavar="POINTS",
    help="The column's maximum, where the roster does not state it.",
)
@click.option(
    "--to",
    "destination",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The file to write.",
)
def export(
    target: str,
    folder: Path,
    roster: Path | None,
    column: str | None,
    out_of: float | None,
    destination: Path,
) -> None:
    """Write a gradebook upload, or a zip of the students' pages."""
    from grader.course.publishing import export_course, settle_course_around
    from grader.course.reading import course_around, require_one_assignment
    from grader.export.exporting import export_results
    from grader.report.plain import printable
    from grader.sheets import read_number

    maximum = None if out_of is None else read_number(str(out_of))
    try:
        if target == "feedback" or column or out_of:
            require_one_assignment(folder)
        course = course_around(folder)
        if course and course.results == folder.resolve():
            done = export_course(course, target, destination, roster)
        else:
            told = settle_course_around(folder)
            done = export_results(target, folder, destination, roster, column, out_of=maximum)
            done = done._replace(warnings=(*told, *done.warnings))
    except UnusableError as error:
        # It may quote a roster's cells.
        raise UnusableError(printable(str(error))) from error
    for warning in done.warnings:
        click.echo(printable(f"Warning: {warning}"), err=True)
    click.echo(printable(f"Wrote {destination}: {done.summary}."))
