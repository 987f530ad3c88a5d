"""Two tabs, a text editor, a locked file and a full disk."""

import errno
import os

import pytest
from support import students_in, write

HEADER = "action,student,problem,value,comment\n"
pytestmark = pytest.mark.xdist_group("review")


@pytest.mark.parametrize(
    ("address", "form", "first", "second"),
    [
        (None, "mark", {"value": "1"}, {"value": "2"}),
        (None, "set", {"value": "1"}, {"value": "2"}),
        ("/late", "policy", {"penalty": "5%"}, {"penalty": "9%"}),
        ("/comments", "saved", {"comment": "One"}, {"comment": "Two"}),
        ("/", "undo", {}, {}),
    ],
)
def test_a_tab_cannot_replace_what_it_has_not_shown(review, folder, address, form, first, second):
    one = review()
    one.open("/comments").send("new-saved", comment="Text")
    tabs = [one.open(address) if address else one.student(1009) for _ in range(2)]
    tabs[0].send(form, **first)
    content = (folder / "overrides.csv").read_bytes()
    tabs[1].send(form, 409, **second)
    assert (folder / "overrides.csv").read_bytes() == content


def test_two_pages_and_an_editor_can_all_add_rows(review, folder):
    one, other = review(), review()
    pages = one.student(1009), other.student(1011)
    with (folder / "overrides.csv").open("a") as file:
        file.write("mark,1012,double style,0,")
    for page in pages:
        page.send("mark", value="2")
    assert [one.marks(number)[0] for number in (1009, 1011, 1012)] == [10, 10, 8]
    other.open().send("undo")
    assert "vanished" not in one.open().forms


def test_a_bad_row_stops_decisions_and_exports_until_it_is_mended(review, folder):
    one = review()
    page, export = one.student(1009), one.open("/export")
    write(folder, {"overrides.csv": HEADER + "ajust,1009,,1,\n"})
    assert "overrides.csv:2" in one.open().text
    assert "overrides.csv:2" in page.send("mark", 422, value="2")
    assert "overrides.csv:2" in export.send("export", 422)
    write(folder, {"overrides.csv": HEADER + "adjust,1009,,-1,\n"})
    assert "19 / 20" in page.send("mark", value="2")


def test_rows_that_an_editor_saves_over_can_be_put_back(review, folder):
    one = review()
    opened = (folder / "overrides.csv").read_bytes()
    one.student(1009).send("mark", value="2")
    (folder / "overrides.csv").write_bytes(opened + b"adjust,1009,double,-1,\n")
    page = one.open()
    assert "have lost 1 row" in page.text
    page.send("vanished", restore="yes")
    assert one.marks(1009)[0] == 9


def test_decisions_lost_between_two_sittings_are_named_and_their_marks_kept(review, folder):
    one = review()
    one.student(1009).send("mark", value="2")
    one.context.publisher.publish()
    (folder / "overrides.csv").unlink()
    again = review()
    assert "no longer apply" in again.open().text
    again.context.publisher.publish()
    assert students_in(folder)["1009"]["score"] == 20
    again.student(1011).send("mark", value="2")
    again.context.publisher.publish()
    (kept,) = (folder / "earlier").iterdir()
    assert students_in(kept)["1009"]["score"] == 20
    again.student(1009).send("mark", value="2")
    assert "no longer apply" not in again.open().text


@pytest.mark.parametrize(("call", "number"), [("fsync", errno.ENOSPC), ("replace", errno.EACCES)])
def test_a_full_disk_or_a_locked_file_changes_nothing(review, folder, monkeypatch, call, number):
    """Windows refuses to replace a file that Excel has open."""
    one = review()
    page, before = one.student(1009), (folder / "overrides.csv").read_bytes()

    def fail(*_):
        raise OSError(number, os.strerror(number))

    with monkeypatch.context() as patch:
        patch.setattr(os, call, fail)
        assert os.strerror(number) in page.send("mark", 422, value="2")
    assert (one.marks(1009)[0], (folder / "overrides.csv").read_bytes()) == (None, before)
    assert list(folder.glob(".*.partial")) == []
    page.send("mark", value="2")
    assert one.marks(1009)[0] == 10
