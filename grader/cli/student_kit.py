"""The commands that check.pyz holds, on the public part of one assignment."""

from typing import Any

import click

from grader.cli import options
from grader.cli.check import CheckOptions, check_options, run_check
from grader.cli.running import run
from grader.suite.public import assignment_in_this_kit


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@check_options
def check(**given: Any) -> int:
    """Check your work: give your files, or nothing to check this folder."""
    return run_check(assignment_in_this_kit(), CheckOptions(**given))


@click.command()
@options.portable_option
def classroom50(portable: bool) -> int:
    from grader.ci.classroom50 import autograde

    return autograde(portable)


def main() -> None:
    run(check, "check.pyz")
