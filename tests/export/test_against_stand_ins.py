"""What students see in the gradebook, after an upload."""

import pytest
from lms_stand_ins import STAND_INS, Blackboard, Canvas

from grader.errors import UnusableError

PEOPLE = {1: ("One", "Student"), 2: ("Two", "Student"), 3: ("Three", "Student")}


def grade_class(graded, lms, title="A4"):
    """One has 24 out of 30, Two is pending, and Three handed in nothing."""

    def identity(n):
        key = {"canvas": "canvas_id", "moodle": "moodle_participant"}.get(lms)
        return {key: str(n)} if key else {"username": f"user{n}"}

    marks = {1: 24, 2: None}
    students = ((str(n), " ".join(PEOPLE[n]), mark, identity(n)) for n, mark in marks.items())
    graded(lms, *students, title=title)


@pytest.mark.parametrize("is_kept", [False, True])
@pytest.mark.parametrize("lms", STAND_INS)
def test_a_mark_lands_at_its_share_and_no_other_changes(graded, export, tmp_path, lms, is_kept):
    grade_class(graded, lms)
    site = STAND_INS[lms](PEOPLE, A4=100, Quiz=5)
    site.items["Quiz"].marks[1] = 1
    (tmp_path / "reports/roster-copy.csv").write_bytes(site.export())
    site.items["Quiz"].marks[1] = 4
    site.items["A4"].marks |= {2: 50, 3: 70}
    column = None if lms == "moodle" else "A4"
    site.upload(export(lms, None if is_kept else site.export(), column).content)
    assert (site.shares("A4"), site.shares("Quiz")) == ({1: 80, 2: 50, 3: 70}, {1: 80})
    assert list(site.items) == ["A4", "Quiz"]


@pytest.mark.parametrize("is_kept", [False, True])
def test_a_new_column_never_lands_in_one_that_is_not_known(graded, export, tmp_path, is_kept):
    grade_class(graded, "canvas")
    if is_kept:
        (tmp_path / "reports/roster-copy.csv").write_bytes(Canvas(PEOPLE).export())
    site = Canvas(PEOPLE, A4=100)
    for roster in (None, None, site):
        site.upload(export("canvas", roster and roster.export()).content)
        assert list(site.items) == ["A4", "A4 (out of 30)"]
        assert (site.shares("A4"), site.shares("A4 (out of 30)")) == ({}, {1: 80})


@pytest.mark.parametrize("lms", STAND_INS)
def test_an_existing_column_is_not_filled_without_a_roster(graded, export, tmp_path, lms):
    grade_class(graded, lms)
    with pytest.raises(UnusableError, match="--roster is needed"):
        export(lms, column=None if lms == "moodle" else "A4")
    assert not (tmp_path / "upload.csv").exists()


def test_another_platforms_roster_is_not_used(graded, export, tmp_path):
    grade_class(graded, "blackboard")
    (tmp_path / "reports/roster-copy.csv").write_bytes(Canvas(PEOPLE).export())
    site = Blackboard(PEOPLE)
    content, output = export("blackboard")
    site.upload(content)
    assert site.items["A4 (out of 30): text"].marks == {1: "24"}
    assert "text column" in output


def test_a_title_that_canvas_would_drop_is_refused(graded, export):
    grade_class(graded, "canvas", title="Final Score Calculator")
    with pytest.raises(UnusableError, match="one of its totals"):
        export("canvas")
