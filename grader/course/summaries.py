"""What the term needs of one assignment's results. It is small enough to keep for every one."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import TypedDict

from grader.marks.late import needs_due_time
from grader.report.overview import concerns
from grader.results import Results, StudentResult, Terms


class Outcome(TypedDict):
    """One person's part in one assignment."""

    id: str
    name: str
    ids: dict[str, str]
    student: str | None  # the id of their submission
    report: str | None
    percentage: str | None  # an exact fraction; None while it is pending
    slip_days_spent: int
    terms: Terms | None


class Summary(TypedDict):
    title: str
    overrides_file: str | None
    outcomes: dict[str, Outcome]  # by a key that is the person's in every assignment
    needs: dict[str, list[str]]  # for each reason why a person is needed, the keys
    has_times: bool
    has_failed: bool  # the grader has, for someone
    warnings: list[str]


def key_of(ids: Mapping[str, str], name: str) -> str:
    """Of someone on the roster."""
    return ascii(ids or name)


def summary_of(results: Results) -> Summary:
    students = {each["id"]: each for each in results["students"]}
    outcomes: dict[str, Outcome] = {}
    needs: dict[str, list[str]] = {}
    for person in results["enrolled"]:
        key = key_of(person["ids"], person["name"])
        outcome = _outcome(
            person["id"], person["name"], person["ids"], students.get(person["student"] or "")
        )
        if person["doubt"]:
            outcome["percentage"] = None
            needs.setdefault("May own a submission under another name", []).append(key)
        outcomes[key] = outcome
    enrolled = {person["student"] for person in results["enrolled"]}
    names = Counter(each["name"] for each in students.values())
    for each in (each for key, each in students.items() if key not in enrolled):
        # Moodle numbers its participants anew for each assignment.
        goes_by_name = "moodle_participant" in each["identity"] and names[each["name"]] == 1
        key = each["name"] if goes_by_name else each["id"]
        outcomes[key] = _outcome(key, each["name"], each["identity"], each)
    keys = {outcome["student"]: key for key, outcome in outcomes.items()}
    found = concerns(results)
    for label, key in dict.fromkeys((each.label, keys[each.student["id"]]) for each in found):
        needs.setdefault(label, []).append(key)
    return {
        "title": results["title"],
        "overrides_file": results["overrides_file"],
        "outcomes": outcomes,
        "needs": needs,
        "has_times": needs_due_time(students.values()),
        "has_failed": any(each.kind == "grader_error" for each in found),
        "warnings": results["warnings"],
    }


def _outcome(key: str, name: str, ids: dict[str, str], student: StudentResult | None) -> Outcome:
    percentage: str | None = "0"
    if student:
        score, maximum = student["score"], Fraction(str(student["max_score"]))
        percentage = None if score is None else str(100 * Fraction(str(score)) / maximum)
    return {
        "id": key,
        "name": name,
        "ids": ids,
        "student": student["id"] if student else None,
        "report": student["report"] if student else None,
        "percentage": percentage,
        "slip_days_spent": student["slip_days_spent"] if student else 0,
        "terms": student["terms"] if student else None,
    }
