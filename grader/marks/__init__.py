"""The instructor's last word: overrides and the late policy, applied to automatic marks."""

from grader.marks.reading import read_decisions, read_overrides
from grader.marks.records import Overrides
from grader.marks.seen import changed_submissions
from grader.marks.settling import settle
from grader.marks.template import write_template

__all__ = [
    "Overrides",
    "changed_submissions",
    "read_decisions",
    "read_overrides",
    "settle",
    "write_template",
]
