"""Settles a class's marks and writes its folder. `grade`, `export` and `review` all come here."""

import hashlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.errors import UnusableError
from grader.files import replacing
from grader.marks.changes import Change, Marks, changed_marks, losses, marks_of
from grader.marks.late import require_penalty
from grader.marks.settling import settle
from grader.results import OWN_WORK, Results
from grader.sheets import loose_id
from grader.store import earlier, paths, results_file
from grader.store.cache import digest
from grader.store.decisions import read_decisions
from grader.store.pages import write_pages
from grader.store.seen import remember


class Snapshot(NamedTuple):
    """What is remembered of the results in a folder. A class's are too large to hold twice."""

    digest: str = ""  # of results.json
    programs: str = ""  # a digest of all that a similarity report is made from
    marks: Mapping[str, Marks] = {}
    pages: tuple[str, ...] = ()


class Published(NamedTuple):
    results: Results
    snapshot: Snapshot
    changes: list[Change]
    kept_in: Path | None  # where the files that it replaced now are
    removed: list[Path]  # those that were made from the earlier results, and are not made again


def snapshot_of(results: Results, file_digest: str) -> Snapshot:
    students = results["students"]
    programs = [
        digest(
            s["id"], s["name"], [(p["source"], p["modules"], p["behaviour"]) for p in s["problems"]]
        )
        for s in students
    ]
    marks = {} if results["layout"] == OWN_WORK else marks_of(students)
    return Snapshot(file_digest, digest(programs), marks, tuple(s["report"] for s in students))


def snapshot_in(folder: Path, known: Snapshot) -> Snapshot:
    """Blank if there are no results there, or damaged ones: grading again mends those."""
    try:
        if hashlib.sha256((folder / paths.RESULTS).read_bytes()).hexdigest() == known.digest:
            return known
        stored = results_file.load(folder)
    except (OSError, UnusableError):
        return Snapshot()
    return snapshot_of(stored.results, stored.digest)


def settled(
    folder: Path, automatic: Results, warnings: Sequence[str], left_out: Collection[str] = ()
) -> Results:
    """The final results, by the decisions as they are now in the folder's files.

    A row for a student who is `left_out` of this run is not reported as matching no one.
    """
    decisions = read_decisions(folder, automatic["overrides_file"])
    require_penalty(decisions, any(each["terms"] for each in automatic["students"]))
    absent = {*map(loose_id, left_out)} - {loose_id(each["id"]) for each in automatic["students"]}
    rows = (r for r in decisions.rows if r.student is None or loose_id(r.student) not in absent)
    decisions = decisions._replace(rows=tuple(rows))
    students, of_rows, first_seen = settle(automatic["students"], decisions)
    unremembered = remember(folder, first_seen, decisions.seen)
    warnings = [*automatic["run_warnings"], *warnings, *of_rows, *unremembered]
    return automatic | {"students": students, "warnings": list(dict.fromkeys(warnings))}


def settle_and_publish(
    folder: Path,
    automatic: Results,
    before: Snapshot,
    warnings: Sequence[str] = (),
    *,
    left_out: Collection[str] = (),
    keep_earlier: bool = True,
    jobs: int = 1,
    reuse_pages: bool = True,
) -> Published:
    """The caller holds the lock on the results. `before` is the snapshot that is being replaced."""
    results = settled(folder, automatic, warnings, left_out)
    snapshot = snapshot_of(results, "")
    results["warnings"][:0] = losses(before.marks, snapshot.marks)
    changes, kept_in, removed = changed_marks(before.marks, snapshot.marks), None, []
    with replacing(folder / paths.RESULTS) as file:
        snapshot = snapshot._replace(
            digest=results_file.write(file, results, automatic["students"])
        )
        if snapshot.digest != before.digest:
            # They go first, so that a kill cannot leave them beside results that they do not fit.
            removed = [path for path in _outdated_files(folder, before, snapshot) if path.is_file()]
            copied = [folder / paths.RESULTS, folder / paths.GRADES] if keep_earlier else []
            kept_in = earlier.keep(folder, copied, removed, changes)
    write_pages(results, folder, jobs, reuse_pages)
    return Published(results, snapshot, changes, kept_in, removed)


def _outdated_files(folder: Path, before: Snapshot, now: Snapshot) -> Iterator[Path]:
    yield from sorted((folder / paths.EXPORTS).glob("*-upload.csv"))
    yield paths.export_file(folder, "feedback")
    if before.programs != now.programs:
        yield from (folder / paths.SIMILAR, folder / paths.SIMILAR_PAGE)
    # The file could name any path, so only one where a page of ours would lie is touched.
    for page in sorted({*before.pages} - {*now.pages}):
        yield folder / (page if page == paths.OWN_REPORT else Path(paths.STUDENTS, Path(page).name))
