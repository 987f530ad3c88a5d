"""Each roster is built from the documented shape; `{}` stands where a mark should arrive."""

import re
from itertools import pairwise

import pytest

from grader.errors import UnusableError

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (8),Lab 4 (9001),Final Score\n"
    ",,,,,Manual Posting,,\n"
    "    Points Possible,,,,,5.00,100.00,(read only)\n"
    '"Öne, Student",1001,0001,sone,A,4.50,{},90\n'
    '"Two, Student",1002,0002,stwo,A,EX,55.00,80\n'
    '"Three, Student",1003,0003,sthree,A,,,\n'
)
MOODLE = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade),Text\n"
    'Participant 1001,Student Öne,one@example.edu,Submitted,{},100.00,-,"two\r\nlines"\n'
    "Participant 1002,Student Two,two@example.edu,Submitted,55.00,100.00,-,\n"
    "Participant 1003,Student Three,three@example.edu,No submission,,100.00,-,\n"
)
BRIGHTSPACE = (
    "OrgDefinedId,Username,Last Name,First Name,"
    "Lab 4 Points Grade <Numeric MaxPoints:100 Weight:5>,End-of-Line Indicator\r\n"
    "#0001,#sone,Öne,Student,{},#\r\n#0002,#stwo,Two,Student,55,#\r\n"
    "#0003,#sthree,Three,Student,,#\r\n"
)
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Lab 4 [Total Pts: 100 Score] |9001"\n'
    '"Öne"\t"Student"\t"sone"\t"0001"\t"{}"\n"Two"\t"Student"\t"stwo"\t"0002"\t"55.00"\n'
    '"Three"\t"Student"\t"sthree"\t"0003"\t""\n'
)
ROSTERS = {"canvas": CANVAS, "moodle": MOODLE, "brightspace": BRIGHTSPACE, "blackboard": BLACKBOARD}
ID_KEYS = {"canvas": "canvas_id", "moodle": "moodle_participant", "brightspace": "brightspace_user"}


