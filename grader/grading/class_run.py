"""The steps of `grader grade`: choose the students, grade them, and settle their marks."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.assignment.bundle import shipped_root
from grader.errors import UnusableError
from grader.files import write_atomically
from grader.grading.cluster import on_cluster
from grader.grading.grade import Graded, Settings, grade, local_containment
from grader.grading.picks import with_attempts, with_candidates, with_picks_graded
from grader.grading.provenance import Provenances
from grader.grading.selection import Selection, select_changed, select_named
from grader.grading.starters import note_starters, starter_files
from grader.grading.students import report_paths, weakest
from grader.grading.workers import Workers, in_processes
from grader.intake.records import Intake, Submission
from grader.intake.whole_class import read_class
from grader.kinds.loading import Assignment
from grader.marks.late import require_penalty
from grader.marks.records import Overrides
from grader.marks.settling import Settler
from grader.marks.template import write_template
from grader.results import OWN_WORK, Feedback, Origin, Results, StudentResult, Terms
from grader.roster.enrolling import Enrolment, absent_with_a_mark, enrol, people_called
from grader.roster.reading import read_roster
from grader.store import claiming, paths, results_file
from grader.store.cache import Cache
from grader.store.decisions import overrides_in_use, read_decisions, stored_name
from grader.store.locking import locked
from grader.store.pages import write_starters
from grader.store.publishing import (
    Published,
    Snapshot,
    settle_and_publish,
    snapshot_in,
    snapshot_of,
)


class RunOptions(NamedTuple):
    jobs: int
    no_cache: bool
    feedback: Feedback | None
    require_sandbox: bool
    cluster: str | None = None


class ClassRun:
    def __init__(
        self,
        assignment: Assignment,
        source: Path,
        out: Path,
        overrides_file: Path | None = None,
        roster_file: Path | None = None,
        course: Terms | None = None,
    ) -> None:
        """`course` has the terms that all share. By default, those of the earlier results do."""
        self.assignment, self.source, self.out = assignment, source, out
        self._earlier: Results | None = None  # the class's automatic results, if it has any
        self.before = Snapshot()
        with suppress(UnusableError):  # Grading again mends results that are damaged.
            stored = results_file.load(out)
            self.before = snapshot_of(stored.results, stored.digest)
            if stored.results["layout"] != OWN_WORK:
                self._earlier = stored.results | {"students": stored.automatic}
        self.overrides_file, self._warnings = (
            (overrides_file, [])
            if overrides_file
            else overrides_in_use(out, self._earlier["overrides_file"] if self._earlier else None)
        )
        records = self._earlier["students"] if self._earlier else []
        self._terms = {each["id"]: each["terms"] for each in records}
        self._course = course or next(filter(None, self._terms.values()), None)
        # A mistake in the decisions or the roster stops the run before any grading.
        require_penalty(self._decisions(), is_in_a_course=bool(self._course))
        roster_file = roster_file or next(filter(Path.is_file, [out / paths.ROSTER]), None)
        self._roster = roster_file and read_roster(roster_file)
        self._own_folders = [out, *assignment.bundle.folders()]
        self.intake = self._read(source, self._own_folders)
        self._provenances = Provenances(self._earlier, source, self.intake.layout)
        claiming.claim(out, assignment.suite.name, own_work=False)

    def settings(self, options: RunOptions, *also_private: Path) -> Settings:
        roster = [self._roster.path] if self._roster else []
        private = map(str, (self.source, *self._own_folders, *roster, *also_private))
        apart = self._provenances.sources_apart()
        sandbox = self.assignment.sandbox._replace(private=(*private, *apart))
        cache, is_required = Cache(self.out), options.require_sandbox
        workers: Workers = in_processes(options.jobs)
        if options.cluster:
            workers = partial(on_cluster, options.cluster, is_required)
        elif is_required:
            local_containment(self.assignment, sandbox, required=True)
        if options.no_cache:  # or the next run would bring back what this one was meant to replace
            cache.forget_results()
        kept_in = None if options.no_cache else cache
        return Settings(sandbox, workers, kept_in, is_required, options.feedback)

    def _decisions(self) -> Overrides:
        return read_decisions(self.out, stored_name(self.overrides_file, self.out))

    def _read(self, source: Path, skip: Sequence[Path]) -> Intake:
        counts_best = bool(self._course and self._course["counts_best"])
        called = people_called(self._roster) if self._roster else None
        return read_class(source, self.assignment.suite.wanted, {}, skip, counts_best, called)

    def select(self, changed_since: str | None = None, named: Sequence[str] = ()) -> Selection:
        everyone, earlier = self.intake.submissions, self._earlier
        self._earlier = earlier and earlier | {"students": []}  # They take much room.
        is_partial = named or changed_since is not None
        if is_partial and not self.before.digest and (self.out / paths.RESULTS).exists():
            results_file.load(self.out)  # This says why the others' results cannot be kept.
        if named:  # To name a student is to choose this work, even if it is older.
            return select_named(everyone, named, earlier)
        selection = Selection(everyone)
        if changed_since is not None:
            selection = self._changed_since(changed_since, earlier)
        return self._provenances.with_newest_work(
            selection,
            earlier["students"] if earlier else (),
            lambda source: self._read(source, self._own_folders),
        )

    def _changed_since(self, commit: str, earlier: Results | None) -> Selection:
        from grader.intake.history import class_at, has_changed

        before = class_at(commit, self.source, self._own_folders, self._read)
        used = (
            {each["assignment_digest"] for each in earlier["provenance"].values()}
            if earlier
            else set()
        )
        if before and (
            used - {"", self.assignment.suite.digest}
            or has_changed(commit, self.source, self.assignment.bundle.folders())
        ):
            before = ()  # Everyone is held to the same checks.
        everyone = self.intake.submissions
        selection = select_changed(everyone, before or (), earlier, self._decisions())
        if before is None and commit.strip("0"):
            warning = (
                f"The commit {commit} is not in this repository, as happens after a force "
                "push or in a shallow clone, so everyone was graded."
            )
            return selection._replace(warnings=[warning, *selection.warnings])
        return selection

    def grade(
        self, selection: Selection, settings: Settings, advance: Callable[[int], None]
    ) -> Graded:
        """The automatic results, kept records included."""
        assignment, earlier = self.assignment, self._earlier
        class_source = self._class_source(selection)
        is_apart = class_source != str(self.source.resolve())
        keeps_class = is_apart or (selection.is_partial and selection.kept)
        layout = earlier["layout"] if earlier and keeps_class else self.intake.layout
        kept = [problem for student in selection.kept for problem in student["problems"]]
        settings = settings._replace(layout=layout, classmates=kept)
        results, from_the_cache = grade(assignment, selection.to_grade, settings, advance)
        students = with_candidates(assignment, results["students"], selection.to_grade, settings)
        students = with_attempts(assignment, students, selection.to_grade, settings)
        note_starters(assignment, students)
        students, enrolled, of_the_roster = self._enrolled([*students, *selection.kept], settings)
        students.sort(key=lambda student: student["id"])
        picks = Settler(students).picks_to_grade(self._decisions())
        students = with_picks_graded(
            assignment, students, picks, self.source, self._own_folders, settings
        )
        ids = {each.id for each in self.intake.submissions} | {each["id"] for each in students}
        reports = report_paths(sorted(ids))
        provenance, of_sources = self._provenances.after(
            selection, is_apart, assignment.suite.digest
        )
        kept_containment = [earlier["containment"]] if earlier and selection.kept else []
        results |= {
            "containment": weakest([results["containment"], *kept_containment]),
            "overrides_file": stored_name(self.overrides_file, self.out),
            "origin": self._origin(settings, class_source),
            "provenance": provenance,
            "enrolled": enrolled,
            "student_order": _in_order(ids, earlier["student_order"] if earlier else []),
            "students": [
                each | {"report": reports[each["id"]], "terms": self._terms.get(each["id"])}
                for each in students
            ],
            "run_warnings": [
                *self.intake.warnings,
                *selection.warnings,
                *of_sources,
                *of_the_roster,
            ],
        }
        return Graded(results, from_the_cache)

    def _enrolled(self, students: list[StudentResult], settings: Settings) -> Enrolment:
        """Someone who handed in nothing gets a record only if a person has set their mark."""
        if not self._roster:
            return Enrolment(students, [], [])
        enrolment = enrol(students, self._roster, settings.layout)
        given_a_mark = absent_with_a_mark(enrolment, self._decisions())
        if not given_a_mark:
            return enrolment
        blank = [Submission(p["id"], p["name"], {}, identity=p["ids"]) for p in given_a_mark]
        added = grade(self.assignment, blank, settings).results["students"]
        return enrol([*students, *added], self._roster, settings.layout)

    def publish(self, automatic: Results, selection: Selection, options: RunOptions) -> Published:
        """The folder is read again, as someone may have been reviewing all through the run."""
        write_starters(self.out, dict(starter_files(self.assignment)))
        if self._roster:
            write_atomically(self.out / paths.ROSTER, self._roster.path.read_bytes())
        with locked(self.out, "results"):
            self.before = snapshot_in(self.out, self.before)
            left_out = [each.id for each in selection.left_out]
            published = settle_and_publish(
                self.out,
                automatic,
                self.before,
                self._warnings,
                left_out=left_out,
                jobs=options.jobs,
                reuse_pages=not options.no_cache,
            )
        write_template(self.overrides_file)
        return published

    def _class_source(self, selection: Selection) -> str:
        """A run of some students leaves the class's download as it was."""
        origin = self._earlier["origin"] if self._earlier and selection.is_partial else None
        is_there = origin and (not self._has_download() or Path(origin["source"]).exists())
        return origin["source"] if origin and is_there else str(self.source.resolve())

    def _has_download(self) -> bool:
        """Whether the source holds most of the class, and so may be its download in a new place."""
        return 2 * len(self._terms.keys() & {s.id for s in self.intake.submissions}) > len(
            self._terms
        )

    def _origin(self, settings: Settings, class_source: str) -> Origin:
        path = self.assignment.bundle.folders()[0].resolve()
        is_shipped = path.parent == shipped_root() / "testcases"
        return {
            "assignment": path.name if is_shipped else str(path),
            "assignment_digest": self.assignment.suite.digest,
            "source": class_source,
            "portable": settings.sandbox.portable,
            "wasm": settings.sandbox.wasm,
        }


def _in_order(ids: set[str], earlier: list[str]) -> list[str]:
    """Newcomers go last, in an order that says nothing of their names."""
    new = sorted(ids - set(earlier), key=lambda each: hashlib.sha256(ascii(each).encode()).digest())
    return [*earlier, *new]
