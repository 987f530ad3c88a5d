"""What each form does to the marks and to the files."""

import csv
import io
import json
import re
import zipfile

import messy_class as messy
import pytest
from support import graded_class, grader, students_in, write

from grader.grading.examiner import Examiner
from grader.report.overview import standing

USUAL = 1009
pytestmark = pytest.mark.xdist_group("review")


def rows(path):
    lines = path.read_text("utf-8-sig").splitlines()
    return [line for line in lines[2:] if not line.startswith(("#", '"#'))]


def test_rival_files_stand_side_by_side_and_picking_one_runs_nothing(review, folder, monkeypatch):
    monkeypatch.delattr(Examiner, "examine")
    one = review()
    page = one.question(messy.RIVALS)
    assert re.search(r"half final.py 10 / 10 .* half.py [\d.]+ / 10", page.text)
    assert page.markup.count('class="differs"') == 2
    page.send("pick")
    assert one.marks(messy.RIVALS)[1] == 10
    assert rows(folder / "overrides.csv") == ["pick,1001,half,half final.py,"]
    one.context.publisher.publish()
    again = review()
    again.open().send("undo")
    assert (again.marks(messy.RIVALS)[1], rows(folder / "overrides.csv")) == (None, [])


@pytest.mark.parametrize(("form", "mark"), [("accept", 10), ("decline", 0)])
def test_a_repair_is_accepted_or_declined(review, form, mark):
    one = review()
    page = one.question(messy.NO_COLON)
    assert "def half(n):" in page.text
    page.send(form)
    assert one.marks(messy.NO_COLON)[1] == mark
    assert "Provisional score half" not in one.open().text


def test_a_line_of_a_module_that_the_answer_imports_takes_a_comment(review, folder):
    one = review()
    one.student(messy.WITH_A_MODULE).send("comment", line="sums.py:1", comment="Use def.")
    assert rows(folder / "overrides.csv") == ["comment,1018,double sums.py line 1,,Use def."]
    assert re.search(r"sums.py .* m \+ m Use def.", one.student(messy.WITH_A_MODULE).text)
    page = one.student(messy.WITH_A_MODULE, page="/page")
    assert "In sums.py, line 1 (twice = lambda m: m + m): Use def." in page.text
    assert "<aside" not in page.markup


@pytest.mark.parametrize(
    ("sign", "typed", "mark"), [("-", "1", 9), ("-", "+1", 11), ("+", "-1", 9), ("+", "5%", 10.5)]
)
def test_a_typed_sign_outranks_the_menu(review, sign, typed, mark):
    one = review()
    said = one.student(USUAL, "half").send("comment", sign=sign, points=typed)
    assert (one.marks(USUAL)[1], "above the maximum" in said) == (mark, mark > 10)


def test_declining_with_no_problem_settles_an_unmatched_file(review, folder):
    with (folder / "overrides.csv").open("a") as file:
        file.write("mark,1019,double style,2,\ndecline,1019,,,\n")
    workspace = review().context.workspace
    assert standing(workspace.students["1019"]) == "graded"
    assert not any("1019" in each for each in workspace.warnings)


def test_a_missing_problem_is_in_question_while_a_file_is_unmatched(review):
    one = review()
    one.student(messy.ONLY_NOTES).send("mark", value="2")
    assert standing(one.context.workspace.students["1019"]) == "provisional"
    page = one.question(messy.ONLY_NOTES)
    assert "print(7 // 2)" in page.text
    page.send("decline")
    assert standing(one.context.workspace.students["1019"]) == "graded"


def test_an_unmatched_file_is_graded_when_it_is_picked(review, folder):
    one = review()
    page = one.student(messy.SPARE_FILE, "half")
    page.send("comment", line="2", comment="About half.py.")
    page.send("pick", value="0")
    assert 'class="comment"' not in one.student(messy.SPARE_FILE, "half").markup
    assert one.marks(messy.SPARE_FILE)[1] == 0
    assert "def unused" in one.student(messy.SPARE_FILE, "half").text
    one.open().send("undo")
    assert one.marks(messy.SPARE_FILE)[1] == 10
    page = one.student(messy.SPARE_FILE, "half")
    assert "n // 2 About half.py." in page.text and "earlier work" not in page.text


def test_with_no_download_a_new_file_is_refused_and_a_candidate_is_not(review, folder):
    results = json.loads((folder / "results.json").read_text())
    results["origin"]["source"] = str(folder / "elsewhere.zip")
    (folder / "results.json").write_text(json.dumps(results))
    one = review()
    assert "elsewhere.zip" in one.student(messy.SPARE_FILE, "half").send("pick", 422, value="0")
    one.question(messy.RIVALS).send("pick")
    one.context.publisher.publish()
    assert students_in(folder)["1001"]["problems"][1]["score"] == 10


