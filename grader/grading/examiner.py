"""Takes one student's answer to one problem through run, judge and explain."""

import traceback
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

from grader.errors import GraderError
from grader.explain.rules import breach_finding
from grader.findings import Finding, note
from grader.grading.attempt import Attempt, attempt, best_attempts, failures_of, judge_for
from grader.grading.doubts import (
    needs_a_newer_python,
    note_on_the_date,
    only_compiles_elsewhere,
    reason_to_doubt,
)
from grader.grading.libraries import missing_library, stamp_of
from grader.grading.problem_results import (
    cannot_tell,
    forfeited,
    graded,
    grader_error,
    needs_review,
    own_modules,
    provisionally,
    ungraded,
)
from grader.grading.style import with_style
from grader.intake.records import Source
from grader.judge.evidence import evidence_of
from grader.kinds.base import whole_kind
from grader.results import LINES_IN_A_FILE, Containment, ProblemResult
from grader.run.lacks import beyond_the_sandbox
from grader.run.policy import Sandbox
from grader.run.runner import Runner
from grader.suite.guide import Gradable, Guide
from grader.suite.kind import Reading
from grader.suite.records import Problem

if TYPE_CHECKING:  # Right work needs neither, and they are slow to import.
    from grader.inquiry import Lead
    from grader.repair.mending import Mender, Mending

MOST_REPAIRS_TRIED = 3
_NOTE_TITLES = {"encoding": "The file's encoding", "notebook": "About your notebook"}


class Task(NamedTuple):
    problem: str
    source: Source
    # With these two, the task is only to search for a repair among those right programs' lines.
    classmates: tuple[str, ...] = ()
    result: ProblemResult | None = None


class Examined(NamedTuple):
    result: ProblemResult
    containment: Containment | None = None  # None if nothing was run to its end
    # What the program imports, and a stamp of those libraries. None if it must not be cached.
    libraries: tuple[list[str], str] | None = None


class Examiner:
    """Holds a warm sandbox, so each thread or process keeps one for all of its tasks."""

    def __init__(self, assignment: Gradable, sandbox: Sandbox) -> None:
        self.assignment = assignment
        self.problems = {problem.id: problem for problem in assignment.suite.problems}
        self.runner = Runner(sandbox)

    def close(self) -> None:
        self.runner.close()

    def examine(self, task: Task) -> Examined:
        problem, source = self.problems[task.problem], task.source
        if task.result:
            return self._with_classmates_lines(task, task.result)
        if problem.failure:
            return Examined(grader_error(problem, source, problem.failure))
        self.runner.lacks.clear()
        try:
            examination = _Examination(self.assignment, self.runner, problem, source)
            result = examination.result()
            modules = sorted(examination.imports)
            is_final = result["score"] is not None and examination.is_fully_explained
            containment = self.runner.containment(problem.limits)
            return Examined(result, containment, (modules, stamp_of(modules)) if is_final else None)
        except Exception:
            return Examined(grader_error(problem, source, traceback.format_exc()))

    def _with_classmates_lines(self, task: Task, result: ProblemResult) -> Examined:
        problem = self.problems[task.problem]
        examination = _Examination(self.assignment, self.runner, problem, task.source)
        program = next(examination.readings(examination.source)).program
        mending = examination.mender().search(
            program, result["evidence"], task.classmates, result["repair"]
        )
        # Only a search that ran to its end has a containment, and is cached.
        containment = None if mending.failure else self.runner.containment(problem.limits)
        return Examined(mending.applied_to(result), containment)


def _without_sample_files(source: Source, problem: Problem) -> Source:
    """A student's own copy of a file that the cases lay, name or expect is a leftover."""
    return source._replace(files=tuple(f for f in source.files if not problem.mentions_file(f[0])))


