import pytest

from grader.roster.matching import RosterEntry, match

ROSTER = [
    RosterEntry((0,), {"canvas_id": "11", "sid": "0012", "username": "one"}, "Öne, Student", ""),
    RosterEntry((1,), {"canvas_id": "12", "sid": "0013", "username": "two"}, "Name, Same", ""),
    RosterEntry(
        (2,), {"canvas_id": "13", "sid": "0014", "email": "s3@example.edu"}, "Name, Same", ""
    ),
]


def rows(layout, *students, people=ROSTER):
    records = [{"id": key, "name": name, "identity": identity} for key, name, identity in students]
    return [[person.rows[0] for person in each.people] for each in match(records, people, layout)]


@pytest.mark.parametrize(
    ("folders", "expected"),
    [
        (["11", "12", "13"], [[0], [1], [2]]),
        (["0012", "0013"], [[0], [1]]),
        (["ONE", "S3@example.edu"], [[0], [2]]),
        (["s3", "student_one"], [[2], [0]]),
        (["Same Name", "nobody"], [[], []]),
        (["one", "11"], [[], []]),
    ],
)
def test_a_folder_may_be_named_from_any_column(folders, expected):
    assert rows("folders", *((name, name, {}) for name in folders)) == expected


def test_an_id_that_two_columns_explain_equally_well_is_not_guessed():
    people = [
        person._replace(ids={"canvas_id": str(n), "sid": str(n + 1)})
        for n, person in enumerate(ROSTER)
    ]
    assert rows("folders", ("1", "1", {}), people=people) == [[]]
    assert rows("folders", ("1", "1", {}), ("3", "3", {}), people=people) == [[0], [2]]


def test_brightspaces_inner_id_is_not_a_student_number():
    assert rows("brightspace", ("0012", "Someone Else", {"brightspace_user": "0012"})) == [[]]


@pytest.mark.parametrize(
    ("name", "expected"),
    [("two Same Name", [1]), ("0014 Same Name", [2]), ("Two Rivers", []), ("Student One", [0])],
)
def test_brightspace_names(name, expected):
    assert rows("brightspace", ("9", name, {})) == [expected]


def test_a_name_must_be_unique_among_the_submissions_too():
    assert rows("brightspace", ("8", "Student One", {}), ("9", "Student Öne", {})) == [[], []]


def test_a_name_is_not_matched_by_elimination():
    known = ("8", "Same Name", {"username": "two"})
    assert rows("gradescope", known, ("9", "Same Name", {})) == [[1], []]


@pytest.mark.parametrize(
    "identity", [{"canvas_id": "99"}, {"username": "other"}, {"canvas_id": "99", "username": "one"}]
)
def test_a_contradicting_id_prevents_a_match(identity):
    assert rows("canvas", ("99", "onestudent", identity)) == [[]]


def test_a_moodle_groups_mark_goes_to_its_members_not_to_the_participant_with_its_number():
    people = [
        RosterEntry((row,), {"moodle_participant": str(31 + row)}, f"Student {row}", group)
        for row, group in enumerate(["Team Two", "Team_One", "Team_One"])
    ]
    assert rows("moodle", ("31", "Team One", {"moodle_participant": "31"}), people=people) == [
        [1, 2]
    ]
