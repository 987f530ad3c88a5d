"""The name of everything in a results folder."""

from pathlib import Path

RESULTS = "results.json"
CLASS_PAGE = "index.html"
GRADES = "grades.csv"
JUNIT = "junit.xml"
STUDENTS = "students"  # a page for each
OWN_REPORT = "report.html"  # the one page of `grader check`
STARTERS = "starters"  # the files that students began from, in a folder for each problem
ROSTER = "roster-copy.csv"  # of the last one that was given to `grade`

OVERRIDES = "overrides.csv"
MARKERS = "markers"  # a file of decisions for each assistant
SEEN = "overrides-seen.json"
REVIEW_STATE = "review-state"  # each person's undo history and settings

SIMILAR = "similar.json"
SIMILAR_PAGE = "similar.html"
EXPORTS = "exports"  # what the review page has exported

EARLIER = "earlier"  # what has been replaced, in a folder for each time
CHANGES = "changes.csv"  # in one of those
CACHE = ".cache"  # Nothing here is missed if it is deleted.

COURSE = "course.yaml"
COURSE_RESULTS = "reports"  # beside that file: a results folder for each assignment, and these
COURSE_MARK = ".course"  # an empty file, since another tool may have a course.yaml too
TERM = "term.csv"
TERM_PAGE = CLASS_PAGE


def marker_file(folder: Path, name: str) -> Path:
    return folder / MARKERS / f"{name}.csv"


def export_file(folder: Path, target: str) -> Path:
    return folder / EXPORTS / ("feedback.zip" if target == "feedback" else f"{target}-upload.csv")
