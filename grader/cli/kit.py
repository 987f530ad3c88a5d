"""`grader kit`."""

from collections.abc import Mapping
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


def write_archive(path: Path, content: bytes) -> None:
    import zipfile

    if path.exists() and not zipfile.is_zipfile(path):
        raise UnusableError(
            f"{path} already exists, and is not a kit. Give --to another file name."
        )
    write_atomically(path, content)


@kit.command()
@options.assignment_option
@to_option
def student(assignment: str, to: Path) -> None:
    """One file with which students check their own work. It holds no solution."""
    from grader.assignment.loading import load_assignment
    from grader.kit.student import student_kit

    path = to / "check.pyz" if to.is_dir() else to
    write_archive(path, student_kit(load_assignment(assignment)))
    click.echo(f"Wrote {path}. Students run: python {path.name}")


@kit.command()
@options.assignment_option
@to_option
def starter(assignment: str, to: Path) -> None:
    """The statement and the starters, in a folder or a .zip."""
    from grader.assignment.loading import load_assignment
    from grader.kit.packing import zipped
    from grader.kit.starter import starter_files

    files = starter_files(load_assignment(assignment))
    if to.suffix.lower() == ".zip":
        write_files(to.parent, {to.name: zipped(files)})
    else:
        write_files(to, files)
    click.echo(f"Wrote {', '.join(files)} to {to}.")
