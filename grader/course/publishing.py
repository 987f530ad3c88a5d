"""Writes the term's page and table, and the upload for a whole course."""

from fractions import Fraction
from pathlib import Path
from urllib.parse import quote

from grader.course.folders import CourseGrading
from grader.course.reading import Course, Coursework, course_around
from grader.course.term import STOPPED_AFTER, TermReport, TermRow, add_up
from grader.errors import UnusableError
from grader.export.columns import Filling
from grader.export.decisions import as_decided_now
from grader.export.destination import check_destination
from grader.export.exporting import Export, write_upload
from grader.files import write_atomically
from grader.report.class_page import command_for
from grader.report.overview import concerns_of
from grader.report.plain import one_line
from grader.report.templating import environment
from grader.results import rounded
from grader.sheets import Style, as_text, number_text, sheet_bytes
from grader.store import paths, results_file


def publish_term(course: Course, grading: CourseGrading | None = None) -> TermReport:
    """With no `grading`, it only settles the results that are there."""
    if (course.results / paths.RESULTS).exists():
        raise UnusableError(f"{course.results} holds one assignment's results. Move them first.")
    for name in paths.TERM, paths.TERM_PAGE:
        # They go first, so that a failure cannot leave them beside results that they do not fit.
        try:
            (course.results / name).unlink(missing_ok=True)
        except OSError as error:
            message = f"Cannot replace {course.results / name}: {error.strerror}. Is it open?"
            raise UnusableError(message) from error
    write_atomically(course.results / paths.COURSE_MARK, b"")
    term = add_up(course, grading)
    write_atomically(course.results / paths.TERM, _table(term))
    write_atomically(course.results / paths.TERM_PAGE, render_term_page(term))
    return term


def settle_course_around(folder: Path) -> list[str]:
    """A decision in one assignment can move slip days in the later ones. Returns warnings."""
    course = course_around(folder)
    return publish_term(course).warnings if course else []


def export_course(course: Course, target: str, destination: Path, roster: Path | None) -> Export:
    check_destination(destination, course.results, roster or course.roster)
    term = publish_term(course)
    if not term.counted:
        raise UnusableError(f"Nothing has been graded. Run `grader course` on {course.folder}.")
    for work in term.counted:
        check_destination(destination, work.folder, course.roster)
    done = write_upload(
        target, list(map(_filling, term.counted)), destination, roster, course.roster
    )
    own = (f"{name}: {each}" for name, s in term.summaries.items() for each in s["warnings"])
    return done._replace(warnings=(*term.warnings, *own, *done.warnings))


def _filling(work: Coursework) -> Filling:
    results = as_decided_now(results_file.load(work.folder), work.folder, may_publish=False)[0]
    # A whole term's programs would take much room, and only an open question needs its problem.
    students = [
        s if concerns_of(s) else s | {"problems": [], "attempts": []} for s in results["students"]
    ]
    return Filling(results | {"students": students}, work.column, work.out_of, work.name)


def _percent(value: Fraction | None) -> str:
    return "" if value is None else number_text(rounded(value, Fraction(100)))


def _table(term: TermReport) -> bytes:
    names = [each.name for each in term.counted]
    rows = (
        [
            *(as_text(one_line(text, 1000)) for text in (row.id, row.name)),
            *(_percent(row.percentages[n]) if n in row.percentages else "excused" for n in names),
            str(row.slip_days_left),
            _percent(row.total),
        ]
        for row in term.rows.values()
    )
    header = ["id", "name", *names, "slip_days_left", "total"]
    return sheet_bytes([header, *rows], Style(byte_order_mark=True))


def render_term_page(term: TermReport) -> str:
    def address(name: str, row: TermRow | None = None) -> str:
        """Of an assignment's class page, or of a student's page in it."""
        page = row.outcomes[name]["report"] if row else paths.CLASS_PAGE
        return quote(f"{name}/{page}", errors="replace")

    rows = term.rows.values()
    stopped = [row for row in rows if row.missed >= STOPPED_AFTER]
    template = environment().get_template("term.html")
    return template.render(
        term=term,
        course=term.course,
        stopped=stopped,
        slipping=[row for row in rows if row.fall and row.missed < STOPPED_AFTER],
        needed={
            key for s in term.summaries.values() for keys in s["needs"].values() for key in keys
        },
        percent=_percent,
        address=address,
        command_for=command_for,
    )
