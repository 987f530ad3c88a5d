"""Every decision can be undone and redone, and names whom it touched."""

import io

import messy_class as messy
import pytest

pytestmark = pytest.mark.xdist_group("review")
RETURNED = b"action,student,problem,value,comment,mine\nadjust,1011,half,-1,Slow.,a note\n"


def upload(reviewer):
    return reviewer.open("/assistants").send("returned", file=(io.BytesIO(RETURNED), "two.csv"))


def new_code(reviewer):
    reviewer.student(messy.SPARE_FILE, "half").send("comment", comment="Neat.")
    reviewer.student(messy.SPARE_FILE, "half").send("pick", value="0")
    reviewer.context.publisher.publish()


def decided(folder):
    files = [folder / "overrides.csv", *folder.glob("markers/*")]
    return {path.name: sorted(path.read_bytes().splitlines()) for path in files}


@pytest.mark.parametrize(
    ("first", "decide", "touched"),
    [
        (None, lambda one: one.question(messy.RIVALS).send("pick"), "1001"),
        (None, lambda one: one.student(1009).send("mark", value="1"), "1009"),  # as it is already
        (None, lambda one: one.open("/mistakes").send("many", comment="Round down."), "1020"),
        (None, lambda one: one.open("/late").send("policy", penalty="10%"), "1007"),
        (None, upload, "1011"),
        (upload, lambda one: one.open("/assistants").send("remove"), "1011"),
        (new_code, lambda one: one.open("/?at=99").send("confirm"), "1005"),
    ],
)
def test_undo_takes_back_just_the_last_and_redo_brings_it_back(
    review, folder, first, decide, touched
):
    one = review()
    one.student(1009).send("mark", value="1")
    if first:
        first(one)
    before = decided(folder), one.context.workspace.students
    decide(one)
    after = decided(folder), one.context.workspace.students
    assert f"student{touched}" in one.open("/history").text.partition("redoes it")[2]
    for way, state in [("undo", before), ("redo", after), ("undo", before)]:
        again = review()
        assert f"student{touched}" in again.open().send(way)
        assert (decided(folder), again.context.workspace.students) == state
        assert "vanished" not in one.open().forms
    again.student(1012).send("mark", value="2")
    assert "redo" not in again.open().forms


def test_a_file_that_has_changed_since_it_was_added_is_not_undone(review, folder):
    one = review()
    upload(one)
    review("two").student(1012).send("mark", value="2")
    one.open().send("undo", 409)
    assert one.marks(1012)[0] == 10
