"""The part of an assignment that goes into the students' kit."""

import pickle
import pkgutil
from functools import cached_property

from grader.suite.guide import Guide
from grader.suite.records import Suite

DATA_FILE = "assignment.pickle"


class PublicAssignment:
    def __init__(self, suite: Suite, pickled_guides: bytes) -> None:
        self.suite, self.pickled_guides = suite, pickled_guides

    @cached_property
    def guides(self) -> dict[str, Guide]:
        """Right work needs no explaining, so these are read only when something fails."""
        guides: dict[str, Guide] = pickle.loads(self.pickled_guides)
        return guides


def assignment_in_this_kit() -> PublicAssignment:
    assignment: PublicAssignment = pickle.loads(pkgutil.get_data("grader", DATA_FILE) or b"")
    return assignment
