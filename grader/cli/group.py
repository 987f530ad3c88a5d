"""`grader` and its commands."""

import click

from grader import __version__
from grader.cli.authoring import new, verify
from grader.cli.check import check
from grader.cli.course import course
from grader.cli.doctor import doctor
from grader.cli.export import export
from grader.cli.grade import grade
from grader.cli.kit import kit
from grader.cli.review import review
from grader.cli.similar import similar


@click.group(
    commands=[grade, course, review, check, verify, export, similar, kit, new, doctor],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__)
def grader() -> None:
    """Grade first-course Python assignments, and tell each student what is wrong."""
