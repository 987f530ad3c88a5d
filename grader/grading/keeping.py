"""What a results folder keeps beside the results: the starters, and earlier runs' results."""

import filecmp
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

from grader.errors import UnusableError
from grader.files import write_atomically
from grader.grading.folder import class_heading
from grader.marks.changes import Change, Marks, marks_of
from grader.results import FILE_NAME, STARTERS, load_results
from grader.sheets import Style, as_text, sheet_bytes
from grader.suite.loading import Assignment

EARLIER = "earlier"
CHANGES = "changes.csv"


def keep_starters(assignment: Assignment, folder: Path) -> None:
    """As starters/<problem id>/<file name>, with the supplied modules beside them."""
    for problem in assignment.spec.problems:
        own = folder / STARTERS / problem.id
        write_atomically(own / problem.file_name, assignment.starter(problem.id))
        for name, content in problem.supplied:
            if name.endswith(".py"):
                write_atomically(own / name, content)


def earlier_marks(folder: Path) -> dict[str, Marks]:
    """Empty if the folder holds no class's results, or damaged ones: grading again mends those."""
    try:
        return marks_of(load_results(folder)["students"]) if class_heading(folder) else {}
    except UnusableError:
        return {}


def next_place(folder: Path) -> Path:
    """Where the folder's present results would be kept."""
    time = f"{datetime.now():%Y-%m-%d_%H%M%S}"
    places = (folder / EARLIER / (f"{time}_{n}" if n > 1 else time) for n in count(1))
    return next(place for place in places if not place.exists())


@contextmanager
def keeping_earlier(folder: Path, place: Path, changes: Sequence[Change]) -> Iterator[None]:
    """Copies the results to `place` before they are replaced, unless the new ones are the same."""
    if not (folder / FILE_NAME).is_file():
        yield
        return
    try:
        place.mkdir(parents=True)
        for name in FILE_NAME, "grades.csv":
            if (folder / name).is_file():
                shutil.copyfile(folder / name, place / name)
    except OSError as error:
        raise UnusableError(
            f"Cannot keep the earlier results in {place}: {error.strerror}. They were not replaced."
        ) from error
    if changes:
        rows = [("student", "before", "now", "problems"), *(map(as_text, c) for c in changes)]
        table = sheet_bytes(map(list, rows), Style(byte_order_mark=True))
        write_atomically(place / CHANGES, table)
    yield
    if filecmp.cmp(folder / FILE_NAME, place / FILE_NAME, shallow=False):
        shutil.rmtree(place)
        if not any(place.parent.iterdir()):
            place.parent.rmdir()
