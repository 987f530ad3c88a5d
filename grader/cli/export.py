"""`grader export`."""

from pathlib import Path

import click

from grader.errors import UnusableError


@click.command()
@click.argument(
    "target",
    type=click.Choice(
        ["canvas", "moodle", "brightspace", "blackboard", "feedback"], case_sensitive=False
    ),
)
@click.option(
    "--out",
    "folder",
    type=click.Path(path_type=Path),
    metavar="DIR",
    default="reports",
    show_default=True,
    help="The results folder that `grader grade` wrote.",
)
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
    from grader.export.decisions import as_decided_now
    from grader.export.destination import check_destination
    from grader.export.feedback import write_feedback
    from grader.export.gradebooks import GRADEBOOKS
    from grader.export.upload import fill_roster, without_roster
    from grader.files import write_atomically
    from grader.report.plain import printable
    from grader.results import load_results

    try:
        if target == "feedback" and (roster is not None or column is not None):
            raise UnusableError("The feedback zip needs no --roster or --column. Leave them out.")
        results = load_results(folder)
        if not results["students"]:
            raise UnusableError(f"The results in {folder} hold no students, so nothing is written.")
        results, unsettled = as_decided_now(results, folder)
        if target == "feedback":
            summary, warnings = write_feedback(results, folder, destination)
        else:
            check_destination(destination, folder, roster)
            lms = GRADEBOOKS[target]
            content, summary, warnings = (
                without_roster(results, lms, column)
                if roster is None
                else fill_roster(results, lms, roster, column)
            )
            write_atomically(destination, content)
    except UnusableError as error:
        # It may quote a roster's cells.
        raise UnusableError(printable(str(error))) from error
    for warning in (*unsettled, *warnings):
        click.echo(printable(f"Warning: {warning}"), err=True)
    click.echo(printable(f"Wrote {destination}: {summary}."))
