"""Classroom 50's autograder. The platform publishes it, so it holds only what check.pyz does."""

import json

from grader.errors import UnusableError
from grader.kinds.loading import Assignment
from grader.kit.contents import needs_of, template
from grader.kit.student import student_kit

MAX_BUNDLE_BYTES = 10 << 20


def classroom50_files(assignment: Assignment) -> dict[str, bytes]:
    files = {
        "autograder.py": template("classroom50_autograder.py").encode(),
        "needs.json": json.dumps(needs_of(assignment)).encode(),
        "check.pyz": student_kit(assignment),
    }
    if sum(map(len, files.values())) > MAX_BUNDLE_BYTES:
        raise UnusableError("The kit is over Classroom 50's limit of 10 MiB. Generate fewer cases.")
    return files
