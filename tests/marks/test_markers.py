"""Each marker has a file of their own, and two people's decisions may clash."""

import pytest
from support import write

from grader.errors import UnusableError
from grader.report.overview import concerns_of


def test_the_markers_files_count_with_the_instructors(settle, student, tmp_path):
    write(tmp_path, {"markers/~$one.csv": b"\0\1", "markers/._one.csv": b"\0\5"})
    final, warnings = settle(
        "save,,names,-1,Vague names.\n",
        student(marks=(8, 10, 10), by_hand=(2,)),
        student("s2"),
        one="mark,s1,p1 style,2,\nuse,s1,p1,names,\n",
        two="save,,names,-3,Mine.\nuse,s2,p1,names,\n",
    )
    assert ([each["score"] for each in final], warnings) == ([29, 27], [])


@pytest.mark.parametrize(
    ("own", "theirs", "overrule", "score"),
    [
        ("set,s1,p1,4,", "set,S1,P1,5,", "p1,set 5 by one", 24),
        ("set,s1,,4,", "set,s1,total,50%,", ",SET 50% by One", 4),
        ("accept,s1,p1,,", "decline,s1,p1,,", "p1,decline by one", 28),
        ("accept,s1,p1,,", "set,s1,p1,0,", "p1,set 0 by one", 28),
        ("accept,s1,,,", "decline,s1,p1,,", "p1,decline by one", 28),
        ("accept,s1,p1,,", "set,all,p1,0,", "p1,set 0 by one", 28),
        ("set,s1,p1,4,", "accept,s1,,,", ",accept by one", 24),
        ("adjust,s1,p2,-5,\nset,all,p1,0,", "set,s1,,30,", ",set 30 by one", 15),
        ("set,s1,,4,", "set,s1,p1,5,", "p1,set 5 by one", 4),
        ("set,all,p1,4,", "set,all,p1,5,", "p1,set 5 by one", 24),
    ],
)
def test_a_clash_holds_the_mark_until_one_side_is_overruled(
    settle, student, own, theirs, overrule, score
):
    automatic = student(marks=((0, 8), 10, 10))
    (held,), _ = settle(own, automatic, one=theirs)
    assert held["score"] is None
    assert "by the instructor" in concerns_of(held)[0].reason
    (final,), _ = settle(f"{own}\noverrule,s1,{overrule},\n", held, one=theirs)
    assert (final["score"], concerns_of(final)) == (score, [])


@pytest.mark.parametrize(
    ("own", "theirs", "score"),
    [
        ("accept,s1,p1,,", "set,s1,p1,80%,", 28),
        ("accept,s1,,,", "set,s1,p2,5,", 23),
        ("accept,s1,p1,,\nset,s1,p1,5,", "accept,s1,p1,,", 25),
        ("accept,all,,,", "decline,s1,p1,,", 20),
        ("set,all,p1,5,", "accept,s1,p1,,", 25),
    ],
)
def test_decisions_that_agree_or_answer_two_questions_do_not_clash(
    settle, student, own, theirs, score
):
    (final,), _ = settle(own, student(marks=((0, 8), 10, 10)), one=theirs)
    assert (final["score"], final["clashes"]) == (score, [])


def test_a_mark_that_is_set_clashes_with_another_persons_mark_for_an_item(settle, student):
    automatic = student(marks=(8, 10, 10), by_hand=(2,))
    assert settle("mark,s1,p1 style,2,", automatic, one="set,s1,p1,0,")[0][0]["score"] is None


def test_an_overruled_marker_who_changes_their_mind_is_heard_again(settle, student):
    automatic = student(marks=(8, 10, 10), by_hand=(2,))
    own, one = "overrule,s1,p1 style,mark 0 by two,\n", "mark,s1,p1 style,2,\n"
    assert settle(own, automatic, one=one, two="mark,s1,p1 style,0,\n")[0][0]["score"] == 30
    assert settle(own, automatic, one=one, two="mark,s1,p1 style,1,\n")[0][0]["score"] is None


def test_a_file_that_came_back_twice_counts_once(settle, student):
    rows = "set,s1,p1,5,\nadjust,s1,p2,-1,Slow.\nadjust,s1,p2,-1,Slow.\n"
    (final,), warnings = settle("", student(), **{"one": rows, "one (1)": rows})
    assert (final["score"], warnings) == (23, [])


def test_two_markers_who_adjust_one_problem_are_named(settle, student):
    (final,), (warning,) = settle("", student(), one="adjust,s1,p1,-1,A", two="adjust,s1,p1,-2,B")
    assert (final["score"], "one and two both adjusted p1" in warning) == (27, True)


def test_only_the_instructor_sets_the_late_policy(settle, student):
    with pytest.raises(UnusableError, match=r"one\.csv:2: .*the instructor's"):
        settle("", student(), one="penalty,,,10%,\n")


def test_a_markers_file_that_cannot_count_is_named(settle, student, tmp_path):
    write(tmp_path, {"markers/one.xlsx": b"PK\x03\x04"})
    _, (warning,) = settle("", student())
    assert "one.xlsx was not read" in warning
