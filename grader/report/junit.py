"""junit.xml: a suite for each student, and a test case for each problem."""

from collections import Counter
from xml.etree import ElementTree

from grader.report.disclosure import for_student
from grader.report.plain import one_line, printable
from grader.report.terminal import problem_text
from grader.report.wording import (
    is_in_the_total,
    lost_points,
    name_of,
    out_of,
    points,
    problem_mark,
    status_text,
)
from grader.results import ProblemResult, Results
from grader.values import shortened

# GitLab refuses a file over 30 MB, and a character can take five bytes ("&amp;").
MAX_CHARACTERS = 5_000_000
# The results hold no times, so that they are the same on every run. Readers show NaN for none.
_UNTIMED = {"time": "0"}


def junit_xml(results: Results) -> str:
    """Students may see a CI job, so this tells only what the feedback level allows."""
    students = [for_student(student, results["feedback"]) for student in results["students"]]
    everything = [problem for student in students for problem in student["problems"]]
    share = max(100, MAX_CHARACTERS // max(1, sum(1 for each in everything if _outcome(each))))
    root = ElementTree.Element("testsuites", _counts(everything), name=_name(results["assignment"]))
    for student in students:
        key, problems = _name(student["id"]), student["problems"]
        suite = ElementTree.SubElement(root, "testsuite", _counts(problems), name=key)
        properties = ElementTree.SubElement(suite, "properties")
        facts = {"name": _name(name_of(student))}
        facts["score"] = out_of(student["score"], student["max_score"])
        if student["automatic_score"] is not None:
            facts["automatic_score"] = points(student["automatic_score"])
        for name, value in facts.items():
            ElementTree.SubElement(properties, "property", name=name, value=value)
        for problem in problems:
            # Readers keep one case for each classname and name, so the student goes in classname.
            case = ElementTree.SubElement(
                suite, "testcase", _UNTIMED, classname=key, name=_name(problem["id"])
            )
            if outcome := _outcome(problem):
                element = ElementTree.SubElement(case, outcome, message=_message(problem))
                element.text = shortened(problem_text(problem), share)
    ElementTree.indent(root)
    document = ElementTree.tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{document}\n'


def _name(text: str) -> str:
    return printable(one_line(text, 300))


def _message(problem: ProblemResult) -> str:
    title = problem["findings"][0]["title"] if problem["findings"] else status_text(problem)
    return _name(f"{problem_mark(problem)}: {title}")


def _outcome(problem: ProblemResult) -> str | None:
    """A problem that only waits to be marked by hand goes by its automatic checks."""
    if problem["score"] is None and problem["exact_score"] is None:
        is_error = problem["status"] == "grader_error" and not is_in_the_total(problem)
        return "error" if is_error else "skipped"
    return "failure" if lost_points(problem) else None


def _counts(problems: list[ProblemResult]) -> dict[str, str]:
    outcomes = Counter(map(_outcome, problems))
    return {
        "tests": str(len(problems)),
        "failures": str(outcomes["failure"]),
        "errors": str(outcomes["error"]),
        "skipped": str(outcomes["skipped"]),
        **_UNTIMED,
    }
