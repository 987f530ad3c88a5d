"""Brings one assignment's results folder up to date, and does no more work than that takes."""

import hashlib
import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from grader.assignment.bundle import reference_folder
from grader.course.reading import Course, Coursework, has_arrived
from grader.course.summaries import Summary, summary_of
from grader.export.decisions import as_decided_now
from grader.grading.class_run import ClassRun, RunOptions
from grader.grading.libraries import stamp_of
from grader.kinds.loading import load_assignment
from grader.marks.late import POLICY_READERS
from grader.marks.template import write_template
from grader.results import Results, StudentResult, Terms
from grader.run.policy import Sandbox
from grader.store import paths, results_file
from grader.store.cache import Cache, digest, stamp_of_files
from grader.store.decisions import read_decisions
from grader.store.publishing import Published

TermsFor = Callable[[Summary], Mapping[str, Terms]]  # gives each submission's, by its id


class CourseGrading(NamedTuple):
    options: RunOptions
    sandbox: Sandbox
    # Given an assignment's name and its number of problems, it gives what to tell of each one done.
    progress: Callable[[str, int], AbstractContextManager[Callable[[int], None]]]
    announce: Callable[[str, Published], None]


class CourseFolder:
    def __init__(self, course: Course, work: Coursework):
        self.course, self.work, self._cache = course, work, Cache(work.folder)
        self.warnings: list[str] = []
        self._kept: dict[str, Any] = self._cache.get(self._cache.key(paths.TERM)) or {}
        if self._kept.get("results") != self._results_digest():
            self._kept = {}
        name = self._kept["summary"]["overrides_file"] if self._kept else None
        self._overrides_file = work.folder / (name or paths.OVERRIDES)

    def due(self) -> float:
        """One with no due time comes last."""
        own = read_decisions(self.work.folder, self._overrides_file.resolve()).late_policy
        typed = self.work.policy.get("due")
        due = (own and own.due) or (typed and POLICY_READERS["due"](typed))
        return due.timestamp() if due else math.inf

    def up_to_date(
        self, terms_for: TermsFor, shared: Terms, grading: CourseGrading | None
    ) -> Summary | None:
        """With no `grading`, it only settles. None if there is nothing to count yet."""
        work, kept = self.work, self._kept
        is_there, is_graded = has_arrived(work.source), (work.folder / paths.RESULTS).exists()
        if not is_there and is_graded:
            self.warnings.append(f"{work.source} is gone, so its last results are used.")
        if not is_graded and not (is_there and grading):
            self.warnings += ["It has not been graded. Run `grader course`."] * is_there
            return None
        if not is_graded:  # The run would make the file, which would then look like a change.
            write_template(self._overrides_file)
        decisions = stamp_of_files(self._overrides_file, work.folder / paths.MARKERS)
        if grading and is_there:
            inputs = self._inputs(decisions, grading)
            if kept.get("inputs") != inputs or grading.options.no_cache:
                published = self._graded(terms_for, shared, grading)
                grading.announce(work.name, published)
                return self._keep(published.results, published.snapshot.digest, decisions, inputs)
        if kept.get("decisions") == decisions:
            summary: Summary = kept["summary"]
            had = {o["student"]: o["terms"] for o in summary["outcomes"].values() if o["student"]}
            if had == terms_for(summary):
                return summary
        return self._settled(terms_for, decisions)

    def _inputs(self, decisions: str, grading: CourseGrading) -> str:
        """A decision is among them, since a pick or an absent student's mark needs a run."""
        course, work = self.course, self.work
        files = work.source, work.assignment, reference_folder(work.assignment), course.roster
        libraries = stamp_of(["importlib"])
        settings = (
            grading.options._replace(jobs=1, no_cache=False),
            grading.sandbox,
            course.counts_best,
        )
        return digest(stamp_of_files(*filter(None, files)), decisions, libraries, settings)

    def _graded(self, terms_for: TermsFor, shared: Terms, grading: CourseGrading) -> Published:
        course, work = self.course, self.work
        assignment = load_assignment(str(work.assignment.resolve()), True, grading.sandbox)
        run = ClassRun(assignment, work.source, work.folder, None, course.roster, shared)
        others = (path for each in course.assignments for path in (each.source, each.assignment))
        settings = run.settings(grading.options, course.folder, *others)
        selection = run.select()
        length = len(selection.to_grade) * len(assignment.suite.problems)
        with grading.progress(work.name, length) as advance:
            results = run.grade(selection, settings, advance).results
        results["students"] = _with_terms(results["students"], terms_for(summary_of(results)))
        return run.publish(results, selection, grading.options)

    def _settled(self, terms_for: TermsFor, decisions: str) -> Summary:
        folder = self.work.folder
        stored = results_file.load(folder)
        automatic = _with_terms(stored.automatic, terms_for(summary_of(stored.results)))
        results, told = as_decided_now(stored._replace(automatic=automatic), folder, True)
        stored = results_file.load(folder)
        self.warnings += (each for each in told if each not in stored.results["warnings"])
        if stored.results["students"] != results["students"]:  # They could not be written.
            return summary_of(results)
        return self._keep(stored.results, stored.digest, decisions, self._kept.get("inputs"))

    def _keep(self, results: Results, stored: str, decisions: str, inputs: str | None) -> Summary:
        summary = summary_of(results)
        inputs = None if summary["has_failed"] else inputs  # The next run tries again.
        kept = {"results": stored, "decisions": decisions, "inputs": inputs, "summary": summary}
        self._cache.put(self._cache.key(paths.TERM), kept)
        return summary

    def _results_digest(self) -> str:
        """Blank if the results or their pages are gone."""
        folder = self.work.folder
        if not all(
            (folder / n).exists() for n in (paths.RESULTS, paths.CLASS_PAGE, paths.STUDENTS)
        ):
            return ""
        return hashlib.sha256((folder / paths.RESULTS).read_bytes()).hexdigest()


def _with_terms(
    students: Sequence[StudentResult], terms: Mapping[str, Terms]
) -> list[StudentResult]:
    return [each | {"terms": terms[each["id"]]} for each in students]