def test_every_report_agrees_with_the_page_and_with_grading_again(review, folder, small_course):
    one = review()
    one.question(messy.RIVALS).send("pick")
    one.student(messy.RIVALS).send("mark", value="1,5")
    one.student(messy.RIVALS).send("comment", line="2", comment="Why a variable?", points="1")
    one.student(messy.ONLY_A_PDF).send(f"set-{one.context.workspace.numbers['1004']}--", value="7")
    one.context.publisher.publish()
    published = students_in(folder)
    with (folder / "grades.csv").open(encoding="utf-8-sig") as file:
        table = {row["id"]: (row["score"], row["status"]) for row in csv.DictReader(file)}
    assert (table["1001"], table["1004"]) == (("18.5", "graded"), ("7", "graded"))
    assert table["1009"] == ("", "needs_review")
    page = (folder / "students/1001.html").read_text()
    assert ">18.5<" in page and ">18.5<" in (folder / "index.html").read_text()
    assert re.search(r"twice = n \+ n</code></div>\s*<aside[^>]*>\s*<p>.*Why a variable", page)
    assert not re.search(
        "No mark yet|pending|has to look", (folder / "students/1004.html").read_text()
    )
    options = ("--assignment", "halves", "--out", folder)
    run = grader("grade", "submissions.zip", *options, cwd=small_course)
    assert "No one's mark has changed" in run.stdout
    assert students_in(folder) == published


@pytest.mark.parametrize(
    ("form", "typed", "cause"),
    [
        ("mark", {"value": "3"}, "The most for this item is 2"),
        ("set", {"value": "85"}, "The most for this mark is 10"),
        ("comment", {"points": "85"}, "more than all of the 10 points"),
        ("comment", {"comment": "Here", "line": "other.py:1"}, "no line"),
        ("mark", {"value": "good"}, "not clearly a number"),
        ("mark", {"value": "-1"}, "below 0"),
        ("mark", {"comment": "Only words"}, "Give a mark"),
        ("comment", {"comment": "Here", "line": "40"}, "no line"),
        ("comment", {"comment": "Here", "line": "two"}, "no line"),
        ("comment", {"comment": " "}, "Write the comment"),
        ("comment", {"comment": "x" * 1801}, "the most is 1,800"),
        ("extend", {"value": "2 days"}, "no late policy"),
    ],
)
def test_what_cannot_be_meant_is_refused_and_not_written(review, folder, form, typed, cause):
    assert cause in review().student(USUAL).send(form, 422, **typed)
    assert rows(folder / "overrides.csv") == []


def test_a_comment_on_a_notebook_names_the_cell(review, folder):
    review().student(messy.NOTEBOOK).send("comment", line="2:3", comment="=Fine")
    assert rows(folder / "overrides.csv") == ["comment,1006,double cell 2 line 3,,'=Fine"]
    assert "Your instructor: =Fine" in review().student(messy.NOTEBOOK, page="/page").text


def test_a_saved_comment_goes_to_many_and_changes_for_all(review, folder):
    one = review()
    group = one.open("/mistakes")
    before = one.marks(1010)[1]
    assert "2 students" in group.send("many", comment="Round down.", points="1", sign="+")
    assert "already" in group.send("many", 422, comment="Round down.", points="1", sign="+")
    one.student(USUAL, "half").send("comment", use="round-down", line="2")
    one.open("/comments").send("saved", comment="Round towards minus infinity.", points="0.5")
    assert [one.marks(n)[1] for n in (1010, 1020, USUAL)] == [before - 0.5, before - 0.5, 9.5]
    assert "minus infinity" in one.student(1020, page="/page").text
    one.open("/comments").send("saved", remove="yes")
    assert rows(folder / "overrides.csv") == []
    one.open().send("undo")
    assert one.marks(USUAL)[1] == 9.5


def test_the_late_policy_and_an_extension(review, folder):
    one = review()
    one.student(messy.LATE).send("mark", value="2")
    assert "flags 1 submission as late" in one.open().text
    assert "points or a share" in one.open("/late").send("policy", 422, penalty="2")
    one.open("/late").send("policy", penalty="10%", due="2026-01-05T23:59", zone="America/Halifax")
    assert "18 / 20" in one.open("/late").text
    assert "20 / 20" in one.open("/late").send("extend", value="1 day")
    one.open("/late").send("policy", cap="50%")
    assert rows(folder / "overrides.csv")[1:3] == [
        "due,,,2026-01-05 23:59 America/Halifax,",
        "penalty,,,10%,",
    ]


