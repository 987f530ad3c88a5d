"""`grader doctor`."""

import click

from grader import __version__
from grader.cli import options
from grader.errors import GraderError, UnusableError


@click.command()
@click.option("--assignment", metavar="NAME|DIR", help="Also name the libraries that this needs.")
@options.require_sandbox_option
@options.portable_option
@options.wasm_option
def doctor(assignment: str | None, require_sandbox: bool, portable: bool, wasm: bool) -> None:
    """Try each layer of the containment that a class gets on this machine."""
    import platform

    from grader.report.wording import CONTAINMENT
    from grader.run.runner import sandbox_for_others
    from grader.run.selftest import containment, try_layers

    click.echo(f"grader {__version__}, Python {platform.python_version()}, {platform.platform()}\n")
    sandbox = sandbox_for_others(portable, wasm)
    try:
        level = containment(sandbox)
        for layer, attempt, stopped in try_layers(sandbox):
            mark = click.style("[ ok ]", fg="green") if stopped else click.style("[none]", fg="red")
            click.echo(f"{mark} {layer}: {attempt} was {'stopped' if stopped else 'NOT stopped'}")
    except GraderError as error:
        raise UnusableError(str(error)) from error
    click.echo(f"\nContainment: {level} ({CONTAINMENT[level]})")
    if level != "full" and require_sandbox:
        raise UnusableError('--require-sandbox asks for "full" containment. Leave out --portable.')
    if assignment:
        from grader.kinds.loading import load_assignment
        from grader.kit.contents import needs_of

        # Loading it is refused, with the library's name, if one is missing or cannot run here.
        needs = needs_of(load_assignment(assignment, sandbox=sandbox))["libraries"]
        click.echo(f"Libraries that the assignment needs: {', '.join(needs) or 'none'}")
