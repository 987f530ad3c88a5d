"""Manual rubric items, comments on lines, saved comments, and provisional scores turned down."""

import pytest

from grader.errors import UnusableError
from grader.marks import settling
from grader.report.overview import concerns_of, standing


def test_a_mark_is_pending_until_each_manual_item_is_marked(settle, student):
    automatic = student(marks=(7, 10, 10), by_hand=(2, 1))
    (half,), _ = settle("mark,s1,p1 style,1.5,\n", automatic)
    assert (half["score"], half["problems"][0]["score"]) == (None, None)
    assert [(each.kind, each.reason) for each in concerns_of(half)] == [
        ("manual", "Not marked yet: Style2.")
    ]
    (final,), warnings = settle("mark,s1,P1 Style,1.5,Tidy.\nmark,all,p1 style2,100%,\n", automatic)
    assert (final["score"], final["automatic_score"], warnings) == (29.5, 27, [])
    assert [row["score"] for row in final["problems"][0]["rubric"]] == [1.5, 1]
    assert final["adjustments"][0]["text"] == "Style: 1.5 out of 2. Tidy."
    assert standing(final) == "graded"


def test_a_mark_of_nothing_is_a_mark(settle, student):
    (final,), _ = settle("mark,s1,p1 style,0,\n", student(marks=(8, 10, 10), by_hand=(2,)))
    assert (final["score"], standing(final)) == (28, "graded")


def test_full_marks_for_items_with_rounded_maximums_are_full_marks(settle, student):
    automatic = student(marks=("10/3", 10, 10), by_hand=(3.33, 3.33))
    (final,), _ = settle("mark,s1,p1 style,3.33,\nmark,s1,p1 style2,100%,\n", automatic)
    assert final["score"] == 30


@pytest.mark.parametrize(("row", "score"), [("set,s1,p1,5,", 25), ("set,s1,,12,", 12)])
def test_a_set_mark_needs_no_manual_item(settle, student, row, score):
    (final,), _ = settle(row, student(marks=((0, 8), 10, 10), by_hand=(2,)))
    assert (final["score"], concerns_of(final)) == (score, [])


def test_manual_marks_do_not_hide_a_provisional_score(settle, student):
    automatic = student(marks=((0, 1), 10, 10), by_hand=(2,))
    outcomes = [
        settle(f"mark,s1,p1 style,2,\n{row}", automatic)[0][0]
        for row in ("", "accept,s1,p1,,", "accept,all,,,\ndecline,s1,p1,,")
    ]
    assert [(each["score"], standing(each)) for each in outcomes] == [
        (22, "provisional"),
        (23, "graded"),
        (22, "graded"),
    ]


def test_taking_the_rows_away_undoes_them(read, student):
    automatic = [student(marks=((0, 8), 10, 10), by_hand=(2,))]
    settler = settling.Settler(automatic)
    assert settler.settle(read("mark,s1,p1 style,2,\naccept,s1,,,\n")).students[0]["score"] == 30
    assert settler.settle(read("")) == settling.settle(automatic, read(""))


def test_a_settler_that_is_used_again_agrees_with_a_new_one(read, student):
    automatic = [student(by_hand=(2,)), student("s2", flagged_late=True)]
    settler = settling.Settler(automatic)
    for rows in (
        "mark,s1,p1 style,9,\n",
        "\nmark,s1,p1 style,9,\n",
        "save,,long,-1,Long.\nuse,s2,p1,long,\n",
        "save,,long,-2,Long.\nuse,s2,p1,long,\n",
        "save,,long,-2,Long.\nuse,s2,p1,long,\npenalty,,,10%,\n",
        "",
    ):
        assert settler.settle(read(rows)) == settling.settle(automatic, read(rows))


def test_a_comment_stands_at_its_line_or_its_line_of_a_cell(settle, student):
    automatic = student()
    automatic["problems"][1]["cells"] = [[1, 1], [4, 1]]
    rows = "comment,s1,p1 line 2,,Why?\nadjust,s1,p2 cell 4 line 1,-1,No.\n"
    (final,), (warning,) = settle(rows + "comment,s1,p3 line 3,,Gone.\n", automatic)
    assert [each.get("line") for each in final["adjustments"]] == [2, 2, None]
    assert (final["score"], "no such line in p3" in warning) == (29, True)


def test_editing_a_saved_comment_changes_it_for_everyone(settle, student):
    uses = "use,s1,p1 line 1,Names,\nuse,s2,,names,As we discussed.\n"
    students = student(), student("s2"), student("s3")
    final, _ = settle(f"save,,names,-1,Vague names.\n{uses}", *students)
    assert [each["score"] for each in final] == [29, 29, 30]
    final, _ = settle(f"{uses}save,,names,,Choose clear names.\n", *students)
    assert [each["score"] for each in final] == [30, 30, 30]
    assert final[1]["adjustments"][0]["text"] == "Choose clear names. As we discussed."


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("mark,s1,p1 stile,1,", "Use one of: style."),
        ("mark,s1,p2 style,1,", 'p2 has no item "style"'),
        ("mark,s1,p1 style,3,", "above the maximum"),
        ("use,s1,p1,unknown,", 'no saved comment "unknown"'),
        ("decline,s1,p1,,", "no provisional score to decline"),
        ("set,all,total,30,", 'no problem "total"'),
    ],
)
def test_a_doubtful_row_is_reported(settle, student, row, cause):
    _, (warning,) = settle(row, student(by_hand=(2,)))
    assert cause in warning


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("mark,s1,p1,1,", "its rubric item"),
        ("mark,s1,p1 style,-1,", "below 0"),
        ("set,s1,p1 line 3,1,", "one line"),
        ("save,,,-1,Text", "needs a name"),
        ("save,,name,-1,", "some text"),
        ("save,,a,,One\nsave,,A,,Two", "clashes"),
        ("accept,s1,p1,,\ndecline,s1,p1,,", "clashes"),
        ("mark,s1,p1 style,1,\nmark,s1,P1 style,2,", "clashes"),
    ],
)
def test_a_row_that_cannot_be_read_is_refused(read, rows, cause):
    with pytest.raises(UnusableError, match=cause):
        read(rows)


def test_total_means_the_problem_where_that_is_its_id(settle, student):
    automatic = student()
    automatic["problems"][0]["id"] = "total"
    (final,), warnings = settle("set,s1,total,50%,\n", automatic)
    assert (final["problems"][0]["score"], final["score"], warnings) == (5, 25, [])


def test_late_flags_with_no_policy_are_mentioned_and_need_no_due_row(settle, student):
    students = [student(f"s{number}", flagged_late=True) for number in range(11)]
    _, (extension, flags) = settle("extend,s1,,1 day,\n", *students)
    assert "11 submissions" in flags
    assert '"penalty"' in extension and "due" not in (extension + flags).split(": ", 1)[1]
