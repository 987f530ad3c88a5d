"""Takes one student's answer to one problem through run, judge and explain."""

import hashlib
import traceback
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from importlib.machinery import PathFinder
from itertools import islice
from typing import Any, NamedTuple, Protocol, cast

from grader.assignment.guide import Guide
from grader.assignment.suite import Problem, Suite
from grader.explain.findings import finding, note
from grader.intake.records import Source, Unclear
from grader.judge.scoring import Score, score
from grader.judge.verdicts import Judge, Verdict
from grader.results import Containment, Finding, ProblemResult, Status, rounded
from grader.run.attempt import attempt, attempt_afresh
from grader.run.cells import without_broken_cells
from grader.run.outcomes import COSTLY_STOPS
from grader.run.policy import Sandbox, package_folders
from grader.run.program import Program, prepare
from grader.run.runner import Budget, Runner

MOST_REPAIRS_TRIED = 3
# A student may well have these, so if this machine lacks one, that is no fault of the program.
_COMMON_LIBRARIES = ("numpy", "pandas", "scipy", "matplotlib")
_NOTE_TITLES = {"encoding": "The file's encoding", "notebook": "About your notebook"}


class Gradable(Protocol):
    """An assignment: the instructor's whole one, or the public part in the students' kit."""

    @property
    def suite(self) -> Suite: ...
    @property
    def guides(self) -> Mapping[str, Guide]: ...


class Task(NamedTuple):
    problem: str
    source: Source


class Examined(NamedTuple):
    result: ProblemResult
    containment: Containment | None  # None if the grader failed


def bare_result(
    problem: Problem, status: Status, findings: Sequence[Finding], **details: Any
) -> ProblemResult:
    pending = status in ("needs_review", "grader_error")
    result = {
        "id": problem.id,
        "title": problem.title,
        "status": status,
        "score": None if pending else 0.0,
        "exact_score": None if pending else "0",
        "max_score": float(Fraction(problem.points)),
        "provisional_score": None,
        "exact_provisional_score": None,
        "repairs": [],
        "checks": 0,
        "rubric": [],
        "findings": list(findings),
        "behaviour": None,
        "file": None,
        "source": None,
        "cells": [],
    }
    return cast(ProblemResult, result | details)


def unexamined(problem: Problem, work: Unclear | None) -> ProblemResult:
    if work:
        return bare_result(
            problem,
            "needs_review",
            [finding("needs_review", "A person has to look at this", work.reason)],
        )
    wanted = f"a file that defines {problem.function}" if problem.function else "a file for it"
    message = f"Nothing was found for this problem. It needs {wanted}, such as {problem.file_name}."
    return bare_result(problem, "missing", [finding("missing", "No file", message)])


def grader_error(problem: Problem, source: Source, reason: str) -> Examined:
    message = (
        "The grader failed on this problem. "
        "That is not a mistake in your code, and your score is pending."
    )
    reported = finding("grader_error", "The grader failed", message, for_instructor=reason)
    return Examined(bare_result(problem, "grader_error", [reported], **_about(source)), None)


def _about(source: Source) -> dict[str, Any]:
    return {"file": source.file_name, "source": source.text, "cells": list(map(list, source.cells))}