def test_an_export_shows_its_warnings_and_is_withdrawn_when_a_mark_changes(review, small_course):
    one = review()
    one.student(USUAL).send("mark", value="1")
    assert "notes.txt" in one.open("/export").send(
        "roster", 422, file=(io.BytesIO(b"?"), "notes.txt")
    )
    assert "--" not in one.open("/export?lms=blackboard").send("export", 422)
    one.open("/export").send("roster", file=(small_course / "gradebook.csv").open("rb"))
    one.open("/export").send("export", column="Halves")
    assert "pending" in one.open("/export").text.split("Download")[1]
    with one.client.get("/export/0") as download:
        assert '"Student1009, Sample",1009,A,38' in download.text
    one.student(USUAL).send("mark", value="2", comment="Better than I thought.")
    assert "Export again" in one.open("/export/0", 404).text
    one.open("/export").send("feedback")
    with one.client.get("/export/0") as download:
        pages = zipfile.ZipFile(io.BytesIO(download.data))
    assert sum(b"Better than I thought." in pages.read(name) for name in pages.namelist()) == 1


def test_hidden_names_appear_on_no_page(review):
    review().student(messy.HOSTILE).send("comment", comment="Well done, Student1008.", save="")
    review().open().send("names")
    one = review()
    pages = [one.open(address) for address in ("/", "/students", "/mistakes", "/late", "/history")]
    pages += [one.student(messy.HOSTILE, page=page) for page in ("", "/preview", "/page")]
    for page in pages:
        text = page.text.replace("Edit Well done, Student1008.", "")  # It is folded away.
        assert not re.search(r"(?i)student10|\b10[0-2]\d\b|A001|example.edu", text)
    assert "# by [name] ([name], [name])" in pages[-1].text


def test_a_mistake_in_a_helper_that_bears_its_authors_name_can_be_shown_without_it(
    review, doubling, tmp_path
):
    files = {
        "nickname/double.py": "from nickname_sums import f\ndef double(n):\n    return f(n)\n",
        "nickname/nickname_sums.py": "def f(n):\n    return n + 2\n",
    }
    graded_class(own := tmp_path / "own", doubling, files)
    review(folder=own / "reports").open().send("names")
    page = review(folder=own / "reports").open("/mistakes")
    assert "line 2 of [name]_sums.py" in page.text and "nickname" not in page.text


def test_every_page_says_that_the_code_has_changed(review, folder, small_course, tmp_path):
    one = review()
    one.student(USUAL).send("mark", value="2")
    one.student(USUAL).send("comment", line="2", comment="Why twice?")
    one.student(USUAL, "half").send("comment", line="2", comment="Good.")
    stale = one.student(USUAL)
    new = {"double.py": "def double(n):\n    return 2 * n\n", "half.py": messy.HALF}
    write(tmp_path / "new/1009", new)
    options = ("--assignment", "halves", "--out", folder, "--student", USUAL)
    assert grader("grade", tmp_path / "new", *options, cwd=small_course).returncode == 0
    stale.send("comment", 409, comment="About the old code.")

    def pages():
        return one.student(USUAL), one.student(USUAL, page="/page")

    marking, own = pages()
    assert (
        marking.text.count("on earlier work") == 3 and 'aria-pressed="true"' not in marking.markup
    )
    assert own.text.count("before the work changed") == 2
    for name in "index.html", "grades.csv", "students/1009.html":
        assert "on earlier work" in (folder / name).read_text()
    assert "earlier work" not in one.student(USUAL, "half").text

    marking.send("mark", value="2")
    assert [row.action for row in one.context.workspace.outdated("1009")] == ["comment"]
    one.open("/?at=99").send("confirm")
    assert "New work" not in review().open().text
    for page in pages():
        assert "Why twice?" in page.text and "earlier work" not in page.text
        assert not re.search(r"2 \* n (Your instructor: )?Why", page.text)
    one.student(USUAL).send("change", comment="Why not twice?")
    assert "comment,1009,double,,Why not twice?" in rows(folder / "overrides.csv")


def test_a_problem_that_a_person_has_marked_is_not_the_one_to_fix_first(review):
    one = review()
    page = one.question(messy.ONLY_A_PDF)
    page.send("set", value="7")
    one.question(messy.ONLY_A_PDF).send("set", value="7")
    assert "A person has to look" not in one.student(messy.ONLY_A_PDF, page="/page").text
