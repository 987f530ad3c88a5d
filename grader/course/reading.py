"""Reads course.yaml. Each mistake is reported with its line."""

import json
import pkgutil
from collections.abc import Callable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from grader.assignment.bundle import SPEC_FILE, Bundle, find_folder, shipped_names
from grader.assignment.fields import Field, read_yaml
from grader.assignment.schema import Keys
from grader.errors import UnusableError
from grader.marks.late import POLICY_READERS
from grader.marks.values import read_length
from grader.store import paths

FORMAT = 1
SCHEMA_FILE = "course.schema.json"
_TAKEN = ("id", "name", "slip_days_left", "total", paths.TERM, paths.TERM_PAGE)


class Coursework(NamedTuple):
    """One of the course's assignments."""

    name: str
    assignment: Path
    source: Path
    folder: Path  # of its results
    policy: dict[str, str]  # the course's late policy, with this one's due time
    weight: Fraction
    column: str | None
    out_of: Fraction | None


class Extension(NamedTuple):
    student: str  # as typed
    length: str
    place: str  # the file and the line


class Course(NamedTuple):
    folder: Path
    title: str
    roster: Path | None
    slip_days: int
    counts_best: bool
    drop_lowest: int
    extensions: tuple[Extension, ...]
    assignments: tuple[Coursework, ...]

    @property
    def results(self) -> Path:
        return self.folder / paths.COURSE_RESULTS


def schema_text() -> bytes:
    return pkgutil.get_data("grader.course", SCHEMA_FILE) or b""


def read_course(folder: Path) -> Course:
    if not (folder / paths.COURSE).is_file():
        raise UnusableError(
            f"There is no {folder / paths.COURSE}. `grader new DIR --kind course` makes one."
        )
    root = read_yaml(Bundle(folder), paths.COURSE, "the course")
    if (version := root.entries().get("format")) and version.text() != str(FORMAT):
        version.fail(
            f"this is format {version.text()}, and this grader reads {FORMAT}. Upgrade it."
        )
    keys = Keys(root, json.loads(schema_text()))
    if not keys["assignments"]:
        keys.fields["assignments"].fail("a course needs at least one assignment.")
    late = keys["late"].fields if "late" in keys else {}
    names = list(_TAKEN)
    for each in keys["assignments"]:  # Two folders' names may not differ only in letter case.
        if each["name"].casefold() in names:
            each.fields["name"].fail(f'the name "{each["name"]}" is taken. Choose another.')
        names.append(each["name"].casefold())
    extensions = keys.fields["extensions"].entries() if "extensions" in keys else {}
    return Course(
        folder,
        keys["title"] or folder.resolve().name,
        folder / keys.fields["roster"].file_name() if "roster" in keys else None,
        keys["late"]["slip_days"] if "slip_days" in late else 0,
        keys["counts"] == "best",
        keys["drop_lowest"],
        tuple(
            Extension(
                who, _checked(field, read_length), f"{folder / paths.COURSE}:{field.place[1]}"
            )
            for who, field in extensions.items()
        ),
        tuple(_coursework(each, late, folder) for each in keys["assignments"]),
    )


def course_around(folder: Path) -> Course | None:
    """The course whose results these are: all of them, or one assignment's."""
    folder = folder.resolve()
    for results in (folder, folder.parent):
        signs = results / paths.COURSE_MARK, results.parent / paths.COURSE
        if results.name == paths.COURSE_RESULTS and all(map(Path.is_file, signs)):
            course = read_course(results.parent)
            if folder in (results, *(each.folder for each in course.assignments)):
                return course
    return None


def require_one_assignment(folder: Path) -> None:
    if (course := course_around(folder)) and course.results == folder.resolve():
        raise UnusableError(
            f"{folder} holds a whole course, and this is for one assignment. "
            f"Give --out its folder, such as {folder / course.assignments[0].name}."
        )


def has_arrived(source: Path) -> bool:
    return any(source.glob("[!.]*")) if source.is_dir() else source.exists()


def _coursework(keys: Keys, late: Mapping[str, Field], folder: Path) -> Coursework:
    source, assignment = (folder / keys[key].replace("\\", "/") for key in ("source", "assignment"))
    if not (assignment / SPEC_FILE).is_file():
        if keys["assignment"] in shipped_names():
            assignment = find_folder(keys["assignment"])
        elif has_arrived(source):  # A later assignment may not have been written yet.
            keys.fields["assignment"].fail(f"there is no file {assignment / SPEC_FILE}.")
    fields = {**late, **keys.fields}
    return Coursework(
        keys["name"],
        assignment,
        source,
        folder / paths.COURSE_RESULTS / keys["name"],
        {key: _checked(fields[key], read) for key, read in POLICY_READERS.items() if key in fields},
        Fraction(keys["weight"]),
        keys["column"],
        keys["out_of"],
    )


def _checked(field: Field, read: Callable[[str], object]) -> str:
    try:
        read(field.text())
    except ValueError as error:
        field.fail(str(error))
    return field.text()
