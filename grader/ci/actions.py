"""Tells GitHub Actions of a run: annotations in the log, and the job summary."""

import os

import click

from grader.report.github import PathOf, annotations, job_summary
from grader.report.plain import printable
from grader.results import Results

MAX_STEP_SUMMARY_BYTES = 1 << 20
_NO_ROOM = b"\nA further run had no room here. See its reports.\n"


def announce(results: Results, path_of: PathOf) -> None:
    for command in annotations(results, path_of):
        click.echo(command.encode())  # The runner reads UTF-8, whatever the console's code page.
    add_to_summary(job_summary(results))


def add_to_summary(markdown: str) -> None:
    if not (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    try:
        with open(path, "ab") as summary:
            # One step may run us many times, and a summary over the limit is dropped whole.
            room = MAX_STEP_SUMMARY_BYTES - os.fstat(summary.fileno()).st_size
            choices = (f"\n{markdown}\n".encode(errors="backslashreplace"), _NO_ROOM)
            summary.write(next((text for text in choices if len(text) <= room), b""))
    except OSError as error:
        click.echo(printable(f"The job summary was not written: {error}"), err=True)
