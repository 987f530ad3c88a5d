"""Options that several commands share, and the exit status that they decide."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, get_args

import click

from grader.results import Feedback, StudentResult

DEFAULT_ASSIGNMENT = "csci1105-a4"


class PassMark(NamedTuple):
    amount: float
    is_percentage: bool

    def met_by(self, student: StudentResult) -> bool:
        needed = self.amount * student["max_score"] / 100 if self.is_percentage else self.amount
        return student["score"] is not None and student["score"] >= round(needed, 6)


def _pass_mark(
    context: click.Context, option: click.Parameter, text: str | None
) -> PassMark | None:
    if text is None:
        return None
    try:
        amount = float(text.removesuffix("%"))
    except ValueError:
        amount = math.nan
    if not 0 <= amount < math.inf:
        raise click.BadParameter("give points, such as 24, or a percentage, such as 80%.")
    return PassMark(amount, text.endswith("%"))


assignment_option = click.option(
    "--assignment",
    default=DEFAULT_ASSIGNMENT,
    show_default=True,
    metavar="NAME|DIR",
    help="A shipped assignment, or a folder with an assignment.yaml.",
)
results_option = click.option(
    "--out",
    "folder",
    type=click.Path(path_type=Path),
    metavar="DIR",
    default="reports",
    show_default=True,
    help="The results folder that `grader grade` wrote.",
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Problems graded at once. By default, one for each core.",
)
no_cache_option = click.option(
    "--no-cache", is_flag=True, help="Grade everything again, and keep nothing for next time."
)
portable_option = click.option(
    "--portable",
    is_flag=True,
    envvar="GRADER_PORTABLE",
    help="Run the programs with no sandbox, and with all of your own rights.",
)
wasm_option = click.option(
    "--wasm", is_flag=True, help="Use the WebAssembly sandbox, even where the kernel has one."
)
require_sandbox_option = click.option(
    "--require-sandbox", is_flag=True, help="Refuse to run with less than full containment."
)
feedback_option = click.option(
    "--feedback",
    type=click.Choice(get_args(Feedback)),
    help="How much students are told. By default, what the assignment says.",
)
fail_under_option = click.option(
    "--fail-under",
    metavar="MARK",
    callback=_pass_mark,
    help="Exit 1 if a mark is pending or below this: points (24) or a percentage (80%).",
)


def exit_status(students: Sequence[StudentResult], pass_mark: PassMark | None) -> int:
    if any(p["status"] == "grader_error" for student in students for p in student["problems"]):
        return 3
    return 1 if pass_mark and not all(map(pass_mark.met_by, students)) else 0
