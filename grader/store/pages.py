"""Writes a class's pages and tables. A student's page is made again only if it would change."""

import json
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from grader.files import write_atomically
from grader.processes import in_parallel
from grader.report.class_page import render_class_page
from grader.report.grades_csv import grades_csv
from grader.report.junit import junit_xml
from grader.report.student_page import render_student_page, warm_up
from grader.results import Results, StudentResult
from grader.store import paths
from grader.store.cache import Cache

_PAGES = "pages"
PAGES_FOR_A_WORKER = 25


def _stamp(path: Path) -> list[int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return [status.st_size, status.st_mtime_ns]


@contextmanager
def _page_writer(heading: Results, folder: Path) -> Iterator[Callable[[StudentResult], bool]]:
    def write(student: StudentResult) -> bool:
        write_atomically(folder / student["report"], render_student_page(heading, student))
        return True

    yield write


def write_class_page(results: Results, folder: Path) -> None:
    similar = paths.SIMILAR_PAGE if (folder / paths.SIMILAR_PAGE).is_file() else None
    write_atomically(folder / paths.CLASS_PAGE, render_class_page(results, folder, similar))


def write_pages(results: Results, folder: Path, jobs: int, reuse_pages: bool) -> None:
    # Less what no student's page shows, or a change to it would have every page made again.
    heading = results | {"students": [], "warnings": [], "run_warnings": []}
    heading |= {"student_order": [], "origin": None, "provenance": {}, "enrolled": []}
    cache = Cache(folder)
    earlier = cache.get(_PAGES) or {}
    keys = {
        s["report"]: cache.key(json.dumps([heading, s], sort_keys=True))
        for s in results["students"]
    }
    stale = [
        student
        for student in results["students"]
        if not reuse_pages
        or earlier.get(student["report"])
        != [keys[student["report"]], _stamp(folder / student["report"])]
    ]
    warm_up()
    writer = partial(_page_writer, heading, folder)
    for index, written in in_parallel(writer, stale, min(jobs, len(stale) // PAGES_FOR_A_WORKER)):
        if not written:
            with writer() as write:
                write(stale[index])
    cache.put(_PAGES, {report: [key, _stamp(folder / report)] for report, key in keys.items()})
    write_class_page(results, folder)
    write_atomically(folder / paths.GRADES, grades_csv(results))
    write_atomically(folder / paths.JUNIT, junit_xml(results))


def write_starters(folder: Path, starters: Mapping[str, bytes]) -> None:
    """By each file's path under the folder of starters. Those of an earlier run go."""
    shutil.rmtree(folder / paths.STARTERS, ignore_errors=True)
    for name, content in starters.items():
        write_atomically(folder / paths.STARTERS / name, content)
