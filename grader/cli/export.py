"""`grader export`."""

from functools import partial
from pathlib import Path

import click

from grader.cli import options
from grader.errors import UnusableError
from grader.results import FILE_NAME, Results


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
    help="Your gradebook's own export (for Moodle, the grading worksheet). It is not changed.",
)
@click.option(
    "--column",
    metavar="NAME",
    help="The column to fill, scaled to its maximum. Without it, a new, unscaled column is added; "
    "a Moodle worksheet has its Grade column filled.",
)
@click.option(
    "--to",
    "destination",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The file to write.",
)
def export(
    target: str, folder: Path, roster: Path | None, column: str | None, destination: Path
) -> None:
    """Write a gradebook upload, or a zip of the students' pages."""
    from grader.export.exporting import export_results
    from grader.report.plain import printable

    try:
        publish = partial(_publish_again, folder, _written_at(folder))
        done = export_results(target, folder, destination, roster, column, publish)
    except UnusableError as error:
        # It may quote a roster's cells.
        raise UnusableError(printable(str(error))) from error
    for warning in done.warnings:
        click.echo(printable(f"Warning: {warning}"), err=True)
    click.echo(printable(f"Wrote {destination}: {done.summary}."))


def _written_at(folder: Path) -> int | None:
    path = folder / FILE_NAME
    return path.stat().st_mtime_ns if path.is_file() else None


def _publish_again(folder: Path, read_when: int | None, results: Results) -> None:
    """So that the class page, grades.csv and the students' pages agree with the upload."""
    from grader.grading.keeping import keeping_earlier, next_place
    from grader.grading.locking import locked
    from grader.grading.pool import all_cores
    from grader.report.publishing import publish

    with locked(folder, "results"):
        if _written_at(folder) != read_when:
            raise UnusableError(f"Another command has just written to {folder}. Export again.")
        with keeping_earlier(folder, next_place(folder), ()):
            publish(results, folder, all_cores(), reuse_pages=True)
