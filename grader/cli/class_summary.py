"""What `grader grade` prints about a class, and `grader course` about a term."""

from pathlib import Path

from grader.course.term import TermReport
from grader.report import overview, wording
from grader.report.console import MAX_LISTED, TextLine, styled, wrapped
from grader.report.plain import one_line
from grader.results import StudentResult
from grader.store import paths
from grader.store.publishing import Published


def class_summary(published: Published, folder: Path, is_first_run: bool) -> str:
    results, _, changes, earlier, removed = published
    students = results["students"]
    full = sum(map(overview.has_full_marks, students))
    pending = sum(student["score"] is None for student in students)
    counts = f"{full} with full marks, {len(students) - full - pending} with less"
    lines = [
        TextLine(
            f"{one_line(results['title'])}: {wording.counted(len(students), 'student')}", bold=True
        ),
        TextLine(f"  {counts}, {pending} pending" if pending else f"  {counts}"),
    ]
    if mean := overview.mean_text(results):
        lines.append(TextLine(f"  Mean: {mean}"))
    if results["public_only"]:
        lines.append(TextLine("  Public checks only."))
    level = results["containment"]
    containment = f"Containment: {level} ({wording.CONTAINMENT[level]})"
    lines.append(TextLine(f"  {containment}", None if level == "full" else "yellow"))
    concerns = overview.concerns(results)
    by_hand = {concern.student["id"] for concern in concerns if concern.kind == "manual"}
    if by_hand:
        lines.append(TextLine(f"  To mark by hand: {wording.counted(len(by_hand), 'student')}"))
    concerns = [concern for concern in concerns if concern.kind != "manual"]
    people = len({concern.student["id"] for concern in concerns})
    lines += _listed(
        f"Needs a person ({wording.counted(people, 'student')}):",
        [
            f"{_name_and_id(concern.student)}, {', '.join(concern.problems)}: "
            f"{concern.label}. {concern.reason}"
            for concern in concerns
        ],
    )
    absent = [each for each in results["enrolled"] if not (each["student"] or each["doubt"])]
    lines += _listed(
        f"Handed in nothing ({wording.counted(len(absent), 'student')}):",
        [one_line(f"{each['name']} ({each['id']})", 200) for each in absent],
    )
    lines += _listed("Warnings:", results["warnings"])
    lines += _changes(published, "Changed since the last run")
    lines.append(TextLine())
    if not (is_first_run or changes):
        lines.append(TextLine("No one's mark has changed since the last run."))
    if earlier:
        lines.append(TextLine(f"The results that this run replaced are in {earlier}"))
    if folder / paths.SIMILAR_PAGE in removed:
        lines.append(TextLine("So is the similarity report. Run `grader similar` for a new one."))
    lines += [
        TextLine(f"Open {folder / paths.CLASS_PAGE}", bold=True),
        TextLine("Beside it: grades.csv, results.json, junit.xml and a page for each student."),
    ]
    option = "" if folder == Path("reports") else f' --out "{folder}"'
    lines.append(TextLine(f"To settle, mark, comment and export: grader review{option}", bold=True))
    return styled(lines)


def regrading_summary(name: str, published: Published) -> str:
    """Of one assignment in a course. It is empty if nothing has changed."""
    lines = _changes(published, f"Changed in {name}")
    if any(path.name == paths.SIMILAR_PAGE for path in published.removed):
        lines.append(TextLine(f"The similarity report of {name} is out of date, and was put away."))
    return styled(lines) + "\n" if lines else ""


def term_summary(term: TermReport) -> str:
    course, students = term.course, wording.counted(len(term.rows), "student")
    lines = [TextLine(f"{one_line(course.title)}: {students}", bold=True)]
    warnings = list(term.warnings)
    for work in course.assignments:
        if not (summary := term.summaries.get(work.name)):
            lines.append(TextLine(f"  {work.name}: left out, as there is no {work.source} yet"))
            continue
        handed_in = sum(each["student"] is not None for each in summary["outcomes"].values())
        needs = "".join(
            f"; {label.lower()}: {len(keys)}" for label, keys in summary["needs"].items()
        )
        lines.append(TextLine(f"  {work.name}: {handed_in} handed in{needs}"))
        warnings += (f"{work.name}: {each}" for each in summary["warnings"])
    lines += _listed("Warnings:", warnings, "on the term's page")
    lines += [TextLine(), TextLine(f"Open {course.results / paths.TERM_PAGE}", bold=True)]
    lines.append(TextLine(f"Beside it: {paths.TERM}, and a results folder for each assignment."))
    return styled(lines)


def _changes(published: Published, title: str) -> list[TextLine]:
    return _listed(
        f"{title} ({wording.counted(len(published.changes), 'student')}):",
        [
            f"{one_line(each.who)}: {each.before}, now {each.now}"
            + (f" ({each.detail})" if each.detail else "")
            for each in published.changes
        ],
        f"in {published.kept_in / paths.CHANGES}" if published.kept_in else "",
    )


def _name_and_id(student: StudentResult) -> str:
    name, key = wording.name_of(student), one_line(student["id"], 120)
    return name if name == key else f"{name} ({key})"


def _listed(title: str, items: list[str], rest: str = "on the class page") -> list[TextLine]:
    if not items:
        return []
    lines = [TextLine(), TextLine(title, "yellow", True)]
    for item in items[:MAX_LISTED]:
        lines += map(TextLine, wrapped(item, "  - "))
    if len(items) > MAX_LISTED:
        lines.append(TextLine(f"  ... and {len(items) - MAX_LISTED} more, {rest}"))
    return lines
