"""A decision belongs to the code that it was made about."""

import pytest

from grader.report.overview import standing


@pytest.fixture
def handed_in(student):
    def make(source, fingerprint):
        made = student(marks=(8, 10, 10), by_hand=(2,), fingerprint=fingerprint)
        made["problems"][0]["source"] = source
        return made

    return make


def test_only_the_decisions_about_the_changed_code_are_outdated(settle, handed_in):
    rows = "mark,s1,p1 style,2,\nadjust,s1,p2 line 1,-1,Slow.\nset,s1,p3,5,\n"
    (before,), _ = settle(rows, handed_in("a = 1\n", "first"))
    (after,), warnings = settle(rows, handed_in("a = 2\n", "second"))
    assert (before["score"], after["score"], len(warnings)) == (24, 24, 2)
    assert (standing(before), standing(after)) == ("graded", "provisional")
    steps = [(each["is_outdated"], each["line"]) for each in after["adjustments"]]
    assert steps == [(True, None), (False, 1), (True, None)]


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("a = 1\nb = 2\n", "c = 3\nd = 4\n", None),
        ("a = 1\nb = 2\n", "if a:\n    c = 3\n    b = 2\n", 3),
        ("a = 1\nb = 2\n", "b = 2\nb = 2\n", None),
        ("b = 2\nb = 2\n", "a = 1\nb = 2\n", None),
        ("a = 1\n\nb = 2\n", "c = 3\n\nd = 4\n", None),
    ],
)
def test_a_comment_follows_its_own_line_or_stands_on_none(settle, handed_in, old, new, line):
    rows = "comment,s1,p1 line 2,,Why?\n"
    for source, expected in [(old, 2), (new, line), (old, 2)]:
        (final,), _ = settle(rows, handed_in(source, source))
        assert final["adjustments"][0]["line"] == expected


def test_an_assistants_file_that_names_only_the_submission_is_still_heard(settle, handed_in):
    rows = "mark,s1,p1 style,2,\nsaw,s1,,first,\n"
    for fingerprint, is_outdated in [("second", True), ("first", False)]:
        (final,), _ = settle("", handed_in("a = 1\n", fingerprint), one=rows)
        assert final["adjustments"][0]["is_outdated"] == is_outdated
