"""Makes a problem's stored result."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice

from grader.findings import Finding
from grader.grading.attempt import Attempt
from grader.intake.records import Source, Unclear
from grader.judge.channels import IMAGES
from grader.judge.evidence import behaviour_of, evidence_of
from grader.judge.reasons import how_it_arose
from grader.results import Image, LineEdit, ProblemResult, ProgramFile, Status, rounded
from grader.run.inside.loader import module_file
from grader.suite.records import Problem

MOST_IMAGES = 3


def own_modules(problem: Problem, source: Source) -> dict[str, str]:
    """The student's other files, less their copies of the course's. A place counts these."""
    supplied = dict(problem.kind.supplied)
    return {name: text for name, text in source.modules if f"{name}.py" not in supplied}


def ungraded(
    problem: Problem, status: Status, findings: Sequence[Finding], source: Source | None
) -> ProblemResult:
    pending = status in ("needs_review", "grader_error")
    own = own_modules(problem, source) if source else {}
    modules = [ProgramFile(file=module_file(name, own), source=text) for name, text in own.items()]
    return {
        "id": problem.id,
        "title": problem.title,
        "status": status,
        "score": None if pending else 0.0,
        "exact_score": None if pending else "0",
        "max_score": float(Fraction(problem.points)),
        "provisional_score": None,
        "exact_provisional_score": None,
        "provisional_edits": [],
        "repair": None,
        "checks": 0,
        "rubric": [],
        "findings": [
            finding.stored(source.text if source else "", modules) for finding in findings
        ],
        "evidence": [],
        "behaviour": None,
        "file": source.file_name if source else None,
        "source": source.text if source else None,
        "cells": list(map(list, source.cells)) if source else [],
        "modules": modules,
        "decision": None,
        "is_starter": False,
        "images": [],
    }


def needs_review(problem: Problem, reason: str, source: Source | None = None) -> ProblemResult:
    finding = Finding("needs_review", "A person has to look at this", reason)
    return ungraded(problem, "needs_review", [finding], source)


def cannot_tell(problem: Problem, source: Source, reason: str) -> ProblemResult:
    """The reason may quote a hidden case, so it is for the instructor."""
    message = (
        "The grader cannot tell whether one of your answers is right, so your mark is pending."
    )
    finding = Finding(
        "needs_review", "A person has to look at this", message, for_instructor=reason
    )
    return ungraded(problem, "needs_review", [finding], source)


def without_a_program(problem: Problem, work: Unclear | None) -> ProblemResult:
    if work:
        return needs_review(problem, work.reason)
    wanted = problem.kind.wanted(problem.id).description
    message = f"Nothing was found for this problem. It needs a file such as {wanted}."
    return ungraded(problem, "missing", [Finding("missing", "No file", message)], None)


def grader_error(problem: Problem, source: Source, reason: str) -> ProblemResult:
    message = (
        "The grader failed on this problem. "
        "That is not a mistake in your code, and your score is pending."
    )
    finding = Finding("grader_error", "The grader failed", message, for_instructor=reason)
    return ungraded(problem, "grader_error", [finding], source)


def graded(
    problem: Problem, source: Source, done: Attempt, findings: Sequence[Finding]
) -> ProblemResult:
    score, evidence = done.score, evidence_of(problem, done.verdicts)
    return ungraded(problem, "passed" if score.passed else "failed", findings, source) | {
        "score": rounded(score.points, Fraction(problem.points)),
        "exact_score": str(score.points),
        "checks": sum(verdict.observation.stop != "unrun" for verdict in done.verdicts),
        "rubric": [
            {
                "id": row.item.id,
                "title": row.item.title,
                "score": rounded(row.earned, row.worth),
                "max_score": rounded(row.worth, row.worth),
                "passed": row.passed,
                "total": row.total,
                "how": how_it_arose(problem, score, row),
                "manual": False,
                "marked": False,
            }
            for row in score.items
        ],
        "evidence": evidence,
        "behaviour": behaviour_of(evidence),
        "images": _images(done) if problem.manual else [],
    }


def _images(done: Attempt) -> list[Image]:
    """The student's page shows these too, so none is from a hidden case."""
    public = (verdict for verdict in done.verdicts if not verdict.hidden)
    left = dict.fromkeys((v.run[-1] if v.run else v.observation).captured for v in public)
    images = (image for captured in left for images_in in IMAGES for image in images_in(captured))
    return list(islice(images, MOST_IMAGES))


def forfeited(result: ProblemResult) -> ProblemResult:
    """For code that breaks a rule. What it would have scored is provisional."""
    has_points = bool(result["score"])
    return result | {
        "status": "failed",
        "score": 0.0,
        "exact_score": "0",
        "provisional_score": result["score"] if has_points else None,
        "exact_provisional_score": result["exact_score"] if has_points else None,
    }


def provisionally(
    as_written: ProblemResult, repaired: ProblemResult, edits: Sequence[LineEdit]
) -> ProblemResult:
    """The mark is that of the file as written. All else describes the repaired one."""
    return {
        **repaired,
        "status": as_written["status"],
        "score": as_written["score"],
        "exact_score": as_written["exact_score"],
        "provisional_score": repaired["score"],
        "exact_provisional_score": repaired["exact_score"],
        "provisional_edits": list(edits),
        "findings": as_written["findings"] + repaired["findings"],
    }
