import copy
import itertools

import pytest

from grader.marks import settling


def steps(result):
    return [(each["kind"], each["problem"], each["points"]) for each in result["adjustments"]]


def test_marks_are_summed_exactly_and_the_input_is_untouched(settle, student):
    automatic = student(marks=("10/3", "10/3", "10/3"))
    before = copy.deepcopy(automatic)
    (final, other), warnings = settle("adjust,s1,,1,Neat.\n", automatic, student("s2"))
    assert (final["score"], final["automatic_score"], warnings) == (11, 10, [])
    assert final["adjustments"] == [
        {
            "kind": "adjust",
            "problem": None,
            "points": 1,
            "text": "1 point added. Neat.",
            "line": None,
            "is_outdated": False,
        }
    ]
    assert (automatic, other) == (before, student("s2"))


def test_the_order_of_the_rows_does_not_matter(settle, student):
    rows = ["adjust,s1,p1,-5,\n", "set,s1,P1,20%,\n", "adjust,s1,p1,4,\n", "set,all,p1,9,\n"]
    for order in itertools.permutations(rows):
        (final, other), _ = settle("".join(order), student(), student("s2"))
        assert (final["problems"][0]["score"], final["score"], other["score"]) == (1, 21, 29)


def test_a_mark_stops_at_zero_and_the_step_shows_the_real_change(settle, student):
    (final,), _ = settle("adjust,s1,p1,-5,\nadjust,s1,,-50,\n", student(marks=(2, 10, 10)))
    assert final["score"] == 0
    assert steps(final) == [("adjust", "p1", -2), ("adjust", None, -20)]


def test_a_mark_above_the_maximum_stands_with_a_warning(settle, student):
    (final,), (warning,) = settle("set,s1,,85,\n", student())
    assert final["score"] == 85
    assert "85 out of 30, above the maximum" in warning


@pytest.mark.parametrize(
    ("rows", "score"),
    [
        ("adjust,s1,,5,\nadjust,s1,p1,5,\naccept,all,,,\ncomment,s1,,,Hello\n", None),
        ("set,s1,p1,4,\n", None),
        ("set,s1,p1,4,\nset,s1,p2,0,\n", 14),
        ("set,s1,total,25,\n", 25),
    ],
)
def test_only_a_set_mark_resolves_a_pending_one(settle, student, rows, score):
    (final,), _ = settle(rows, student(marks=(None, None, 10)))
    assert (final["score"], final["automatic_score"]) == (score, None)


@pytest.mark.parametrize(
    ("rows", "scores"),
    [
        ("accept,all,,,\n", [23.33, 28, 30]),
        ("accept,s1,p2,,\n", [16.67, 20, 30]),
        ("accept,all,,,\naccept,s2,,,\nset,s1,p1,1,\n", [17.67, 28, 30]),
    ],
)
def test_accepting_provisional_scores(settle, student, rows, scores):
    one = student(marks=((0, "20/3"), (0, "20/3"), 10))
    final, warnings = settle(rows, one, student("s2", ((0, 8), 10, 10)), student("s3"))
    assert ([each["score"] for each in final], warnings) == (scores, [])
    assert final[2]["adjustments"] == []


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("set,s9,,1,", '"s9" matches no one'),
        ("set,s1,p9,1,", "p1, p2, p3"),
        ("set,Same Name,,1,", "could be s1 or s2"),
        ("accept,s1,,,", "no provisional score"),
        ("extend,s1,,1 day,", "no late policy"),
        ("pick,s1,p1,other.py,", '"other.py" was not graded'),
    ],
)
def test_a_row_that_does_nothing_is_reported(settle, student, row, cause):
    students = [student("s1", name="Same Name"), student("s2", name="Same Name")]
    final, (warning,) = settle(row, *students)
    assert final == students
    assert "overrides.csv:2: " in warning
    assert cause in warning


def test_an_id_outranks_looser_ways_of_naming_a_student(settle, student):
    students = [student("007"), student("7"), student("0042"), student(identity={"sid": "42"})]
    final, warnings = settle("set,'7,,1,\nset,42,,2,\nset,student S1,,3,\n", *students)
    assert ([each["score"] for each in final], warnings) == ([30, 1, 2, 3], [])


def test_an_id_that_a_spreadsheet_makes_of_another_is_questioned(settle, student):
    final, (warning,) = settle("set,7,,1,\nset,007,,2,\n", student("007"), student("7"))
    assert [each["score"] for each in final] == [2, 30]
    assert "could be 007 or 7. Use one of '007 or '7" in warning


def test_two_spellings_of_one_student_are_reported(settle, student):
    (final,), (warning,) = settle("set,s1,,1,\nset,Student s1,,2,\n", student())
    assert final["score"] == 2
    assert "replaces the one on line 2" in warning


def test_picks_and_comments_are_shown_and_cost_nothing(settle, student):
    (final,), _ = settle("pick,s1,p1,p1.py,\ncomment,s1,p2,,Well done.\n", student())
    assert final["score"] == 30
    assert steps(final) == [("pick", "p1", None), ("comment", "p2", None)]
    assert final["adjustments"][1]["text"] == "Well done."


def test_a_changed_submission_is_reported_until_the_row_is_edited(settle, student):
    changed = student(fingerprint="second")
    assert settle("set,s1,p1,5,\n", student())[1] == []
    for rows in ("set,s1,p1,5,\n", "\n\nSET,S1,P1,5.00,\n"):
        (final,), (warning,) = settle(rows, changed)
        assert final["score"] == 25
        assert "has changed" in warning
    assert settle("set,s1,p1,5,Checked again.\n", changed)[1] == []


@pytest.mark.parametrize("damage", [b"", b"\xff{", b"[]", b'{"format": 1, "rows": 3}'])
def test_a_damaged_record_of_submissions_is_started_afresh(settle, student, tmp_path, damage):
    (tmp_path / "overrides-seen.json").write_bytes(damage)
    (final,), (warning,) = settle("set,s1,,5,\n", student())
    assert (final["score"], "was damaged" in warning) == (5, True)
    assert "has changed" in settle("set,s1,,5,\n", student(fingerprint="second"))[1][0]


def test_a_newer_record_of_submissions_is_left_alone(settle, student, tmp_path):
    (path := tmp_path / "overrides-seen.json").write_text('{"format": 2}')
    assert "has format 2" in settle("set,s1,,5,\n", student())[1][0]
    assert path.read_text() == '{"format": 2}'


def test_settling_is_pure_and_can_be_done_again(read, student, tmp_path):
    automatic = [student(marks=(10, None, (0, 8)))]
    before = copy.deepcopy(automatic)
    rows = read("set,s1,p2,5,\naccept,s1,,,\nadjust,s1,,-1,\n")
    once = settling.settle(automatic, rows).students
    assert (once[0]["score"], automatic) == (22, before)
    assert settling.settle(automatic, rows).students == once
    assert settling.settle(automatic, read("")).students == automatic
    assert [path.name for path in tmp_path.iterdir()] == ["overrides.csv"]
