"""GitHub Actions: annotations on students' lines, and the job summary.

Students may see a job, so both tell only what the feedback level allows.
"""

from collections.abc import Callable
from pathlib import PurePosixPath

from grader.report import overview, wording
from grader.report.disclosure import for_student
from grader.report.plain import one_line, printable
from grader.report.terminal import problem_text
from grader.results import ProblemResult, Results, StudentResult
from grader.values import shortened

MAX_PER_LEVEL = 10
MAX_MESSAGE = 4096
MAX_SUMMARY_BYTES = 1_000_000  # a summary over 1 MiB is dropped whole
MAX_DETAILED = 30

PathOf = Callable[[StudentResult, ProblemResult], str | None]


def annotations(results: Results, path_of: PathOf) -> list[str]:
    """Workflow commands, one a line: an error for lost points, a warning for a pending mark."""
    shown: dict[str, list[str]] = {"error": [], "warning": []}
    left_out = 0
    for student in results["students"]:
        told = for_student(student, results["feedback"])
        for problem, told_problem in zip(student["problems"], told["problems"], strict=True):
            if problem["score"] is not None and not wording.lost_points(problem):
                continue
            level = "warning" if problem["score"] is None else "error"
            if len(shown[level]) == MAX_PER_LEVEL:
                left_out += 1
            else:
                path = path_of(student, problem)
                shown[level].append(_annotation(level, told, told_problem, path))
    commands = shown["error"] + shown["warning"]
    if left_out:
        more = wording.counted(left_out, "more problem")
        commands.append(f"::notice::{more} had no room here. See the job summary.")
    return commands


def _annotation(
    level: str, student: StudentResult, problem: ProblemResult, path: str | None
) -> str:
    first = problem["findings"][0] if problem["findings"] else None
    properties = {}
    if path is not None:
        properties["file"] = one_line(path, 1000)
        # A notebook's lines are not its file's lines; the message names the cell.
        if first and first["file"]:  # It lies beside the program.
            properties["file"] = one_line(str(PurePosixPath(path).parent / first["file"]), 1000)
        if first and first["line"] is not None and (first["file"] or not problem["cells"]):
            properties["line"] = str(first["line"])
    title = first["title"] if first else wording.status_text(problem)
    properties["title"] = one_line(f"{wording.name_of(student)}, {problem['id']}: {title}", 250)
    listed = ",".join(
        f"{name}={_escaped(printable(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
    )
    message = problem_text(problem)
    # The limit is met however the platform counts: in bytes, and before unescaping.
    while len(_escaped(message).encode()) > MAX_MESSAGE:
        message = shortened(message, min(MAX_MESSAGE, len(message) * 9 // 10))
    return f"::{level} {listed}::{_escaped(message)}"


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def job_summary(results: Results) -> str:
    told = results.copy()
    told["students"] = [for_student(each, results["feedback"]) for each in results["students"]]
    students = told["students"]
    full = sum(map(overview.has_full_marks, students))
    facts = f"{wording.counted(len(students), 'student')}, {full} with full marks."
    if mean := overview.mean_text(told):
        facts += f" Mean: {mean}."
    blocks = [f"## {_inert(results['title'])}\n\n{facts}\n"]
    if results["public_only"]:
        blocks.append(f"\n{wording.PUBLIC_ONLY}\n")
    level = results["containment"]
    blocks.append(f"\nContainment: {level} ({wording.CONTAINMENT[level]}).\n")
    blocks += _section(
        "Needs a person",
        [
            f"{_inert(wording.name_of(concern.student))}, {_inert(', '.join(concern.problems))}: "
            f"{concern.label}. {_inert(concern.reason)}"
            for concern in overview.concerns(told)
        ],
    )
    blocks += _section("Warnings", [_inert(warning) for warning in results["warnings"]])
    blocks += _table(told)
    blocks += _details(students)
    return _within_limit(blocks)


def _inert(text: str) -> str:
    """A code span: nothing in one is markup, a link or a mention, and it cannot end its cell."""
    spelt = printable(one_line(text, 300)).replace("`", r"\x60").replace("|", r"\x7c")
    return f"` {spelt} `"


def _section(title: str, items: list[str]) -> list[str]:
    if len(items) > 100:
        items = [*items[:100], f"and {len(items) - 100:,} more"]
    return [f"\n### {title}\n\n", *(f"- {item}\n" for item in items)] if items else []


def _table(results: Results) -> list[str]:
    problems = list(overview.problem_titles(results))
    header = " | ".join(["Student", *map(_inert, problems), "Score"])
    rows = [f"\n### Scores\n\n| {header} |\n|---|{'--:|' * (len(problems) + 1)}\n"]
    for student in results["students"]:
        marks = {
            problem["id"]: wording.out_of(problem["score"], problem["max_score"])
            for problem in student["problems"]
        }
        cells = [
            _inert(wording.name_of(student)),
            *(marks.get(problem, "") for problem in problems),
            f"**{wording.out_of(student['score'], student['max_score'])}**",
        ]
        rows.append(f"| {' | '.join(cells)} |\n")
    return rows


def _details(students: list[StudentResult]) -> list[str]:
    failing = [
        (student, problem)
        for student in students
        for problem in student["problems"]
        if wording.lost_points(problem)
    ]
    blocks = ["\n### What to fix\n"] if failing else []
    for student, problem in failing[:MAX_DETAILED]:
        # An indented code block has no fence for its text to close.
        text = "".join(f"    {line}\n" for line in problem_text(problem).split("\n"))
        blocks.append(f"\n{_inert(wording.name_of(student))}, {_inert(problem['id'])}:\n\n{text}")
    if len(failing) > MAX_DETAILED:
        blocks.append(f"\nAnd {len(failing) - MAX_DETAILED:,} more, in the reports.\n")
    return blocks


def _within_limit(blocks: list[str]) -> str:
    size = 0
    for index, block in enumerate(blocks):
        size += len(block.encode())
        if size > MAX_SUMMARY_BYTES:
            return "".join(blocks[:index]) + "\nThe rest had no room here. See the reports.\n"
    return "".join(blocks)
