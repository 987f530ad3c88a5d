from datetime import datetime, timedelta

import pytest

from grader.errors import UnusableError
from grader.marks.automatic import matching_of
from grader.marks.late import require_penalty
from grader.marks.values import read_extension

DUE = "due,,,2026-01-05 23:59 America/Halifax,\npenalty,,,10%,\n"
POLICY = DUE + "grace,,,15 minutes,\ncap,,,50%,\n"


@pytest.mark.parametrize(
    ("rows", "submitted_at", "score"),
    [
        (DUE, "2026-01-05T23:59:59.5", 30),
        (DUE, "2026-01-06T00:00:00", 27),
        (DUE, "2026-01-06T03:59:00Z", 30),
        (DUE, "2026-01-06T04:00:00+00:00", 27),
        (DUE, "2026-03-01T00:00:00", 0),
        (POLICY, "2026-01-06T00:14:00", 30),
        (POLICY, "2026-01-06T00:15:00", 27),
        (POLICY, "2026-01-06T23:59:00", 27),
        (POLICY, "2026-01-07T00:00:00", 24),
        (POLICY, "2026-03-01T00:00:00", 15),
        (POLICY + "extend,s1,,2 days,\n", "2026-01-08T00:10:00", 30),
        (POLICY + "extend,s1,,1 day 12h,\n", "2026-01-07T13:00:00", 27),
        (POLICY + "extend,all,,1 day,\nextend,s1,,2026-01-09,\n", "2026-01-09T23:00:00", 30),
        (POLICY + "extend,s1,,2025-01-09,\n", "2026-01-05T23:00:00", 30),
        (POLICY + "set,s1,p1,5,\n", "2026-01-06T12:00:00", 22),
        (POLICY + "set,s1,,25,\n", "2026-01-06T12:00:00", 25),
        # The clocks go back on 1 November, which makes that day 25 hours long.
        (DUE.replace("01-05", "10-31"), "2026-11-01T23:30:00-04:00", 27),
    ],
)
def test_the_cost_of_lateness(settle, student, rows, submitted_at, score):
    (final,), warnings = settle(rows, student(submitted_at=submitted_at))
    assert (final["score"], final["automatic_score"], warnings) == (score, 30, [])


def test_the_student_can_read_how_the_penalty_came_about(settle, student):
    (final,), _ = settle(POLICY, student(submitted_at="2026-01-07T12:00:00Z"))
    (late,) = final["adjustments"]
    assert (late["kind"], late["points"]) == ("late", -6)
    assert late["text"] == (
        "Handed in 2026-01-07 08:00 AST and due 2026-01-05 23:59 AST: 2 days late. "
        "Each day or part of one costs 3 points."
    )


def test_a_late_flag_counts_as_one_day_unless_there_is_an_extension(settle, student):
    students = [student(flagged_late=True), student("s2", flagged_late=True), student("s3")]
    final, (warning,) = settle("penalty,,,2 points,\nextend,s2,,1 hour,\n", *students)
    assert [each["score"] for each in final] == [28, 30, 30]
    assert "time is not known" in final[0]["adjustments"][0]["text"]
    assert "gives no times" in warning


def terms(slip_days=0, extension=""):
    policy = {"due": "2026-01-05 23:59 UTC", "penalty": "10%", "cap": "50%"}
    slip = {"slip_days": 3, "slip_days_left": slip_days}
    return {"policy": policy, "extension": extension, "counts_best": True, **slip}


@pytest.mark.parametrize(
    ("rows", "course", "score", "spent"),
    [
        ("", terms(), 21, 0),
        ("", terms(2), 27, 2),
        ("", terms(3, "1 day"), 30, 2),
        ("penalty,,,1 point,\n", terms(1), 28, 1),
        ("due,,,2026-01-07 23:59 UTC,\n", terms(), 27, 0),
        ("cap,,,0,\n", terms(), 30, 0),
        ("extend,s1,,1 day,\n", terms(0, "3 days"), 24, 0),
        ("extend,all,,1 day,\n", terms(0, "2 days"), 27, 0),
        ("extend,all,,2 days,\n", terms(0, "1 day"), 27, 0),
        ("received,s1,,2026-01-06 09:00,\n", terms(3), 30, 1),
        ("set,s1,,25,\n", terms(3), 25, 0),
    ],
)
def test_three_days_late_in_a_course(settle, student, rows, course, score, spent):
    (final,), warnings = settle(rows, student(submitted_at="2026-01-08T12:00:00", terms=course))
    assert (final["score"], final["slip_days_spent"], warnings) == (score, spent, [])


