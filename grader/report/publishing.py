"""Writes a class's results folder. A page is made again only if what it shows has changed."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from grader.files import write_atomically
from grader.grading.cache import Cache
from grader.grading.pool import in_parallel
from grader.report.class_page import render_class_page
from grader.report.grades_csv import grades_csv
from grader.report.junit import junit_xml
from grader.report.student_page import render_student_page, warm_up
from grader.results import Results, StudentResult, save_results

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


def publish(results: Results, folder: Path, jobs: int, reuse_pages: bool) -> None:
    save_results(results, folder)
    # Less what no page shows, or a change to it would have every page made again.
    heading: Results = {**results, "students": [], "warnings": [], "run_warnings": [], "seats": []}
    heading.pop("origin", None)
    heading.pop("elsewhere", None)
    cache = Cache(folder)
    earlier = cache.get(_PAGES) or {}
    keys = {s["report"]: cache.key(json.dumps([heading, s])) for s in results["students"]}
    for report in earlier.keys() - keys.keys():
        page = folder / "students" / Path(report).name
        if _stamp(page) == earlier[report][1]:  # still just as we wrote it
            page.unlink()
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
    write_atomically(folder / "index.html", render_class_page(results, folder))
    write_atomically(folder / "grades.csv", grades_csv(results))
    write_atomically(folder / "junit.xml", junit_xml(results))
