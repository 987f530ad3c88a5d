"""The command that check.pyz runs: `grader check`, on the public part of one assignment."""

import pickle
import pkgutil
from functools import cached_property
from typing import TYPE_CHECKING, Any

import click

from grader.assignment.suite import Suite
from grader.cli.check import CheckOptions, check_options, run_check
from grader.cli.running import run

if TYPE_CHECKING:
    from grader.assignment.guide import Guide

DATA_FILE = "assignment.pickle"


class PublicAssignment:
    def __init__(self, suite: Suite, pickled_guides: bytes) -> None:
        self.suite, self.pickled_guides = suite, pickled_guides

    @cached_property
    def guides(self) -> "dict[str, Guide]":
        """Right work needs no explaining, so these are read only when something fails."""
        guides: dict[str, Guide] = pickle.loads(self.pickled_guides)
        return guides


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@check_options
def check(**given: Any) -> int:
    """Check your work: give your files, or nothing to check this folder."""
    assignment = pickle.loads(pkgutil.get_data("grader", DATA_FILE) or b"")
    return run_check(assignment, CheckOptions(**given))


def main() -> None:
    run(check, "check.pyz")
