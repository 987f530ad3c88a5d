"""What needs a person, one question at a time."""

from typing import NamedTuple

from grader.results import ProblemResult, StudentResult, is_forfeit
from grader.review.workspace import Workspace

_URGENCY = ("grader_error", "clash", "needs_review", "unmatched", "provisional", "outdated")


class Question(NamedTuple):
    student: StudentResult
    kind: str  # one of _URGENCY
    label: str
    problems: list[str]

    @property
    def is_repair(self) -> bool:
        """A broken rule has a provisional score too, but is forgiven one student at a time."""
        own = (each for each in self.student["problems"] if each["id"] in self.problems)
        return self.kind == "provisional" and not any(map(is_forfeit, own))


def questions(workspace: Workspace, students: list[StudentResult]) -> list[Question]:
    """All but the items to mark by hand, which have a page of their own."""
    found = []
    for student in students:
        for _, kind, label, problems, *_ in workspace.concerns(student):
            # Files are picked for one problem at a time.
            has_files = kind != "outdated" and any(key in student["candidates"] for key in problems)
            groups = [[key] for key in problems] if has_files else [problems]
            found += [Question(student, kind, label, keys) for keys in groups if kind != "manual"]
    return sorted(found, key=lambda question: _URGENCY.index(question.kind))


def files_to_pick(student: StudentResult, problem: ProblemResult) -> list[str]:
    """Of a student as graded. A form names a file by its place here, as the name may be hidden."""
    candidates = student["candidates"].get(problem["id"], [])
    files = [str(each["file"]) for each in candidates] + [
        each["file"] for each in student["unmatched"]
    ]
    return list(dict.fromkeys(files))