def grade_class(graded, lms, **options):
    """One has a mark, Two is pending, Three handed in nothing, and Four is not on the roster."""
    students = [
        ("1001", "sone", "Student Öne", 26.25),
        ("1002", "stwo", "Student Two", None),
        ("1004", "sfour", "Student Four", 0),
    ]
    rows = [
        (number, name, score, {ID_KEYS[lms]: number} if lms in ID_KEYS else {"username": login})
        for number, login, name, score in students
    ]
    graded(lms, *rows, **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("lms", ROSTERS)
def test_only_the_one_cell_changes_and_everyone_is_accounted_for(graded, export, lms, encoding):
    grade_class(graded, lms)
    roster = ROSTERS[lms].format("").encode(encoding)
    content, output = export(lms, roster, "grade" if lms == "moodle" else "lab 4")
    expected = ROSTERS[lms].format("87.5")
    if lms == "brightspace":  # It does not import names.
        expected = re.sub(r"Last Name,First Name,|\w+,Student,", "", expected)
    assert content == expected.encode(encoding)
    lines = output.splitlines()
    listed = {above.split()[1]: line for above, line in pairwise(lines)}
    assert "Two" in listed["Mark"]
    assert "Student Four (1004): 0 out of 30" in listed["Graded"]
    assert "Three" in listed["On"]
    assert output.count("Warning") == (4 if lms == "brightspace" else 3)
    assert "1 of 3 marks" in output


@pytest.mark.parametrize(
    ("lms", "header_end", "row_end"),
    [
        (
            "canvas",
            "Final Score,Word Search\n",
            "(read only),30\n" + CANVAS.split("\n")[3] + ",26.25",
        ),
        ("brightspace", ",Word Search Points Grade,End-of-Line Indicator\r\n", "{},26.25,#\r\n"),
        ("blackboard", '|9001"\t"Word Search"\n', '"{}"\t"26.25"\n'),
    ],
)
def test_without_a_column_a_new_unscaled_one_is_added(graded, export, lms, header_end, row_end):
    grade_class(graded, lms)
    text = export(lms, ROSTERS[lms].format("12")).content.decode()
    assert header_end in text
    assert row_end.format("12") in text


def test_a_new_column_never_takes_an_existing_title(graded, export):
    grade_class(graded, "canvas", title="Lab 4")
    content, output = export("canvas", CANVAS.format(""))
    assert b"Final Score,Lab 4 - 2\n" in content
    assert "give --column" in output


def test_a_worksheet_needs_no_column(graded, export):
    grade_class(graded, "moodle")
    assert export("moodle", MOODLE.format("")).content.decode() == MOODLE.format("87.5")


@pytest.mark.parametrize("column", [None, "Bewertung", "Grade"])
def test_a_translated_worksheet_keeps_its_separator_and_decimal_mark(graded, export, column):
    grade_class(graded, "moodle")
    roster = (
        "ID;Name;Matrikelnummer;Status;Bewertung;Bestwertung;Änderbar;Geändert\n"
        'Teilnehmer/in1001;Student Öne;5;Abgegeben;{};"10,00";Ja;-\n'
        'Teilnehmer/in1002;Student Two;6;Abgegeben;;"10,00";Ja;-\n'
    )
    content = export("moodle", roster.format(""), column).content
    assert content.decode() == roster.format('"8,75"')


def test_a_translated_blackboard_download(graded, export):
    grade_class(graded, "blackboard")
    roster = BLACKBOARD.replace("Username", "Benutzername").replace("Total Pts", "Punkte")
    content = export("blackboard", roster.format(""), "Lab 4").content
    assert content.decode() == roster.format("87.5")


def test_moodles_course_gradebook_states_no_maximum(graded, export):
    graded("folders", ("one@example.edu", "one@example.edu", 15, {}))
    roster = "First name,Last name,Email address,Assignment: A4 (Real)\nA,B,one@example.edu,{}\n"
    for column, advice in ("A4", "--out-of"), (None, "--column"):
        with pytest.raises(UnusableError, match=advice):
            export("moodle", roster.format("-"), column)
    content, _ = export("moodle", roster.format("-"), "A4", "upload.csv", "--out-of", "100")
    assert content.decode() == roster.format("50")


def test_titles_and_blank_rows_are_left_out(graded, export):
    grade_class(graded, "canvas")
    roster = "Marks, week 4\n,,,\n" + CANVAS.format("").replace("\n", "\n\n") + ",,,,\n"
    assert export("canvas", roster, "Lab 4").content.decode() == CANVAS.format("87.5")


@pytest.mark.parametrize(
    ("before", "score", "after", "warning"),
    [
        ("EX", 15, "EX", "Excused"),
        ("70", 15, "50", "70 became 50"),
        ("", 33, "110", "Above the maximum"),
        ("50.00", 15, "50", None),
        ("", 0, "0", None),
    ],
)
def test_what_was_in_the_cell(graded, export, before, score, after, warning):
    graded("canvas", ("1001", "one", score, {"canvas_id": "1001"}))
    content, output = export("canvas", CANVAS.format(before), "Lab 4 (9001)")
    assert content.decode() == CANVAS.format(after)
    assert warning in output if warning else output.count("Warning") == 1


@pytest.mark.parametrize(("maximum", "mark"), [("1", "0.99"), ('"1,000.00"', "999.67")])
def test_scaling_never_rounds_up_to_full_marks(graded, export, maximum, mark):
    graded("canvas", ("1001", "one", 29.99, {"canvas_id": "1001"}))
    roster = CANVAS.replace("100.00", maximum)
    assert export("canvas", roster.format(""), "Lab 4").content.decode() == roster.format(mark)


@pytest.mark.parametrize(
    ("lms", "expected"),
    [
        (
            "canvas",
            "Student,ID,SIS User ID,SIS Login ID,Section,Word Search (out of 30)\r\n"
            "Points Possible,,,,,30\r\n"
            "Student Öne,1001,,,,26.25\r\nStudent Four,1004,,,,0\r\n",
        ),
        ("blackboard", '"Username","Word Search (out of 30)"\r\n"sone","26.25"\r\n"sfour","0"\r\n'),
    ],
)
def test_without_a_roster_a_pending_mark_has_no_row(graded, export, lms, expected):
    grade_class(graded, lms)
    content, output = export(lms)
    assert content.decode() == expected
    assert re.search(r"pending.*\(1\):\n  (Student Two|stwo)", output)


def test_a_name_is_neither_a_formula_nor_a_terminal_command(graded, export):
    graded(
        "canvas",
        ("1", "=1+1;=2", 3, {"canvas_id": "1"}),
        ("2", "::error::\x1b[2J\n\u202e", None, {"canvas_id": "2"}),
    )
    content, output = export("canvas")
    assert b'\r\n"\'=1+1;=2",1,' in content
    assert "\n  \\::error::\\x1b[2J \\u202e (2): " in output


@pytest.mark.parametrize(
    ("lms", "roster", "column", "to", "cause"),
    [
        ("brightspace", None, None, "up.csv", "--roster is needed"),
        ("canvas", MOODLE, None, "up.csv", "Is it from Canvas"),
        ("moodle", CANVAS, None, "up.csv", "Is it from Moodle"),
        ("brightspace", BLACKBOARD, None, "up.csv", "Is it from Brightspace"),
        ("blackboard", BRIGHTSPACE, None, "up.csv", "Is it from Blackboard"),
        ("canvas", CANVAS, "Lab", "up.csv", r'one of: "Quiz \(8\)", "Lab 4 \(9001\)"\.'),
        ("canvas", CANVAS, "ID", "up.csv", "no column"),
        ("canvas", CANVAS, "Final Score", "up.csv", "no column"),
        ("canvas", CANVAS.replace("Quiz", "Lab 4"), "Lab 4", "up.csv", "more than one"),
        ("canvas", CANVAS.replace("100.00", '"1,000"'), "Lab 4", "up.csv", "not clearly"),
        ("canvas", CANVAS + "Five, Student,5,,,,,,9\n", None, "up.csv", "csv:7: .*more cells"),
        ("moodle", MOODLE.replace("Maximum Grade", "Scale"), None, "up.csv", "type to Point"),
        ("canvas", CANVAS, None, "reports/../roster.csv", "names the roster"),
        ("canvas", CANVAS, None, "reports/overrides.csv", "belongs to the results"),
        ("canvas", CANVAS, None, "mine.csv", "holds overrides"),
        ("canvas", CANVAS, None, "up.xlsx", "text table"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(
    graded, export, tmp_path, lms, roster, column, to, cause
):
    grade_class(graded, lms)
    (tmp_path / "mine.csv").write_text("action;student;problem;value;comment\n")
    (tmp_path / "roster.csv").write_bytes((roster or "").encode())
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    with pytest.raises(UnusableError, match=cause):
        export(lms, roster, column, to)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


@pytest.mark.parametrize(("cell", "warns"), [("1.23457E+11", True), ("1.2E+01", False)])
def test_an_id_that_a_spreadsheet_shortened_is_reported(graded, export, cell, warns):
    grade_class(graded, "canvas")
    output = export("canvas", CANVAS.format("").replace("0003", cell), "Lab 4").output
    assert ("roster.csv:6: a spreadsheet seems to have shortened an id" in output) == warns
