"""The instructor's last word: overrides and the late policy, applied to automatic marks."""

from grader.marks.apply import apply_overrides
from grader.marks.reading import read_overrides
from grader.marks.records import Overrides
from grader.marks.template import write_template

__all__ = ["Overrides", "apply_overrides", "read_overrides", "write_template"]
