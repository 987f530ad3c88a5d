"""`grader kit`."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path

import click

from grader.cli import options
from grader.errors import UnusableError
from grader.files import write_atomically

to_option = click.option("--to", required=True, type=click.Path(path_type=Path), metavar="PATH")


@click.group()
def kit() -> None:
    """Make something to hand out or to upload."""


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """All or nothing: a file that someone has changed is never replaced."""
    for name, content in files.items():
        path = folder / name
        if path.exists() and not (path.is_file() and path.read_bytes() == content):
            raise UnusableError(f"{path} already exists. Move it away, or give another --to.")
    for name, content in files.items():
        write_atomically(folder / name, content)


def refuse_to_replace(path: Path) -> None:
    import zipfile

    from grader.kit.page import is_a_check_page

    if path.exists() and not (zipfile.is_zipfile(path) or is_a_check_page(path)):
        raise UnusableError(
            f"{path} already exists, and is not a kit. Give --to another file name."
        )


def _warn(warnings: Sequence[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)


@kit.command()
@options.assignment_option
@to_option
@click.option(
    "--pyodide",
    type=click.Path(path_type=Path),
    metavar="PATH",
    help="For a page: Pyodide's npm tarball, or its unpacked folder. By default it is downloaded.",
)
def student(assignment: str, to: Path, pyodide: Path | None) -> None:
    """One file with which students check their own work. It holds no hidden case.

    --to check.pyz makes one that Python runs, and --to check.html a page for a browser.
    """
    from grader.kinds.loading import load_assignment
    from grader.kit.page import check_page, warnings_for_a_page
    from grader.kit.runtime import find_runtime
    from grader.kit.student import student_kit, what_kits_leave_out, what_kits_reveal

    path = to / "check.pyz" if to.is_dir() else to
    is_page = path.suffix.lower() in (".html", ".htm")
    if pyodide and not is_page:
        raise UnusableError("--pyodide is for a page. Give --to a name such as check.html.")
    refuse_to_replace(path)
    loaded = load_assignment(assignment)
    if is_page:
        runtime = find_runtime(pyodide, lambda line: click.echo(line, err=True))
        write_atomically(path, check_page(loaded, runtime))
        _warn(warnings_for_a_page(loaded))
    else:
        write_atomically(path, student_kit(loaded))
    _warn(loaded.doubts)
    for part in what_kits_leave_out(loaded):
        click.echo(f"The kit leaves out {part}.")
    if any(problem.revealed for problem in loaded.suite.problems):
        click.echo(what_kits_reveal(loaded))
    use = "open it in a browser." if is_page else f"run: python {path.name}"
    click.echo(f"Wrote {path}. Students {use}")


@kit.command()
@options.assignment_option
@to_option
def starter(assignment: str, to: Path) -> None:
    """The statement and the starters, in a folder or a .zip."""
    from grader.kinds.loading import load_assignment
    from grader.kit.packing import zipped
    from grader.kit.starter import starter_files

    files = starter_files(load_assignment(assignment))
    if to.suffix.lower() == ".zip":
        write_files(to.parent, {to.name: zipped(files)})
    else:
        write_files(to, files)
    click.echo(f"Wrote {', '.join(files)} to {to}.")


@kit.command()
@options.assignment_option
@to_option
@click.option(
    "--staff",
    metavar="WHEEL|URL",
    help="For a repository that no student can read: install the full grader from this "
    "wheel or git URL, and grade the class.",
)
@click.option(
    "--classroom50", is_flag=True, help="Write Classroom 50's autograder instead of a workflow."
)
@click.option(
    "--source", metavar="DIR", help="Where the work is in the repository. By default, at its top."
)
@options.fail_under_option
def github(
    assignment: str,
    to: Path,
    staff: str | None,
    classroom50: bool,
    source: str | None,
    fail_under: options.PassMark | None,
) -> None:
    """A workflow for the repository at PATH. By default it runs check.pyz only."""
    from grader.kinds.loading import load_assignment
    from grader.kit.classroom50 import classroom50_files
    from grader.kit.github import staff_files, student_files
    from grader.kit.student import what_kits_reveal

    if classroom50 and (staff is not None or source is not None or fail_under):
        raise UnusableError(
            "Classroom 50 publishes its autograder and sets its own pass mark, so "
            "--classroom50 goes with none of --staff, --source and --fail-under."
        )
    loaded = load_assignment(assignment)
    amount, is_percentage = fail_under or (100, True)
    pass_mark = f"{amount:.10g}{'%' if is_percentage else ''}"
    if classroom50:
        files = classroom50_files(loaded)
    elif staff is None:
        files = student_files(loaded, source or ".", pass_mark)
    else:
        files = staff_files(loaded, source or ".", pass_mark, staff)
    write_files(to, files)
    _warn(loaded.doubts)
    if staff is None:
        click.echo(f"Wrote {' and '.join(files)} to {to}. {what_kits_reveal(loaded)} Commit them.")
    else:
        click.echo(
            f"Wrote the workflow and the assignment to {to / '.github'}. That holds solutions "
            "and hidden cases: commit it only to a repository that no student can read."
        )


@kit.command()
@options.assignment_option
@to_option
def gradescope(assignment: str, to: Path) -> None:
    """The zip to upload as a Gradescope autograder. It holds solutions and hidden cases."""
    from grader.kinds.loading import load_assignment
    from grader.kit.gradescope import gradescope_kit

    loaded = load_assignment(assignment)
    path = to / "autograder.zip" if to.is_dir() else to
    refuse_to_replace(path)
    write_atomically(path, gradescope_kit(loaded))
    points = sum(Fraction(problem.points) for problem in loaded.suite.problems)
    click.echo(f"Wrote {path}. Upload it, and set the autograder's points to {float(points):g}.")
