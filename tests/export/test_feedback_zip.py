import io
import zipfile

import pytest

from grader.errors import UnusableError


def pages(outcome):
    with zipfile.ZipFile(io.BytesIO(outcome.content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.mark.parametrize(
    ("layout", "prefix", "name"),
    [
        ("canvas", "one_LATE_7_500_p1_2_3.py", "one_LATE_7_500_feedback.html"),
        ("canvas", "group_2_7_500_p1.py", "student_7_500_feedback.html"),
        ("canvas", "anon_aB3xZ_500_p1.py", "anon_aB3xZ_500_feedback.html"),
        ("canvas", "LATE_anon_12345_500_2_p1.py", "anon_12345_500_feedback.html"),
        ("canvas", "one_student7_question_701_500_p1.py", "by-hand/1-s0.html"),
        ("canvas", "one_7_text.html", "by-hand/1-s0.html"),
        ("moodle", "Öne_7_assignsubmission_file", "Öne_7_assignsubmission_file/feedback.html"),
        ("moodle", "One_7_assignsubmission_file_", "One_7_assignsubmission_file_/feedback.html"),
        ("moodle", "../..\\_7_assignsubmission_x", "..-..-_7_assignsubmission_x/feedback.html"),
        ("moodle", "Default group_assignsubmission_file", "by-hand/1-s0.html"),
        (
            "brightspace",
            "7-9 - One - Jan 5, 2026 105 PM",
            "7-9 - One - Jan 5, 2026 105 PM/feedback.html",
        ),
        ("blackboard", "Lab_one_attempt_2026-01-05-13-05-09", "s0.html"),
        ("folders", "7", "s0.html"),
    ],
)
def test_a_page_is_named_for_the_lms(graded, export, layout, prefix, name):
    graded(layout, ("7", "One", 3, {"download_prefix": prefix}))
    outcome = export("feedback", to="feedback.zip")
    assert pages(outcome) == {name: "page 0"}
    assert ("hand them back yourself" in outcome.output) == name.startswith("by-hand")


def test_an_earlier_feedback_zip_is_replaced_but_the_download_is_not(graded, export, tmp_path):
    graded("folders", ("a", "a", 3, {}))
    export("feedback", to="feedback.zip")
    graded("folders", ("a", "a", 3, {}), ("b", "b", None, {}))
    outcome = export("feedback", to="feedback.zip")
    assert pages(outcome) == {"s0.html": "page 0", "s1.html": "page 1"}
    assert "pending mark (1):\n  b" in outcome.output

    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as download:
        download.writestr("a/p1.py", "")
    with pytest.raises(UnusableError, match="not an earlier feedback zip"):
        export("feedback", to="submissions.zip")


def test_a_missing_page_leaves_no_half_zip(graded, export, tmp_path):
    graded("folders", ("a", "a", 3, {}), ("b", "b", 3, {}))
    (tmp_path / "reports" / "students" / "s1.html").unlink()
    with pytest.raises(UnusableError, match=r"s1\.html.*`grader grade` again"):
        export("feedback", to="feedback.zip")
    assert [path.name for path in tmp_path.iterdir()] == ["reports"]
