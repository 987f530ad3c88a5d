"""`grader review`."""

import re
import signal
import threading
from pathlib import Path

import click

from grader.cli import options


def _marker(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    from grader.marks.reading import is_marker_name

    if name is not None and not is_marker_name(name):
        raise click.BadParameter("it names a file, so use letters, digits, spaces and hyphens.")
    return name


def _part(context: click.Context, option: click.Parameter, text: str) -> tuple[int, int]:
    numbers = re.fullmatch(r"(\d{1,4})/(\d{1,4})", text)
    if not numbers or not 1 <= int(numbers[1]) <= int(numbers[2]):
        raise click.BadParameter("give it like 2/6, for the second of six shares.")
    return int(numbers[1]), int(numbers[2])


@click.command()
@options.results_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Where to listen. 0 is any free port.",
)
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
@click.option(
    "--marker",
    metavar="NAME",
    callback=_marker,
    help="Mark as an assistant, whose decisions go to markers/NAME.csv.",
)
@click.option(
    "--part",
    metavar="I/N",
    default="1/1",
    callback=_part,
    help="Show only one of N fixed shares of the class.",
)
def review(
    folder: Path, port: int | None, no_browser: bool, marker: str | None, part: tuple[int, int]
) -> None:
    """Settle, mark, comment and export, on a page that only this computer can open."""
    import gc
    import webbrowser

    from grader.course.publishing import settle_course_around
    from grader.course.reading import require_one_assignment
    from grader.report.plain import printable
    from grader.review.server import serve
    from grader.review.workspace import Share, Workspace

    require_one_assignment(folder)
    for warning in settle_course_around(folder):
        click.echo(printable(warning), err=True)
    workspace = Workspace(folder, marker, Share(*part))
    gc.freeze()  # A large class's results would otherwise be searched for cycles again and again.

    def announce(address: str) -> None:
        click.echo(address)
        file = workspace.file_of(workspace.marker).path
        click.echo(printable(f"Each decision is saved at once, in {file}. Ctrl-C stops the page."))
        if not no_browser:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    serve(workspace, port, announce)
    settle_course_around(folder)
