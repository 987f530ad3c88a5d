"""What `grader grade` prints about a class."""

from pathlib import Path

from grader.report import overview, wording
from grader.report.console import MAX_LISTED, TextLine, styled, wrapped
from grader.report.plain import one_line
from grader.results import Results, StudentResult


def class_summary(results: Results, folder: Path) -> str:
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
    people = len({concern.student["id"] for concern in concerns})
    lines += _listed(
        f"Needs a person ({wording.counted(people, 'student')}):",
        [
            f"{_name_and_id(concern.student)}, {', '.join(concern.problems)}: "
            f"{concern.label}. {concern.reason}"
            for concern in concerns
        ],
    )
    lines += _listed("Warnings:", results["warnings"])
    lines += [
        TextLine(),
        TextLine(f"Open {folder / 'index.html'}", bold=True),
        TextLine("Beside it: grades.csv, results.json, junit.xml and a page for each student."),
    ]
    return styled(lines)


def _name_and_id(student: StudentResult) -> str:
    name, key = wording.name_of(student), one_line(student["id"], 120)
    return name if name == key else f"{name} ({key})"


def _listed(title: str, items: list[str]) -> list[TextLine]:
    if not items:
        return []
    lines = [TextLine(), TextLine(title, "yellow", True)]
    for item in items[:MAX_LISTED]:
        lines += map(TextLine, wrapped(item, "  - "))
    if len(items) > MAX_LISTED:
        lines.append(TextLine(f"  ... and {len(items) - MAX_LISTED} more, on the class page"))
    return lines
