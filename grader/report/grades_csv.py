"""grades.csv: a row for each student, for a spreadsheet."""

import csv
import io

from grader.report import overview
from grader.report.plain import one_line
from grader.report.wording import adjustment_title, name_of
from grader.results import Results
from grader.sheets import as_text


def grades_csv(results: Results) -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles accents. Pending is blank."""
    problems = list(overview.problem_titles(results))
    text = io.StringIO()
    # Text is always quoted, since some locales split on semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    after = ["score", "max_score", "automatic_score", "status", "adjustments"]
    writer.writerow(["id", "name", *map(_text, problems), *after])
    for student in results["students"]:
        marks = {problem["id"]: problem["score"] for problem in student["problems"]}
        writer.writerow(
            [
                _text(student["id"]),
                _text(name_of(student)),
                *(_number(marks.get(problem)) for problem in problems),
                _number(student["score"]),
                _number(student["max_score"]),
                _number(student["automatic_score"]),
                overview.standing(student),
                _text("; ".join(map(adjustment_title, student["adjustments"]))),
            ]
        )
    return text.getvalue().encode("utf-8-sig")


def _text(text: str) -> str:
    return as_text(one_line(text, 1000))


def _number(value: float | None) -> float | str:
    if value is None:
        return ""
    return int(value) if value == int(value) else value
