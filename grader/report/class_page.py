"""The instructor's page for a whole class."""

import os
import shlex
import subprocess
from functools import partial
from pathlib import Path
from statistics import mean, median
from urllib.parse import quote

from grader.report import groups as by_mistake
from grader.report import overview
from grader.report.labels import labels_of
from grader.report.proved_repairs import near_misses, repair_rows
from grader.report.templating import environment
from grader.report.wording import faults, is_in_the_total, kind_title
from grader.results import FindingResult, ProblemResult, Results, StudentResult


def command_for(command: str, folder: Path) -> str:
    """One that works from any folder, as this system's shell wants it."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return f"grader {command} {join(['--out', str(folder.resolve())])}"


def render_class_page(
    results: Results, folder: Path = Path(), similar_page: str | None = None
) -> str:
    """`similar_page` is the address of the similarity report, if there is one."""
    marks = overview.scores(results)
    concerns = overview.concerns(results)
    # Marking by hand is the whole class's usual lot, so it would bury the other concerns.
    by_hand = {concern.student["id"] for concern in concerns if concern.kind == "manual"}
    automatic = [
        s["automatic_score"] for s in results["students"] if s["automatic_score"] is not None
    ]
    groups = [
        group._replace(title=group.title or kind_title(group.smallest.finding["kind"]))
        for group in by_mistake.groups(results)
    ]
    template = environment().get_template("class.html")
    return template.render(
        results=results,
        students=results["students"],
        titles=overview.problem_titles(results),
        concerns=[concern for concern in concerns if concern.kind != "manual"],
        to_mark_by_hand=len(by_hand),
        automatic_mean=mean(automatic) if by_hand and automatic else None,
        provisional={each.student["id"] for each in concerns if each.kind == "provisional"},
        similar_page=similar_page,
        concerned={concern.student["id"] for concern in concerns},
        marked=len(marks),
        mean=overview.mean_text(results),
        median=median(marks) if marks else None,
        has_full_marks=overview.has_full_marks,
        histogram=overview.histogram(results),
        rates=overview.pass_rates(results),
        groups=[group for group in groups if group.basis not in ("note", "starter")],
        starters=[group for group in groups if group.basis == "starter"],
        absent=[each for each in results["enrolled"] if not (each["student"] or each["doubt"])],
        labels=labels_of(results["students"]),
        command=partial(command_for, folder=folder),
        overrides_file=folder.resolve() / (results["overrides_file"] or ""),
        note_groups=[group for group in groups if group.basis == "note"],
        near_misses=near_misses(results),
        repair_rows=repair_rows,
        address=_address,
        listed_findings=_listed_findings,
    )


def _listed_findings(problem: ProblemResult) -> list[FindingResult]:
    """Once a person has set the mark, the row no longer says that one is needed."""
    is_open = problem["score"] is None and not is_in_the_total(problem)
    findings = [] if problem["status"] == "passed" else faults(problem) or problem["findings"]
    return [f for f in findings if is_open or f["kind"] not in ("needs_review", "grader_error")][:4]


def _address(student: StudentResult) -> str:
    # Leading slashes would name another host.
    return quote(student["report"].lstrip("/"), errors="replace")
