"""The files that students began from, and who handed one in as it was."""

from collections.abc import Iterator, Sequence

from grader.kinds.loading import Assignment
from grader.results import StudentResult
from grader.source.outline import outline


def starter_files(assignment: Assignment) -> Iterator[tuple[str, bytes]]:
    """With the supplied modules, since they are no student's own work either."""
    for problem in assignment.spec.problems:
        yield f"{problem.id}/{problem.file_name}", assignment.starter(problem.id).encode()
        for name, content in problem.supplied:
            if name.endswith(".py"):
                yield f"{problem.id}/{name}", content


def note_starters(assignment: Assignment, students: Sequence[StudentResult]) -> None:
    """A file counts as one if it has the starter's code, or all that is asked for is left empty."""
    starters = {each.id: outline(assignment.starter(each.id)) for each in assignment.spec.problems}
    signs = {each.id: set(each.signs) for each in assignment.suite.wanted}
    for problem in (each for student in students for each in student["problems"]):
        if problem["status"] == "failed" and not problem["score"]:
            found, asked = outline(problem["source"] or ""), signs[problem["id"]]
            is_left_empty = bool(asked) and asked <= found.empty
            problem["is_starter"] = is_left_empty or found.code in (
                "",
                starters[problem["id"]].code,
            )
