"""Where one LMS would misread an upload that looks right."""

import pytest

TEAMS = [
    ("31", "Team One", 20, {"moodle_participant": "31"}),
    ("32", "Team Two", 10, {"moodle_participant": "32"}),
]
HEADERS = {
    "English": "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade)\n",
    "German": "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Zuletzt geändert\n",
    "Japanese": "ID,氏名,ステータス,グループ,評点,最大評点,最終更新日時\n",
}


def worksheet(language, *people):
    return HEADERS[language] + "".join(
        f"Teilnehmer/in{number},{name},-,{group},{mark},30.00,-\n"
        for number, name, group, mark in people
    )


def unmarked(people):
    return [(*person[:3], "") for person in people]


@pytest.mark.parametrize("language", HEADERS)
def test_a_moodle_groups_mark_goes_to_its_members_in_any_language(graded, export, language):
    graded("moodle", *TEAMS, ("33", "AB Team", 5, {"moodle_participant": "33"}))
    people = [
        (31, "Student One", "Team Two", 10),
        (32, "Student Two", "Team One", 20),
        (33, "Student Three", "Team One", 20),
        (34, "Student Four", "A/B_Team", 5),
    ]
    content, output = export("moodle", worksheet(language, *unmarked(people)))
    assert (content.decode(), "Warning" in output) == (worksheet(language, *people), False)


def test_a_blind_worksheet_has_its_groups_found_too(graded, export):
    graded("moodle", *TEAMS)
    roster = "ID,Status,Gruppe,Bewertung,Bestwertung\nT31,-,Team Two,{},30\nT32,-,Team One,{},30\n"
    assert export("moodle", roster.format("", "")).content.decode() == roster.format(10, 20)


@pytest.mark.parametrize("language", ["English", "German"])
@pytest.mark.parametrize(
    "people",
    [
        [(31, "Student One", "Renamed", ""), (32, "Student Two", "Team Two", 10)],
        [(31, "Student Alpha", "", ""), (32, "Student Beta", "", "")],
    ],
)
def test_a_group_that_is_not_on_the_worksheet_gives_no_one_its_mark(
    graded, export, language, people
):
    graded("moodle", *TEAMS)
    content, output = export("moodle", worksheet(language, *unmarked(people)))
    assert content.decode() == worksheet(language, *people)
    assert "Team One (31): 20 out of 30; its number is that of Student" in output


@pytest.mark.parametrize(
    ("names", "group"),
    [(["Teilnehmerin"] * 2, ""), (["Team One-Student Alpha", "Team One-Student Beta"], "Team One")],
)
def test_blind_marking_and_a_folder_for_each_member_go_by_number(graded, export, names, group):
    graded("moodle", *((team[0], name, *team[2:]) for team, name in zip(TEAMS, names, strict=True)))
    people = [(31, "Student Alpha", group, 20), (32, "Student Beta", group, 10)]
    content, _ = export("moodle", worksheet("English", *unmarked(people)))
    assert content.decode() == worksheet("English", *people)


@pytest.mark.parametrize(
    ("maximum", "comment", "mark"),
    [("10.00", '"1,2"', "6.67"), ("10", '"1,2"', "6.67"), ('"10,00"', "1.2", '"6,67"')],
)
def test_the_decimal_mark_is_the_maximums_and_not_a_comments(
    graded, export, maximum, comment, mark
):
    graded("moodle", ("7", "Student One", 20, {"moodle_participant": "7"}))
    roster = "Identifier,Full name,Grade,Maximum Grade,Feedback comments\n"
    roster += f"Participant 7,Student One,{{}},{maximum},{comment}\n"
    assert export("moodle", roster.format("")).content.decode() == roster.format(mark)


def test_moodle_feedback_says_to_upload_the_marks_first(graded, export):
    graded("moodle", ("7", "One", 3, {"download_prefix": "One_7_assignsubmission_file"}))
    assert "Upload the marks first" in export("feedback", to="feedback.zip").output


@pytest.mark.parametrize(
    ("details", "warns"),
    [
        ("Total Pts: 30 Percentage", True),
        ("Gesamtpunkte: 30 Prozentsatz", True),
        ("Total Pts: 30 Letter", True),
        ("Total Pts: 100 Percentage", False),
        ("Total Pts: 30 Score", False),
        ("Gesamtpunkte: 30 Punktzahl", False),
    ],
)
def test_a_blackboard_column_that_is_not_shown_as_a_score_draws_a_warning(
    graded, export, details, warns
):
    graded("blackboard", ("one", "One", 30, {"username": "one"}))
    output = export("blackboard", f'"Username","Lab [{details}] |9"\n"one",""\n', "Lab").output
    assert ("primary display" in output) == warns


def test_a_match_by_name_is_reported_and_a_repeated_row_is_filled(graded, export):
    graded("brightspace", ("9", "Student One", 3, {}))
    roster = "Username,First Name,Last Name,A Points Grade\n" + "one,Student,One,{0}\n" * 2
    content, output = export("brightspace", roster.format(""), "A", "up.csv", "--out-of", "30")
    assert content.decode() == "Username,A Points Grade,End-of-Line Indicator\n" + "one,3,#\n" * 2
    assert "Matched by name, for want of a shared id (1):\n  Student One (9) as One" in output
