"""What a page for staff calls each student."""

from collections import Counter
from collections.abc import Sequence

from grader.report.plain import one_line
from grader.report.wording import name_of
from grader.results import StudentResult


def labels_of(students: Sequence[StudentResult]) -> dict[str, str]:
    """By id. Namesakes have their ids too."""
    names = {student["id"]: name_of(student) for student in students}
    uses = Counter(names.values())
    return {
        key: name if uses[name] == 1 else f"{name} ({one_line(key, 120)})"
        for key, name in names.items()
    }
