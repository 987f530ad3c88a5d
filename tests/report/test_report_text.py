"""The sanitiser, the first difference and the terminal."""

import random
from pathlib import Path

import click
import pytest
import report_samples as samples

from grader.cli import class_summary as summaries
from grader.report.difference import compared
from grader.report.plain import printable
from grader.report.student_page import render_student_page
from grader.report.terminal import check_summary, problem_text
from grader.store.publishing import Published, Snapshot


def assert_inert(text):
    for line in text.split("\n"):
        assert line.isprintable(), line
        assert not line.lstrip().startswith("::"), line
        assert "##[" not in line


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Zoë 李 a[::-1]\nnext", "Zoë 李 a[::-1]\nnext"),
        ("\x1b[2J\r\t\x00", r"\x1b[2J\r\t\x00"),
        ("\u202e\u00a0\u3164\ud800\U000e0001", r"\u202e\xa0\u3164\ud800\U000e0001"),
        ("ok\n  ::error::x", "ok\n  \\::error::x"),
        ("a ##[group] ##vso[task]", r"a ##\[group] ##vso\[task]"),
    ],
)
def test_printable(text, shown):
    assert printable(text) == shown


def test_printable_is_inert_and_stable_on_random_text():
    generator = random.Random(1)
    for _ in range(3000):
        text = "".join(generator.choices("::##[ \n\r\t\x1b\x85\u2028\u3000\u200ba", k=12))
        assert_inert(printable(text))
        assert printable(printable(text)) == printable(text)


@pytest.mark.parametrize(
    ("expected", "actual", "marks"),
    [
        ("True", "False", ["True", "False"]),
        ("n = 12", "n = 13", ["12", "13"]),
        ("None", "'None'", ["None", "'None'"]),
        ("A B", "A  B", ["B", " "]),
        ("A \nB", "A\nC", ["B", "C"]),
        ("A", "A ", ["", " "]),
        ("A\nB\n", "A\n", ["B", ""]),
        ("{'a': 1, 'b': 2}", "{'b': 3, 'a': 1}", ["2", "3"]),
        ("W {'a': 1, 'b': 2}\nX", "W {'b': 2, 'a': 1}\nY", ["X", "Y"]),
        ("same", "same", []),
        ("x\n" * 5000 + "a", "x\n" * 5000 + "b", ["a", "b"]),
        ("x " * 5000 + "a", "x " * 5000 + "b", ["a", "b"]),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_the_first_mismatch_is_marked_and_in_view(expected, actual, marks):
    rows = [
        row
        for side in compared(expected, actual, mark=True, height=6, width=40)
        for row in side.rows
    ]
    assert [row.marked for row in rows if row.marked is not None] == marks
    assert len(rows) <= 12
    assert all(len(row.before + row.after) <= 46 for row in rows)


def summary(student, **heading):
    return click.unstyle(check_summary(samples.results(**heading), student, Path("report.html")))


def test_a_check_shows_the_first_thing_to_fix_with_its_grid():
    text = summary(samples.student(problems=[samples.passed(), samples.problem()]))
    assert text.isascii()
    for part in "Fix this first, in p2", "line 10 of p2.py", "B [A][C]", "Score: 16 / 20":
        assert part in text
    assert text.endswith("Full report: report.html")
    assert len(text.split("\n")) < 32


def test_a_syntax_error_comes_first_and_missing_work_last():
    missing = samples.unrun("p1", "missing", "No file.")
    assert "first, in p3" in summary(samples.student())
    assert "first, in p2" in summary(samples.student(problems=[missing, samples.problem()]))


BY_HAND = samples.bare("manual", "By hand", "Style is left out.", costs_points=False)


@pytest.mark.parametrize(
    ("problems", "notes", "said"),
    [
        ([samples.passed()], ["x.png is a picture."], "x.png is a picture."),
        ([samples.passed() | {"findings": [BY_HAND]}], [], "Style is left out."),
        ([samples.passed(), samples.unrun("p2", "needs_review", "Two differ.")], [], "Two differ."),
        ([samples.problem(), samples.unrun("p3", "grader_error", "It broke.")], [], "It broke."),
        ([samples.problem(), samples.unrun("p3", "missing", "No p3.py.")], [], "No p3.py."),
    ],
)
@pytest.mark.parametrize("feedback", ["everything", "score"])
def test_what_was_not_checked_stands_in_the_headline(problems, notes, said, feedback):
    student = samples.student(problems=problems, notes=notes)
    heading = {"layout": "check", "feedback": feedback}
    text = summary(student, **heading)
    page = render_student_page(samples.results(**heading), student)
    assert said in text.partition("Score: ")[2]
    assert said in page.partition("</header>")[2].partition("</section>")[0]
    assert "Well done" not in text + page


def test_full_marks_from_the_kit_are_for_public_checks_only():
    text = summary(samples.student(problems=[samples.passed()]), public_only=True, layout="check")
    assert "Well done" in text
    assert "public checks only" in text
    assert "Fix" not in text


@pytest.mark.parametrize("status", ["needs_review", "grader_error"])
def test_pending_is_never_a_zero(status):
    text = summary(samples.student(problems=[samples.unrun("p1", status, "The reason.")]))
    assert "Score: pending" in text
    assert "The reason." in text
    assert "0" not in text


def test_problem_text_names_cells_guesses_and_cells_off_the_grid():
    text = problem_text(samples.varied_student()["problems"][0])
    assert "cell 4, line 1 of work.ipynb" in text
    assert "line 11" not in text
    assert "Row 1, column 3 is outside the grid." in text
    assert "Add 1 to the bound" not in text
    assert "line 10 of p3.py (this line is a guess)" in problem_text(samples.uncompiled())


def class_summary(results, folder):
    return summaries.class_summary(Published(results, Snapshot(), [], None, []), folder, True)


def test_the_class_summary():
    text = click.unstyle(
        class_summary(samples.whole_class() | {"containment": "none"}, Path("out"))
    )
    assert text.isascii()
    for part in (
        "1 with full marks, 2 with less, 2 pending",
        "Mean: 19.5 / 30",
        "no kernel sandbox",
        "Needs a person (3 students)",
        "Student Four (s004), p1, p2, p3",
        "s999",
        str(Path("out", "index.html")),
    ):
        assert part in text
    assert len(class_summary(samples.large_class(1000), Path("out")).split("\n")) < 40
    assert "0 students" in class_summary(samples.results(), Path("out"))


@pytest.mark.parametrize("text", [samples.HOSTILE, "::error::", "word ::a:: " * 40, "#[x]#"])
def test_no_text_reaches_the_terminal_as_a_command(text):
    results = samples.hostile_class(text)
    outputs = [class_summary(results, Path("out"))]
    for student in results["students"]:
        outputs.append(check_summary(results, student, None))
        outputs += map(problem_text, student["problems"])
    for output in outputs:
        assert "\x1b[31m" not in output
        assert_inert(click.unstyle(output))
