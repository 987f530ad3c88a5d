"""The less usual shapes of a download."""

import pytest
from downloads import save_zip, under
from intake_samples import ACROSS, COUNTER, FIT, ONE, SCRIPTS, THREE, files_of, program

from grader.intake.whole_class import read_class


@pytest.fixture
def read(tmp_path):
    return lambda files, wanted=THREE: read_class(save_zip(files, tmp_path / "download"), wanted)


def test_a_canvas_quiz(read):
    intake = read(
        {
            "alpha_student1001_question_701_50001_p1.py": FIT,
            "alpha_student1001_question_702_50002_p2.py": ACROSS,
            "beta-two_student1002_question_701_50003_main.py": FIT,
            "beta-two_student1002_question_702_50004_main.py": ACROSS,
        }
    )
    assert (intake.layout, intake.warnings) == ("canvas", ())
    assert [(s.identity["canvas_id"], s.name, files_of(s)) for s in intake.submissions] == [
        ("1001", "alpha_student", {"p1": "p1.py", "p2": "p2.py"}),
        ("1002", "beta-two_student", {"p1": "question 701/main.py", "p2": "main.py"}),
    ]


@pytest.mark.parametrize(
    "expected",
    [
        {"team_1_1001_50001_p1.py": ("1001", "team_1")},
        {"team_1_1001_50001_p1.py": ("1001", "team_1"), "team_2_7_50002_p1.py": ("7", "team_2")},
        {"team_1_LATE_1001_50001_p1.py": ("1001", "team_1")},
        {"team_1_1001_text.html": ("1001", "team_1")},
        {"1_1001_50001_p1.py": ("1001", "1")},
        dict.fromkeys(["lab_2026_9_501_p1.py", "lab_2026_9_502_p2.py"], ("9", "lab_2026")),
        {"lab_2026_9_501_p1.py": ("9", "lab_2026"), "red_8_502_p1.py": ("8", "red")},
        # Here it is the file's name that starts with a number.
        {"one_1001_50001_1_p1.py": ("1001", "one")},
        {"one_1001_50001_20260105_p1.py": ("1001", "one")},
        {"one_7_500_123456_p1.py": ("7", "one"), "two_8_501_p1.py": ("8", "two")},
        dict.fromkeys(["one_7_500_2026_p1.py", "one_7_501_2026_p2.py"], ("7", "one")),
        dict.fromkeys(["one_7_500_2026_p1.py", "one_7_501_p2.py"], ("7", "one")),
        {"one_1001_50001_hw2_question_1_2_p1.py": ("1001", "one")},
    ],
)
def test_a_number_in_a_canvas_groups_name_is_not_an_id(read, expected):
    submissions = read(dict.fromkeys(expected, FIT)).submissions
    assert {(each.id, each.name) for each in submissions} == set(expected.values())


@pytest.mark.parametrize("wrapper", ["", "Lab 4 - Word Search Download Jan 6, 2026 900 AM"])
@pytest.mark.parametrize(
    ("shape", "ids", "sid"),
    [
        ("300{0}-777 - A0000000{0}_Student_{1}_{2}_{3}", ["3001", "3002"], "A00000001"),
        ("300{0}-777 - A0000000{0}_Student_{1}_{2}/{3}", ["3001", "3002"], "A00000001"),
        ("300{0}-777 - Student {1}- {2} - {3}", ["3001", "3002"], None),
        ("Student {1} - {2} - {3}", ["Student Alpha", "Student Beta"], None),
        ("Student {1} - {2}/{3}", ["Student Alpha", "Student Beta"], None),
        ("A0000000{0} Student {1} - {2} - {3}", ["A00000001", "A00000002"], "A00000001"),
    ],
)
def test_each_brightspace_shape_gives_one_dated_student_each(read, wrapper, shape, ids, sid):
    files = {
        "index.html": "<html></html>",
        shape.format(1, "Alpha", "Jan 5, 2026 105 PM", "p1.py"): FIT,
        shape.format(1, "Alpha", "Jan 5, 2026 1159 PM", "my_p2 - Jan 2026 v1.py"): ACROSS,
        shape.format(2, "Beta", "5 January 2026 310 PM", "p1.py"): FIT,
    }
    intake = read(under(wrapper, files) if wrapper else files)
    assert intake.layout == "brightspace"
    assert ["--roster" in each for each in intake.warnings] == [True] * ("Student" in ids[0])
    assert [(s.id, s.name, s.submitted_at) for s in intake.submissions] == [
        (ids[0], "Student Alpha", "2026-01-05T23:59:00"),
        (ids[1], "Student Beta", "2026-01-05T15:10:00"),
    ]
    first = intake.submissions[0]
    assert files_of(first) == {"p1": "p1.py", "p2": "my_p2 - Jan 2026 v1.py"}
    assert first.identity.get("sid") == sid


@pytest.mark.parametrize(("namesakes", "files"), [(1, [["p1", "p2"]]), (2, [["p1"], ["p2"]])])
def test_the_roster_says_whether_one_name_is_one_student(tmp_path, namesakes, files):
    uploads = {
        "Same Name - Jan 5, 2026 105 PM - p1.py": FIT,
        "Same Name - Jan 6, 2026 905 AM - p2.py": ACROSS,
    }
    intake = read_class(save_zip(uploads, tmp_path / "d"), THREE, people_called=lambda _: namesakes)
    assert ([sorted(each.work) for each in intake.submissions], intake.warnings) == (files, ())


def test_an_index_page_is_no_student(read):
    intake = read({"one.py": FIT, "two.py": FIT, "index.html": "<html></html>"})
    assert ([each.id for each in intake.submissions], intake.warnings) == (["one", "two"], ())


@pytest.mark.parametrize("folders", [["c"], ["c", "d"]])
@pytest.mark.parametrize(
    ("wanted", "text"),
    [
        (THREE, FIT),
        (ONE, COUNTER),
        (ONE, program("count")),
        (SCRIPTS[:1], "print(1)"),
        (SCRIPTS, "print(1)"),
    ],
)
def test_loose_programs_beside_a_students_folder_are_students_too(read, folders, wanted, text):
    files = {f"{folder}/{wanted[0].file_name}": text for folder in folders}
    intake = read(files | {"a.py": text, "b.py": text}, wanted)
    assert ([each.id for each in intake.submissions], intake.warnings) == (["a", "b", *folders], ())
    assert all(each.work for each in intake.submissions)


def test_a_script_beside_a_whole_class_does_not_make_the_class_one_student(read):
    files = {"Anything/one/mean.py": "print(1)", "Anything/two/mean.py": "print(1)"}
    intake = read(files | {"collect.py": "print(2)"}, SCRIPTS[:1])
    assert [each.id for each in intake.submissions] == ["one", "two"]
