"""What a roster adds to a class."""

import pytest
from lms_stand_ins import STAND_INS, Canvas, MoodleWorksheet

from grader.errors import UnusableError
from grader.roster.enrolling import enrol
from grader.roster.reading import read_roster

PEOPLE = {1: ("Öne", "Student"), 2: ("Name", "Same"), 3: ("Name", "Same")}


@pytest.fixture
def roster(tmp_path):
    def read(content):
        (tmp_path / "roster.csv").write_bytes(content)
        return read_roster(tmp_path / "roster.csv")

    return read


def record(key, name, **identity):
    return {"id": key, "name": name, "identity": identity}


@pytest.mark.parametrize("lms", STAND_INS)
def test_each_platforms_export_is_known_by_itself(roster, lms):
    assert roster(STAND_INS[lms](PEOPLE, Lab=10).export()).lms.name.lower() == lms


def test_moodles_gradebook_is_not_taken_for_another_that_has_usernames(roster):
    found = roster(b"First name,Last name,Username,Email address\nA,B,ab,ab@example.edu\n")
    assert (found.lms.name, set(found.gradebook.id_positions)) == ("Moodle", {"username", "email"})


def test_any_other_table_is_refused_with_what_to_give(roster):
    with pytest.raises(UnusableError, match="Username,Last Name,First Name"):
        roster(b"who,mark\none,3\n")


@pytest.mark.parametrize(
    ("layout", "student", "ids"),
    [
        ("canvas", record("2", "namesame", canvas_id="2"), ["1", "2", "3"]),
        ("canvas", record("2", "2", download_prefix="2"), ["1", "2", "3"]),
        ("folders", record("user2", "user2"), ["user1", "user2", "user3"]),
    ],
)
def test_names_ids_and_who_handed_in_nothing(roster, layout, student, ids):
    content = Canvas(PEOPLE).export() + b"Total,,,,,12\n"
    (named,), enrolled, warnings = enrol([student], roster(content), layout)
    assert (named["name"], named["identity"]["sid"], warnings) == ("Name, Same", "A0002", [])
    assert [each["id"] for each in enrolled] == ids
    assert [each["student"] for each in enrolled] == [None, student["id"], None]


def test_a_submission_that_could_be_two_peoples_leaves_both_in_doubt(roster):
    students = [record("901", "Student Öne"), record("902", "Same Name")]
    _, enrolled, warnings = enrol(students, roster(Canvas(PEOPLE).export()), "brightspace")
    assert [(e["student"], bool(e["doubt"])) for e in enrolled] == [
        ("901", False),
        (None, True),
        (None, True),
    ]
    assert "902 (could be" in warnings[0]


def test_another_assignments_worksheet_still_gives_the_names(roster):
    student = record("71", "Student Öne", moodle_participant="71")
    (named,), enrolled, _ = enrol(
        [student], roster(MoodleWorksheet(PEOPLE, L=5).export()), "moodle"
    )
    assert (enrolled[0]["student"], named["identity"]) == ("71", {"moodle_participant": "71"})