def judged(runner: Runner, problem: Problem, program: Program) -> tuple[list[Verdict], Score]:
    budget, judge = Budget(problem.limits), Judge(problem)
    happened = attempt(runner, problem, program, budget)
    verdicts = judge.attempt(happened)
    if problem.boxes is None:
        suspects = [
            index
            for index, verdict in enumerate(verdicts[: len(problem.generated)])
            if verdict.faults
            and verdict.meant is None
            and verdict.outcome.stop not in (*COSTLY_STOPS, "unrun")
        ]
        if suspects:
            verdicts = judge.attempt(
                attempt_afresh(runner, problem, program, budget, happened, suspects)
            )
    return verdicts, score(problem, verdicts, program.box_edit is not None)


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
        try:
            result = self._examine(problem, source)
            for kind, message in source.notes:
                result["findings"].append(
                    note(kind, _NOTE_TITLES.get(kind, "About your file"), message)
                )
            return Examined(result, self.runner.containment(problem.limits))
        except Exception:
            return grader_error(problem, source, traceback.format_exc())

    def _examine(self, problem: Problem, source: Source) -> ProblemResult:
        text, skipped = without_broken_cells(source.text, source.cells, problem.function)
        try:
            program = prepare(problem, text, source.modules)
        except SyntaxError as error:
            return self._past_syntax_error(problem, source, error)
        result = self._graded(problem, source, program)
        for line in skipped:
            message = "This cell does not compile, so it was skipped, as Jupyter would skip it."
            result["findings"].append(note("notebook", "A cell was skipped", message, line=line))
        return result

    def _past_syntax_error(
        self, problem: Problem, source: Source, error: SyntaxError
    ) -> ProblemResult:
        from grader.explain.repairs import repairs_of
        from grader.explain.syntax import syntax_finding

        first = syntax_finding(source.text, error)
        result = bare_result(problem, "syntax_error", [first], **_about(source))
        if ways := list(islice(repairs_of(source.text), MOST_REPAIRS_TRIED)):
            programs = [prepare(problem, way.text, source.modules) for way in ways]
            best = 0
            if len(ways) > 1:  # A line may line up in several ways: credit the kindest reading.
                hasty = problem._replace(limits=problem.limits._replace(timeouts=1))
                scores = [judged(self.runner, hasty, program)[1].points for program in programs]
                best = scores.index(max(scores))
            repaired, mended = ways[best], self._graded(problem, source, programs[best])
            result["provisional_score"] = mended["score"]
            result["exact_provisional_score"] = mended["exact_score"]
            result["repairs"] = list(repaired.repairs)
            result["checks"], result["rubric"] = mended["checks"], mended["rubric"]
            result["behaviour"] = mended["behaviour"]
            result["findings"] += mended["findings"]
        return result

    def _graded(self, problem: Problem, source: Source, program: Program) -> ProblemResult:
        verdicts, points = judged(self.runner, problem, program)
        if library := _missing_library(verdicts):
            reason = (
                f"This program needs {library}, which is not installed beside the grader. "
                "Install it there, and grade again."
            )
            return unexamined(problem, Unclear(reason)) | _about(source)  # type: ignore[return-value]
        findings = self._findings(problem, program, verdicts, points)
        findings += _notes_on_file(problem, program)
        findings.sort(key=lambda each: not each["costs_points"])
        last_line = source.text.count("\n") + 1
        for each in findings:  # A program can claim any line on the channel.
            each["frames"] = [frame for frame in each["frames"] if 0 < frame["line"] <= last_line]
            each["line"] = each["line"] if 0 < (each["line"] or 0) <= last_line else None
        return bare_result(
            problem,
            "passed" if points.passed else "failed",
            findings,
            score=rounded(points.points, Fraction(problem.points)),
            exact_score=str(points.points),
            checks=sum(verdict.outcome.stop != "unrun" for verdict in verdicts),
            rubric=[
                {
                    "id": row.item.id,
                    "title": row.item.title,
                    "score": rounded(row.earned, row.worth),
                    "max_score": rounded(row.worth, row.worth),
                    "passed": row.passed,
                    "total": row.total,
                }
                for row in points.items
            ],
            behaviour=_behaviour(verdicts),
            **_about(source),
        )

    def _findings(
        self, problem: Problem, program: Program, verdicts: list[Verdict], points: Score
    ) -> list[Finding]:
        if not any(verdict.faults or verdict.notes for verdict in verdicts):
            return []
        from grader.explain.explaining import explain, unexplained
        from grader.explain.inquiry import Inquiry

        try:
            return explain(
                Inquiry(self.runner, problem, self.assignment.guides[problem.id], program),
                verdicts,
                points,
            )
        except Exception:
            # The score stands: only the explanation is lost.
            faulty = [verdict for verdict in verdicts if verdict.faults]
            fallback = unexplained(problem, faulty)
            fallback["for_instructor"] = f"The explanation failed.\n{traceback.format_exc()}"
            return [fallback] if faulty else []


def _missing_library(verdicts: Sequence[Verdict]) -> str | None:
    said = {v.outcome.error.message for v in verdicts if v.outcome.error}
    wanted = (name for name in _COMMON_LIBRARIES if f"No module named '{name}'" in said)
    folders = list(package_folders())
    return next((name for name in wanted if not PathFinder.find_spec(name, folders)), None)


def _behaviour(verdicts: Sequence[Verdict]) -> str | None:
    wrong = [
        (
            number,
            v.faults,
            () if v.hidden else v.outcome[:2],
            v.outcome.error and not v.hidden and v.outcome.error.type_name,
        )
        for number, v in enumerate(verdicts)
        if v.faults
    ]
    return hashlib.sha256(ascii(wrong).encode()).hexdigest()[:16] if wrong else None


def _notes_on_file(problem: Problem, program: Program) -> Iterator[Finding]:
    if program.box_edit and problem.boxes and program.statements:
        penalty = Fraction(problem.boxes.penalty)
        state = "The boxes are absent" if program.box_edit.absent else "A box has been changed"
        cost = f"That costs {float(penalty):g} of the points." if penalty else "That costs nothing."
        message = f"{state}, so your function was graded inside the official boxes. {cost}"
        yield finding(
            "box_edited", state, message, costs_points=bool(penalty), line=program.box_edit.line
        )
    for line in program.stray_import_lines:
        message = (
            "You never use this import, so it was skipped. Remove it: "
            "on another computer it may stop your program."
        )
        yield note("unused_import", "An unused import", message, line=line)
