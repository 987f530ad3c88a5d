"""Reads the programs to compare: a class's, earlier classes', and loose files."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.errors import UnusableError
from grader.intake.disguises import disguise
from grader.intake.entries import UnreadableError
from grader.intake.notebooks import read_notebook
from grader.report.labels import labels_of
from grader.results import OWN_WORK, Results, StudentResult
from grader.similarity.records import Author, Material, Person, Skipped, Work
from grader.store import paths, results_file
from grader.text import text_of

MOST_BYTES = 20_000_000  # of a file from elsewhere; a notebook holds its pictures too
_SUFFIXES = (".py", ".py.txt", ".ipynb")


def gather(
    results: Results, folder: Path, also: Sequence[Path] = (), given: Sequence[Path] = ()
) -> Material:
    if results["layout"] == OWN_WORK:
        raise UnusableError(f"{folder} holds one student's own check. Give a class's with --out.")
    titles = {p["id"]: p["title"] for student in results["students"] for p in student["problems"]}
    has_starters = (folder / paths.STARTERS).is_dir()
    material = Material(
        titles, list(_works(results)), [], has_starters, [], tuple(_unread(results))
    )
    if not material.has_starters:
        material.warnings.append(
            "This results folder does not hold the starter files, so whatever most of the class "
            "wrote is taken to be the starter. Grade again to keep them."
        )
    _add_given(folder / paths.STARTERS, material)
    for path in given:
        if not _add_given(path, material):
            raise UnusableError(f"--given {path}: there is no Python file there.")
    own_texts = {work.text for work in material.works}
    origins: list[str] = []
    for path in {path.resolve(): path for path in also}.values():
        name = path.resolve().name
        origins.append(path.as_posix() if name in origins else name)
        works = _works_elsewhere(path, origins[-1], material)
        # Everyone would be flagged for matching their own work.
        repeated = len(own_texts.intersection(work.text for work in works))
        if folder.resolve().is_relative_to(path.resolve()) or 2 * repeated > max(len(own_texts), 4):
            raise UnusableError(f"--also {path} holds this class's own work. Give another folder.")
        material.works.extend(works)
    return material


def _works_elsewhere(top: Path, origin: str, material: Material) -> list[Work]:
    """Those of each results folder at or below `top`, and each program outside them."""
    works: list[Work] = []
    found = {path.parent for path in top.rglob(paths.RESULTS)}
    # One inside another is an earlier run of the same class.
    folders = sorted(folder for folder in found if found.isdisjoint(folder.parents))
    for folder in folders:
        _add_given(folder / paths.STARTERS, material)
        works += _works(
            results_file.load(folder).results, Path(origin, folder.relative_to(top)).as_posix()
        )
    for file, text, cells in _programs(top, material.warnings, leave_out=folders):
        person = Person(f"{origin}/{file}", file)
        works.append(Work(Author((person,), origin), None, file, text, cells))
    if not works:
        raise UnusableError(f"--also {top}: there is no {paths.RESULTS} and no Python file there.")
    return works


def _unread(results: Results) -> Iterator[Skipped]:
    labels = labels_of(results["students"])
    for student in results["students"]:
        author = Author((Person(student["id"], labels[student["id"]], student["report"]),))
        for problem in (each for each in student["problems"] if not each["source"]):
            is_waiting = problem["status"] == "needs_review"
            reason = "no file has been picked for it" if is_waiting else "no code was handed in"
            yield Skipped(Work(author, problem["id"], problem["file"] or "", ""), reason)


def _works(results: Results, origin: str | None = None) -> Iterator[Work]:
    labels = labels_of(results["students"])
    # The members of a group have the same files, from the same place in the download.
    submissions: defaultdict[object, list[StudentResult]] = defaultdict(list)
    for student in results["students"]:
        place = student["identity"].get("download_prefix")
        texts = tuple(problem["source"] for problem in student["problems"])
        submissions[(place, texts) if place else student["id"]].append(student)
    for members in submissions.values():
        people = (
            Person(f"{origin}/{each['id']}", each["name"])
            if origin
            else Person(each["id"], labels[each["id"]], each["report"])
            for each in members
        )
        author = Author(tuple(people), origin)
        answers = {problem["source"] for problem in members[0]["problems"]}
        for problem in members[0]["problems"]:
            if problem["source"]:
                # Code that is moved to another file is still part of the program.
                more = [m for m in problem["modules"] if m["source"] not in answers]
                name = " + ".join([problem["file"] or "", *(each["file"] for each in more)])
                whole = "\n".join([problem["source"], *(each["source"] for each in more)])
                cells = tuple((cell, line) for cell, line in problem["cells"])
                # Another term's checks may have had other numbers.
                evidence = () if origin else tuple(problem["evidence"])
                text = re.sub(r"\r\n?", "\n", whole)
                yield Work(author, problem["id"], name, text, cells, evidence)


def _add_given(path: Path, material: Material) -> bool:
    texts = [text for _, text, _ in _programs(path, material.warnings)]
    material.given.extend(texts)
    return bool(texts)


def _programs(
    top: Path, warnings: list[str], leave_out: Sequence[Path] = ()
) -> Iterator[tuple[str, str, tuple[tuple[int, int], ...]]]:
    """The name, text and cells of a Python file or notebook, or of each one in a folder."""
    for path in sorted(top.rglob("*")) if top.is_dir() else [top]:
        parts = path.relative_to(top).parts or (path.name,)
        hidden = any(part.startswith((".", "__MACOSX", "site-packages")) for part in parts)
        if any(map(path.is_relative_to, leave_out)):
            continue
        if hidden or not path.name.lower().endswith(_SUFFIXES) or not path.is_file():
            continue
        try:
            yield "/".join(parts), *_read(path)
        except (OSError, ValueError, UnreadableError) as error:
            warnings.append(f"{path} was left out: {getattr(error, 'strerror', None) or error}.")


def _read(path: Path) -> tuple[str, tuple[tuple[int, int], ...]]:
    if path.stat().st_size > MOST_BYTES:
        raise ValueError("it is too large")
    data = path.read_bytes()
    text = text_of(data)
    if kind := disguise(data, text):
        raise ValueError(f"it is {kind}")
    if path.suffix.lower() != ".ipynb":
        return text, ()
    code = max(read_notebook(text), key=lambda each: len(each.text))
    return code.text, code.cells