def test_no_slip_day_is_spent_on_a_guess(settle, student):
    students = [student(key, flagged_late=True, terms=terms(1)) for key in ("s1", "s2")]
    final, (warning,) = settle("received,s2,,2026-01-07 10:00,\n", *students)
    assert [(each["score"], each["slip_days_spent"]) for each in final] == [(30, 0), (27, 1)]
    assert "gives no times" in warning and "points: s1." in warning


def test_only_a_course_can_supply_the_penalty(read):
    overrides = read("due,,,2026-01-05 23:59 UTC,\n")
    require_penalty(overrides, is_in_a_course=True)
    with pytest.raises(UnusableError, match='needs a "penalty"'):
        require_penalty(overrides, is_in_a_course=False)


@pytest.mark.parametrize(
    ("last", "slip_days", "rows", "score", "spent"),
    [
        (10, 0, "", 28, 0),
        (10, 1, "", 30, 1),
        (8, 1, "", 28, 0),
        (10, 0, "extend,s1,,1 day,\n", 30, 0),
        (2, 0, "pick,s1,p1,p1.py,\n", 19, 0),
        (None, 0, "", None, 0),
    ],
)
def test_the_best_attempt_counts(settle, student, last, slip_days, rows, score, spent):
    early = [student(marks=(m, 10, 10), submitted_at="2026-01-05T12:00:00") for m in (8, 3)]
    attempts = [matching_of(each, {}) for each in early]
    late = {"submitted_at": "2026-01-06T12:00:00", "terms": terms(slip_days)}
    (final,), _ = settle(rows, student(marks=(last, 10, 10), attempts=attempts, **late))
    assert (final["score"], final["slip_days_spent"]) == (score, spent)


@pytest.mark.parametrize(
    ("unmarked", "rows", "score"),
    [
        ((None, 10, 10), "", None),
        ((None, 10, 10), "set,s1,p1,9,\n", 29),
        ((None, 10, 10), "set,s1,,28,\n", 28),
        ((None, 8, 10), "", 28),
    ],
)
def test_the_best_waits_for_an_attempt_that_may_be_better(settle, student, unmarked, rows, score):
    early = matching_of(student(marks=unmarked, submitted_at="2026-01-04T12:00:00"), {})
    last = student(marks=(8, 10, 10), submitted_at="2026-01-05T12:00:00", terms=terms())
    (final,), _ = settle(rows, last | {"attempts": [early]})
    assert final["score"] == score


def test_a_pending_mark_stays_pending(settle, student):
    (final,), _ = settle(POLICY, student(marks=(None, 1, 1), submitted_at="2026-02-01T00:00:00"))
    assert final["score"] is None
    assert final["adjustments"][0]["kind"] == "late"


@pytest.mark.parametrize(
    ("rows", "times", "cause"),
    [
        (POLICY, [None, None], "applies to no one"),
        (POLICY, ["2026-01-01T00:00:00", None], "no submission time is known: s1"),
        ("penalty,,,10%,\n", ["2026-02-01T00:00:00", None], 'no "due" row'),
    ],
)
def test_a_policy_that_cannot_work_is_reported(settle, student, rows, times, cause):
    students = [student(f"s{number}", submitted_at=time) for number, time in enumerate(times)]
    final, (warning,) = settle(rows, *students)
    assert final == students
    assert cause in warning


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1440 Minutes", timedelta(days=1)),
        ("2026 may 3", datetime(2026, 5, 3, 23, 59, 59)),
        ("3 mai 2026 17:00", datetime(2026, 5, 3, 17, 0, 59)),
    ],
)
def test_an_extension_is_a_length_or_a_date(typed, meant):
    assert read_extension(typed) == meant


@pytest.mark.parametrize("typed", ["01-02-2026", "2026-01-31 23:59 EST"])
def test_a_date_that_could_be_two_is_refused(typed):
    with pytest.raises(ValueError, match="Write it like"):
        read_extension(typed)
