"""Sorts a class by the mistakes that it made."""

import json
from typing import NamedTuple

from grader.results import Example, FindingResult, ProblemResult, Results, StudentResult

# These are alike by their nature, whatever the program would go on to answer.
_GROUPED_BY_KIND = frozenset({"syntax_error", "missing", "missing_function"})


class Member(NamedTuple):
    student: StudentResult
    problem: ProblemResult
    finding: FindingResult


class Group(NamedTuple):
    basis: str  # mistake, behaviour, kind, starter or note
    title: str | None  # None if its members' findings have nothing in common but their kind
    members: list[Member]  # a student who made a mistake in two problems is here twice
    smallest: Member  # the one with the smallest example

    @property
    def size(self) -> int:
        """The number of students."""
        return len({member.student["id"] for member in self.members})

    @property
    def problem_ids(self) -> list[str]:
        return sorted({member.problem["id"] for member in self.members})


def groups(results: Results) -> list[Group]:
    """The class by mistake, the largest group first. A student can be in several."""
    grouped: dict[tuple[str, ...], dict[tuple[str, str], Member]] = {}
    for student in results["students"]:
        for problem in student["problems"]:
            for finding in problem["findings"]:
                if finding["kind"] in ("grader_error", "needs_review"):
                    continue
                group = grouped.setdefault(_what_they_share(problem, finding), {})
                group.setdefault((student["id"], problem["id"]), Member(student, problem, finding))
    found = []
    for (basis, *_), group in grouped.items():
        members = list(group.values())
        smallest = min(members, key=lambda member: _size(member.finding["example"]))
        titles = {member.finding["title"] for member in members}
        title = smallest.finding["title"] if len(titles) == 1 else None
        title = "The starter, with nothing written" if basis == "starter" else title
        found.append(Group(basis, title, members, smallest))
    return sorted(found, key=_teaching_order)


def _teaching_order(group: Group) -> tuple[bool, int, bool]:
    """Work not handed in comes last, however common: there is nothing in it to teach."""
    missing = group.smallest.finding["kind"] == "missing" or group.basis == "starter"
    return missing, -group.size, group.basis != "mistake"


def _what_they_share(problem: ProblemResult, finding: FindingResult) -> tuple[str, ...]:
    if problem["is_starter"]:
        return "starter", problem["id"]
    if not finding["costs_points"]:
        return "note", finding["kind"], problem["id"]
    # A known mistake is one thing to teach, in whichever problem it was made. Two problems may
    # use one id for different mistakes, and then their titles differ.
    if finding["mistake"]:
        return "mistake", finding["mistake"], finding["title"]
    if problem["behaviour"] and finding["kind"] not in _GROUPED_BY_KIND:
        return "behaviour", problem["behaviour"], finding["title"], problem["id"]
    return "kind", finding["kind"], problem["id"]


def _size(example: Example | None) -> float:
    if example is None:
        return float("inf")
    if example["args"] is not None:
        return len(json.dumps(example["args"]))
    # A direct call makes a clearer example than a whole script's run, however short.
    return 1e9 + len(example["stdin"] or example["call"] or "")
