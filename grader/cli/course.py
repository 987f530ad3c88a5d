"""`grader course`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from grader.cli import options
from grader.results import Feedback
from grader.store import paths


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path), default=".")
@options.jobs_option
@options.no_cache_option
@options.feedback_option
@options.require_sandbox_option
@options.portable_option
@options.wasm_option
def course(
    folder: Path,
    jobs: int | None,
    no_cache: bool,
    feedback: Feedback | None,
    require_sandbox: bool,
    portable: bool,
    wasm: bool,
) -> int:
    """Grade what has changed in DIR/course.yaml, and add up the term."""
    from grader.cli.class_summary import regrading_summary, term_summary
    from grader.course.folders import CourseGrading
    from grader.course.publishing import publish_term
    from grader.course.reading import read_course
    from grader.grading.class_run import RunOptions
    from grader.processes import all_cores
    from grader.run.runner import sandbox_for_others

    @contextmanager
    def progress(name: str, length: int) -> Iterator[Callable[[int], None]]:
        with click.progressbar(length=length, label=f"Grading {name}", file=sys.stderr) as bar:
            yield bar.update

    chosen = RunOptions(jobs or all_cores(), no_cache, feedback, require_sandbox)
    grading = CourseGrading(
        chosen,
        sandbox_for_others(portable, wasm),
        progress,
        lambda *done: click.echo(regrading_summary(*done), nl=False),
    )
    read = read_course(folder.parent if folder.name == paths.COURSE else folder)
    term = publish_term(read, grading)
    click.echo(term_summary(term))
    return 3 if any(each["has_failed"] for each in term.summaries.values()) else 0
