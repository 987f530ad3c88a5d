"""The instructor's page for a whole class."""

from statistics import median
from urllib.parse import quote

from grader.analysis import groups as analysis
from grader.report import overview
from grader.report.templating import environment
from grader.report.wording import kind_title
from grader.results import Results, StudentResult


def render_class_page(results: Results) -> str:
    marks = overview.scores(results)
    concerns = overview.concerns(results)
    groups = [
        group._replace(title=group.title or kind_title(group.smallest.finding["kind"]))
        for group in analysis.groups(results)
    ]
    template = environment().get_template("class.html")
    return template.render(
        results=results,
        students=results["students"],
        titles=overview.problem_titles(results),
        concerns=concerns,
        concerned={concern.student["id"] for concern in concerns},
        marked=len(marks),
        mean=overview.mean_text(results),
        median=median(marks) if marks else None,
        has_full_marks=overview.has_full_marks,
        histogram=overview.histogram(results),
        rates=overview.pass_rates(results),
        groups=[group for group in groups if group.basis != "note"],
        note_groups=[group for group in groups if group.basis == "note"],
        address=_address,
    )


def _address(student: StudentResult) -> str:
    # Leading slashes would name another host.
    return quote(student["report"].lstrip("/"), errors="replace")