class _Examination:
    def __init__(self, assignment: Gradable, runner: Runner, problem: Problem, source: Source):
        self.assignment, self.runner = assignment, runner
        self.problem, self.source = problem, _without_sample_files(source, problem)
        self.notes = [
            note(kind, _NOTE_TITLES.get(kind, "About your file"), text)
            for kind, text in source.notes
        ]
        self.imports: frozenset[str] = frozenset()
        self.is_fully_explained = True

    def guide(self) -> Guide:
        """Right work needs none, and a kit is slow to read them."""
        return self.assignment.guides[self.problem.id]

    def readings(self, source: Source) -> Iterator[Reading]:
        """In these, a line of any of the student's files is reported as its place."""
        own = enumerate(own_modules(self.problem, source), 1)
        places = {name: number * LINES_IN_A_FILE for number, name in own}
        for reading in self.problem.kind.readings(source):
            numbering = {n: places[n] for n, _ in reading.program.helpers if n in places}
            yield reading._replace(program=reading.program._replace(numbering=numbering))

    def result(self) -> ProblemResult:
        readings = self.readings(self.source)
        try:
            first = next(readings)
        except SyntaxError as error:
            return self._past_syntax_error(error)
        best, repaired = best_attempts(
            self.runner, self.problem, chain([first], readings), self.guide
        )
        if repaired is None or repaired.reading.advice is None or self._is_pending(best):
            return self._graded(best)
        advice = [repaired.reading.advice]
        as_written = graded(self.problem, self.source, self._styled(best)[0], advice)
        if self._is_forfeit(best):
            as_written = forfeited(as_written)
        result = self._graded_as_edited(repaired, best.reading.program.text)
        return provisionally(as_written, result, repaired.reading.edits)

    def _is_pending(self, done: Attempt) -> bool:
        newer = needs_a_newer_python(done, self.source.text)
        return bool(newer or self._need_of(done) or reason_to_doubt(self.problem, done))

    def _need_of(self, done: Attempt) -> str | None:
        """What it may have failed for want of, in the WebAssembly sandbox."""
        text, runner = done.reading.program.text, self.runner
        if not (runner.sandbox.wasm and done.faulty):
            return None
        return beyond_the_sandbox(runner.lacks.get(text, ()), text)

    def _past_syntax_error(self, error: SyntaxError) -> ProblemResult:
        from grader.explain.syntax import syntax_finding
        from grader.source.syntax_fixes import fixes_of

        problem, source = self.problem, self.source
        if elsewhere := only_compiles_elsewhere(source.text):
            return needs_review(problem, elsewhere, source)
        first = syntax_finding(source.text, error, source.cells)
        ways = list(islice(fixes_of(source.text), MOST_REPAIRS_TRIED))
        if not ways:
            return ungraded(problem, "syntax_error", [first, *self.notes], source)
        sources = [source._replace(text=way.text) for way in ways]
        best = 0
        if len(ways) > 1:
            hasty = problem._replace(limits=problem.limits._replace(timeouts=1))
            readings = [next(problem.kind.readings(each)) for each in sources]
            scores = [attempt(self.runner, hasty, r, self.guide).score for r in readings]
            # Give the line the nearest indentation that fits, unless another gives full marks.
            best = max(
                range(len(ways)),
                key=lambda n: (scores[n].passed, -ways[n].distance, scores[n].points),
            )
        mended, _ = best_attempts(self.runner, problem, self.readings(sources[best]), self.guide)
        as_written = ungraded(problem, "syntax_error", [first], source)
        result = self._graded_as_edited(mended, source.text)
        return provisionally(as_written, result, ways[best].edits)

    def _graded_as_edited(self, done: Attempt, before: str) -> ProblemResult:
        """What we have changed in the text `before` is part of any proved repair."""
        from grader.source.changes import Changes

        result, text = self._graded(done), done.reading.program.text
        edited = Changes(before.split("\n"), text.split("\n")).lines
        if edited and result["status"] == "passed":
            result["repair"] = {"file": None, "source": text, "is_sure": True, "lines": edited}
        elif (repair := result["repair"]) and edited:
            # A repair is of one file, so it cannot hold edits to both the program and a helper.
            lines = sorted({*repair["lines"], *edited})
            result["repair"] = None if repair["file"] else repair | {"lines": lines}
        return result

    def _graded(self, done: Attempt) -> ProblemResult:
        self.imports |= done.reading.program.imports
        if need := self._need_of(done):
            return needs_review(self.problem, f"This program {need}", self.source)
        if library := missing_library(done):
            reason = (
                f"This program needs {library}. Install that for the Python that runs the grader, "
                "and run it again."
            )
            return needs_review(self.problem, reason, self.source)
        if newer := needs_a_newer_python(done, self.source.text):
            return needs_review(self.problem, newer, self.source)
        if doubt := reason_to_doubt(self.problem, done):
            return cannot_tell(self.problem, self.source, doubt)
        mending = self._mending(done) if done.faulty and not done.is_too_slow else None
        findings = [
            *self._explained(done, mending.leads if mending else ()),
            *done.reading.notes,
            *self.notes,
            *note_on_the_date(self.problem, done),
        ]
        broken = [breach_finding(breach) for breach in done.breaches if not breach.is_unsure]
        # What is absent may be so only because of a mistake, which then comes first.
        is_last = done.faulty and not any(breach.is_forbidden for breach in done.breaches)
        findings = [*findings, *broken] if is_last else [*broken, *findings]
        styled, of_style = self._styled(done)
        findings = sorted([*findings, *of_style], key=lambda finding: not finding.costs_points)
        result = graded(self.problem, self.source, styled, findings)
        result = mending.applied_to(result) if mending else result
        return forfeited(result) if self._is_forfeit(done) else result

    def _styled(self, done: Attempt) -> tuple[Attempt, list[Finding]]:
        return with_style(self.problem, self.source, done)

    def _is_forfeit(self, done: Attempt) -> bool:
        return bool(done.breaches) and all(item.checks != "source" for item in self.problem.rubric)

    def mender(self) -> "Mender":
        from grader.repair.mending import Mender

        grading = partial(failures_of, self.runner, self.problem, self.guide)
        judge = judge_for(self.problem, self.guide)
        return Mender(self.runner, judge, self.guide(), self.source, grading)

    def _mending(self, done: Attempt) -> "Mending":
        evidence = evidence_of(self.problem, done.verdicts)
        mending = self.mender().search(done.session.program, evidence)
        self.is_fully_explained &= not mending.failure
        return mending

    def _explained(self, done: Attempt, leads: Sequence["Lead"]) -> Sequence[Finding]:
        session = done.session
        if not (
            session.passed_over
            or session.left_out
            or any(v.faults or v.notes for v in done.verdicts)
        ):
            return ()
        from grader.explain.explaining import explain, unexplained
        from grader.explain.loading import notes_on_loading
        from grader.inquiry import Inquiry

        try:
            inquiry = Inquiry(self.problem, self.guide(), session, done.judge, done.opinion)
            inquiry.leads = leads
            findings = explain(
                inquiry, done.verdicts, done.score, whole_kind(self.problem).findings
            )
            return [*findings, *notes_on_loading(inquiry, done.reading.names_its_errors, findings)]
        except GraderError:
            raise
        except Exception:  # The score stands: only the explanation is lost.
            self.is_fully_explained = False
            failure = f"The explanation failed.\n{traceback.format_exc()}"
            fallback = unexplained(self.problem, done.faulty)._replace(for_instructor=failure)
            return [fallback] if done.faulty else []
