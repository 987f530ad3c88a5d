import os
import zipfile

import pytest
from downloads import save_folder, save_zip, under, zipped
from intake_samples import ACROSS, ALL, ALL_FOUND, FIT, OTHER_ACROSS, THREE, files_of

from grader.errors import UnusableError
from grader.intake import limits, whole_class
from grader.intake.whole_class import read_class

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and FIFOs")


def reason_for_one(source):
    one, two = read_class(source, THREE).submissions
    assert files_of(two) == ALL_FOUND
    return one.work["p2"].reason


def nested(depth):
    files = ALL
    for _ in range(depth):
        files = {"a.zip": zipped(files)}
    return files


def locked():
    data = bytearray(zipped({"p2.py": ACROSS}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "does not exist"),
        (b"", "not a zip"),
        (zipped(ALL)[:-30], "damaged"),
        (zipped({}), "no sub"),
    ],
    ids=range(4),
)
def test_an_unusable_file(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "a.zip").write_bytes(content)
    with pytest.raises(UnusableError, match=cause):
        read_class(tmp_path / "a.zip", THREE)


@pytest.mark.parametrize("files", [{}, {"README.md": "", ".git/HEAD": ""}, {"submissions/": ""}])
def test_a_folder_with_no_work(tmp_path, files):
    with pytest.raises(UnusableError, match="no submissions"):
        read_class(save_folder(files, tmp_path), THREE)


@pytest.mark.parametrize("save", [save_zip, save_folder])
def test_too_many_entries(tmp_path, monkeypatch, save):
    monkeypatch.setattr(limits, "SOURCE_ENTRIES", 5)
    with pytest.raises(UnusableError, match="limit of 5 files"):
        read_class(save(under("a", ALL) | under("b", ALL), tmp_path / "class"), THREE)


def test_a_long_table_of_contents_is_refused_unread(tmp_path, monkeypatch):
    source = save_zip({f"{n}.py": "" for n in range(100)}, tmp_path / "class")
    monkeypatch.setattr(limits, "SOURCE_ENTRIES", 5)
    monkeypatch.delattr(zipfile, "ZipFile")
    with pytest.raises(UnusableError, match="limit of 5 files"):
        read_class(source, THREE)


def test_too_much_when_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SOURCE_UNPACKED_BYTES", 10)
    with pytest.raises(UnusableError, match="would unpack"):
        read_class(save_zip(ALL, tmp_path / "class"), THREE)


@pytest.mark.parametrize("save", [save_zip, save_folder])
@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.zip": zipped(ALL)[:-30]}, "damaged"),
        ({"a.zip": zipped(ALL, zipfile.ZIP_STORED).replace(b"Horiz", b"horiz")}, "damaged"),
        ({"a.zip": locked()}, "password"),
        ({"a.zip": zipped(ALL, zipfile.ZIP_BZIP2)}, "compressed"),
        (nested(4), "nested more than 3"),
        ({"p2.py": ACROSS + "#" * limits.MB}, "limit of 1 MB"),
        ({"a.zip": zipped({f"{n}.c": "" for n in range(2001)})}, "limit of 2,000 files"),
        ({"a.zip": zipped({f"{n}.py": "#" * limits.MB for n in range(11)})}, "10 MB of code"),
        ({"d/" * 31 + "p2.py": ACROSS}, "folders deep"),
    ],
)
def test_a_bad_submission_costs_only_its_student(tmp_path, save, files, cause):
    assert cause in reason_for_one(save(under("one", files) | under("two", ALL), tmp_path / "c"))


def test_zips_up_to_the_limit_are_read_and_nothing_is_written(tmp_path):
    source = save_folder(
        under("one", nested(3)) | {"two/a.zip": zipped({"../../p1.py": FIT})}, tmp_path
    )
    before = sorted(tmp_path.rglob("*"))
    one, two = read_class(source, THREE).submissions
    assert (files_of(one)["p2"], files_of(two)) == (
        "a.zip/a.zip/a.zip/p2.py",
        {"p1": "a.zip/p1.py"},
    )
    assert sorted(tmp_path.rglob("*")) == before


def test_one_name_twice_in_a_zip(tmp_path):
    source = save_zip({"one/p2.py": ACROSS} | under("two", ALL), tmp_path / "class")
    with zipfile.ZipFile(source, "a") as archive, pytest.warns(UserWarning):
        archive.writestr("one/p2.py", OTHER_ACROSS)
    assert "p2.py and copy 2/p2.py" in reason_for_one(source)


@posix_only
@pytest.mark.parametrize(
    ("link", "target"), [("one/p2.py", "two/p2.py"), ("one/a", "two"), ("one", "two")]
)
def test_links_are_not_followed(tmp_path, link, target):
    save_folder(under("two", ALL), tmp_path)
    (tmp_path / link).parent.mkdir(exist_ok=True)
    (tmp_path / link).symlink_to(tmp_path / target)
    assert "is a link" in reason_for_one(tmp_path)


@posix_only
def test_a_fifo_is_never_opened(tmp_path):
    save_folder(under("two", ALL) | {"one/": ""}, tmp_path)
    os.mkfifo(tmp_path / "one/p2.py")
    assert "not an ordinary file" in reason_for_one(tmp_path)
    with pytest.raises(UnusableError, match="neither a folder nor a zip"):
        read_class(tmp_path / "one/p2.py", THREE)


def test_an_unreadable_folder(tmp_path, monkeypatch):
    source = save_folder(under("one", ALL) | under("two", ALL), tmp_path)
    scandir = os.scandir

    def refusing(folder):
        if os.path.basename(folder) == "one":
            raise PermissionError(13, "Permission denied")
        return scandir(folder)

    monkeypatch.setattr(os, "scandir", refusing)
    assert "Permission denied" in reason_for_one(source)
    with pytest.raises(UnusableError, match="Permission denied"):
        read_class(source / "one", THREE)


def test_an_unforeseen_failure_costs_only_its_student(tmp_path, monkeypatch):
    match = whole_class.match
    monkeypatch.setattr(
        whole_class, "match", lambda found, *rest: match(found, *rest) if found.programs else 1 / 0
    )
    assert "ZeroDivisionError" in reason_for_one(
        save_folder({"one/": ""} | under("two", ALL), tmp_path)
    )
