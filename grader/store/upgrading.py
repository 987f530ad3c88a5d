"""Turns an earlier results.json into today's records, as it is read.

Version 1.0 left out any key that did not apply, and its first release lacked many more. Nor did
it keep the automatic results, so here the decisions are taken off the final ones.
"""

from pathlib import Path
from typing import Any

from grader.marks.automatic import exact_score, shown, with_problems
from grader.marks.changes import losses, marks_of
from grader.marks.settling import settle
from grader.results import ANY_WORK, OWN_WORK, Results, StudentResult, blank_example
from grader.store import paths
from grader.store.decisions import read_decisions

# No file has this name, so the stored marks stand until the class is graded again.
_UNKNOWN_OVERRIDES = "the file that was given to --overrides"


def upgraded(old: dict[str, Any], folder: Path) -> tuple[Results, list[StudentResult]]:
    """The final results, and the students' automatic ones."""
    students = list(map(_student, old["students"]))
    automatic = list(map(_undecided, students))
    for student in (*students, *automatic):
        student["matchings"] = [each for each in student["matchings"] if each["picks"]]
    added = {
        "origin": None,
        "enrolled": [],
        "run_warnings": old["warnings"],
        "student_order": old.pop("seats", None) or [student["id"] for student in students],
        "provenance": _provenance(students, old.get("origin"), old.pop("elsewhere", {})),
    }
    del old["format"]
    results: Any = added | old | {"students": students}
    results["origin"] = results["origin"] and results["origin"] | {"wasm": False}
    if old["layout"] == OWN_WORK:
        results["overrides_file"] = None
    elif not old.get("overrides_file"):
        results["overrides_file"] = paths.OVERRIDES
        if any(student["adjustments"] for student in students):
            again = settle(automatic, read_decisions(folder, paths.OVERRIDES)).students
            if losses(marks_of(students), marks_of(again)):
                results["overrides_file"] = _UNKNOWN_OVERRIDES
    return results, automatic


def _provenance(students: list[Any], origin: Any, apart: dict[str, list[str]]) -> dict[str, Any]:
    """What a resubmission replaced was not recorded, so it outranks any download."""
    return {
        key: {
            "source": apart[key][0] if key in apart else origin["source"] if origin else "",
            "is_apart": key in apart,
            "order": None,
            "replaced": [ANY_WORK] if key in apart else [],
            "assignment_digest": origin["assignment_digest"] if origin else "",
        }
        for key in (student["id"] for student in students)
    }


def _student(old: dict[str, Any]) -> Any:
    student: dict[str, Any] = {
        "unmatched": [],
        "candidates": {},
        "matchings": [],
        "clashes": [],
        "attempts": [],
        "terms": None,
        "slip_days_spent": 0,
    } | old
    files = student["candidates"].values()
    for problems in (old["problems"], *files, *(each["problems"] for each in student["matchings"])):
        problems[:] = map(_problem, problems)
    student["adjustments"] = [
        {"line": None, "is_outdated": False} | each for each in old["adjustments"]
    ]
    for each in old["adjustments"]:  # The first release said what was decided only here.
        for problem in old["problems"] if each["kind"] in ("set", "accept") else ():
            if each["problem"] in (None, problem["id"]) and not problem["decision"]:
                problem["decision"] = each["kind"] if each["problem"] else "total"
    return student


def _problem(old: dict[str, Any]) -> dict[str, Any]:
    edits = [{"last_line": None} | each for each in old.pop("repairs")]
    problem: dict[str, Any] = {
        "decision": None,
        "repair": None,
        "modules": [],
        "evidence": [],
        "is_starter": False,
        "images": [],
    } | old
    rubric = [{"how": "", "manual": False, "marked": False} | row for row in old["rubric"]]
    problem["repair"] = problem["repair"] and {"file": None, "is_sure": True} | problem["repair"]
    findings = list(map(_finding, old["findings"]))
    return problem | {"provisional_edits": edits, "rubric": rubric, "findings": findings}


def _finding(old: dict[str, Any]) -> dict[str, Any]:
    finding: dict[str, Any] = {"error": None, "file": None, "lines": [], "gap": None} | old
    if old["example"]:
        finding["example"] = blank_example() | old["example"]
    if replay := old["replay"]:
        steps = [{"number": number} | step for number, step in enumerate(replay["steps"], 1)]
        finding["replay"] = {"ending": "The run ends here."} | replay | {"steps": steps}
    return finding


def _undecided(student: Any) -> StudentResult:
    """Where a file could be picked, the first of its matchings is the one without any pick."""
    unpicked = student["matchings"][0] if student["matchings"] else student
    problems = []
    for problem in unpicked["problems"]:
        unmarked = {"score": 0.0, "marked": False, "how": ""}
        rubric = [row | unmarked if row["manual"] else row for row in problem["rubric"]]
        score = shown(exact_score(problem), problem)
        problems.append(problem | {"score": score, "decision": None, "rubric": rubric})
    own = {key: unpicked[key] for key in ("submitted_at", "notes", "unmatched")}
    return with_problems(student | own | {"adjustments": [], "clashes": []}, problems)
