"""`grader new` and `grader verify`."""

import os
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import options
from grader.report.plain import printable
from grader.store import paths

if TYPE_CHECKING:
    from grader.authoring.verify import Conclusion

KINDS = (
    "function",
    "script",
    "class",
    "files",
    "pytest",
    "student-tests",
    "random",
    "conversation",
    "turtle",
    "plot",
    "table",
    "gradescope",
    "otter",
    "in-files",
    "style",
)


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--from", "original", metavar="NAME", help="Copy this assignment, with a fresh seed.")
@click.option(
    "--kind",
    type=click.Choice([*KINDS, "course"]),
    help="Of exercise, by default function; or a course of several.",
)
def new(folder: Path, original: str | None, kind: str | None) -> None:
    """Start an assignment of your own in DIR."""
    from grader.authoring.new_course import new_course
    from grader.authoring.scaffold import new_assignment

    if original and kind:
        raise click.UsageError("Give either --from or --kind.")
    if kind == "course":
        new_course(folder)
        click.echo(f"Wrote a small term in {folder}. Read {folder / paths.COURSE}, then run:")
        click.echo(f'  grader course "{folder}"')
        return
    new_assignment(folder, original, kind or "function")
    click.echo(f"Wrote {folder}. Edit {folder / 'assignment.yaml'}, then run:")
    click.echo(f'  grader verify --assignment "{os.path.join(os.curdir, folder)}"')


def _show(check: "Conclusion") -> int:
    mark = (
        click.style("[weak]", fg="red") if check.weaknesses else click.style("[ ok ]", fg="green")
    )
    click.echo(f"{mark} {check.summary}")
    for text in (*check.weaknesses, *(f"Note: {note}" for note in check.notes)):
        click.echo(textwrap.indent(printable(text), " " * 7))
    return len(check.weaknesses)


@click.command()
@options.assignment_option
@options.portable_option
@options.wasm_option
def verify(assignment: str, portable: bool, wasm: bool) -> int:
    """Test an assignment's tests, before any student does."""
    from grader.authoring.verify import Verifier, cases_repeat
    from grader.kinds.loading import load_assignment
    from grader.report.wording import counted
    from grader.run.runner import sandbox_for_others

    loaded = load_assignment(assignment, sandbox=sandbox_for_others(portable, wasm))
    weaknesses = _show(cases_repeat(loaded))
    for spec, problem in zip(loaded.spec.problems, loaded.suite.problems, strict=True):
        total = len(problem.cases)
        hidden = sum(case.hidden for case in problem.cases)
        click.echo(f"\n{problem.id}: {counted(total, 'case')}, {hidden} of them hidden")
        for remark in problem.kind.remarks:
            click.echo(remark)
        weaknesses += sum(map(_show, Verifier(loaded, spec, problem).checks()))
    click.echo(f"\nWeaknesses found: {weaknesses}." if weaknesses else "\nThe suite is sound.")
    return 1 if weaknesses else 0
