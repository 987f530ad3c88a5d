"""The page changes its own rows, and leaves the rest of the instructor's file as it was."""

import os

import pytest

from grader.errors import UnusableError
from grader.marks.editing import ChangedMeanwhileError, DecisionFile, RowEdit
from grader.marks.records import TypedRow

OWN = (
    "Week 4;;;;;\r\n\r\n"
    "My notes;Student;ACTION;Value;Problem;Comment\r\n"
    '"Très\r\nprivé";s1;Set;7,5;p1;"Two\r\nlines"\r\n'
    ";;# a remark;;;\r\n"
    ";s2;adjust;+2;;"
)
SET, ADJUST = TypedRow("set", "s1", "p1", "7,5", "Two\r\nlines"), TypedRow("adjust", "s2", "", "+2")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "overrides.csv"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
def test_a_new_row_follows_the_files_own_style(path, encoding):
    path.write_bytes(OWN.encode(encoding))
    DecisionFile(path, None).apply(
        [RowEdit(None, None, TypedRow("adjust", "s3", "p2", "-1", "Déjà; vu"))]
    )
    assert path.read_bytes() == (OWN + '\r\n;s3;adjust;-1;p2;"Déjà; vu"\r\n').encode(encoding)


@pytest.mark.parametrize("old", [OWN.encode("cp1252"), b"action,student,problem,value,comment\n"])
def test_text_that_the_encoding_would_lose_makes_the_file_marked_utf_8(path, old):
    path.write_bytes(old)
    entry = TypedRow("comment", "s1", "", "", "很好")
    file, _ = DecisionFile(path, None).apply([RowEdit(None, None, entry)])
    assert path.read_bytes().startswith(old.decode("cp1252").encode("utf-8-sig"))
    assert entry in file.entries.values()


def test_notes_outlast_a_change_a_removal_and_its_undoing(path):
    path.write_bytes(OWN.encode())
    changed = SET._replace(value="8", comment="")
    file, _ = DecisionFile(path, None).apply([RowEdit(None, SET, changed)])
    file, made = file.apply([RowEdit(None, changed, None), RowEdit(None, ADJUST, None)])
    assert file.overrides.rows == ()
    assert (
        path.read_bytes().decode().endswith('"Très\r\nprivé";s1;# set;8;p1;\r\n;;# a remark;;;\r\n')
    )
    file, _ = file.apply([edit.inverse() for edit in made])
    assert [row.action for row in file.overrides.rows] == ["set", "adjust"]
    assert path.read_bytes().decode().count("privé") == 1


@pytest.mark.parametrize(
    "text", ["=1+1", "-1 for this", "@you", 'a,"b"\nc', "# not a remark", "'tis"]
)
def test_any_text_comes_back_as_typed_and_is_no_formula(path, text):
    entry = TypedRow("comment", "=s1", "", "", text)
    file, _ = DecisionFile(path, "one").apply([RowEdit("one", None, entry)])
    assert [(row.student, row.comment) for row in file.overrides.rows] == [("=s1", text)]
    assert not any(f",{start}" in path.read_text("utf-8") for start in "=-@")


def test_a_file_is_never_replaced_by_a_bad_one_or_over_a_newer_one(path):
    path.write_bytes(OWN.encode())
    file = DecisionFile(path, None)
    with pytest.raises(UnusableError, match="clashes"):
        file.apply([RowEdit(None, None, SET._replace(value="1"))])
    path.write_bytes(newer := OWN.encode() + b"Neat")
    with pytest.raises(ChangedMeanwhileError):
        file.apply([RowEdit(None, SET, None)])
    assert [each.read_bytes() for each in path.parent.iterdir()] == [newer]


def test_a_read_only_file_is_left_alone(path):
    path.write_bytes(OWN.encode())
    path.chmod(0o444)
    if os.access(path, os.W_OK):
        pytest.skip("this user can write any file")
    with pytest.raises(UnusableError, match="Cannot write"):
        DecisionFile(path, None).apply([RowEdit(None, SET, None)])
