import subprocess
import sys

import pytest
from downloads import notebook, save_folder, zipped
from intake_samples import (
    ACROSS,
    ACROSS_STARTER,
    ALL,
    ALL_FOUND,
    COUNTER,
    DOWN,
    FIT,
    ONE,
    OTHER_ACROSS,
    PDF,
    THREE,
    files_of,
)

from grader.errors import UnusableError
from grader.intake.own_work import read_own_work
from grader.intake.records import Wanted

EVERY = ("p1", "p2", "p3")
DESKTOP = {
    "check.pyz": zipped(ALL),
    "reports/check/results.json": "{}",
    "venv/Lib/p3.py": DOWN,
    "Question 3.pdf": PDF,
    "Screenshot.png": b"",
    "broken.zip": b"PK",
    "broken.ipynb": "{",
    "game.py": "print(1)",
    "last week/p3.py": "print(3)",
    "log.txt": "x" * 2_000_000,
}


@pytest.fixture
def check(tmp_path):
    def check(files, *given, wanted=THREE):
        save_folder(files, tmp_path)
        return read_own_work([tmp_path / name for name in given or ["."]], wanted)

    return check


@pytest.mark.parametrize(
    ("files", "given", "expected"),
    [
        (ALL, ["p2.py"], {"p2": "p2.py"}),
        (ALL, ["p3.py", "p1.py", "p1.py"], {"p1": "p1.py", "p3": "p3.py"}),
        ({"p1.py": FIT + ACROSS + DOWN}, ["p1.py"], dict.fromkeys(EVERY, "p1.py")),
        (ALL | {"p3.py": ACROSS + DOWN}, ["p3.py"], {"p3": "p3.py"}),
        (ALL | {"try.py": OTHER_ACROSS}, ["try.py"], {"p2": "try.py"}),
        (ALL | {"try.py": OTHER_ACROSS}, ["try.py", "p2.py"], {"p2": "?"}),
        ({"p2.py": "import p1\n" + ACROSS, "p1.py": FIT}, ["p2.py"], {"p2": "p2.py"}),
        ({"p2.py": "{\\rtf1 }"}, ["p2.py"], {"p2": "?"}),
    ],
)
def test_files_are_judged_for_what_they_answer(check, files, given, expected):
    submission, judged = check(files, *given)
    assert (files_of(submission), judged) == (expected, tuple(expected))


def test_a_given_file_brings_its_imports(check):
    files = {"p2.py": "import a\n" + ACROSS, "a.py": "import b\n", "b.py": "", "c.py": ""}
    assert check(files, "p2.py")[0].work["p2"].modules == (("a", "import b\n"), ("b", ""))


IN_THE_ZIP = {id: f"a.zip/{id}.py" for id in EVERY}
OTHERS = {"x.py": "1", "me.png": b"", "p2.docx": b"PK", "bad.zip": b"PK", "photos/a.png": b""}
OTHERS |= {"a.zip": zipped(ALL), "new/p2.py": OTHER_ACROSS}


@pytest.mark.parametrize(
    ("given", "expected", "named"),
    [
        ("p1.py p2.py p3.py", ALL_FOUND, []),
        ("p1.py x.py", {"p1": "p1.py"}, ["x.py", "p2 and p3"]),
        ("p1.py p2.docx p3.py", ALL_FOUND | {"p2": "?"}, ["p2.docx"]),
        ("p1.py p2.py p3.py bad.zip photos", ALL_FOUND, ["bad.zip", "photos"]),
        ("a.zip me.png p2.docx", IN_THE_ZIP, ["me.png", "p2.docx"]),
        ("a.zip p1.py p2.py p3.py", ALL_FOUND, []),
        ("a.zip new/p2.py", IN_THE_ZIP | {"p2": "p2.py"}, ["a.zip/p2.py"]),
    ],
)
def test_all_that_is_left_unchecked_is_named(check, given, expected, named):
    submission, _ = check(ALL | OTHERS, *given.split())
    assert files_of(submission) == expected
    for name, note in zip(named, submission.notes, strict=True):
        assert name in note


def test_what_a_program_reads_or_imports_is_not_called_unchecked(check):
    reads = "import a\nopen('words.txt'), open('data/grid.csv')\n"
    files = {"p2.py": reads + ACROSS, "a.py": "", "words.txt": "", "data/grid.csv": ""}
    assert check(ALL | files, *ALL, "a.py", "words.txt", "data")[0].notes == ()


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (ALL, ALL_FOUND),
        (DESKTOP | {"p2.py": ACROSS}, {"p2": "p2.py"}),
        (DESKTOP | {"school/a4/p2.py": ACROSS}, {"p2": "school/a4/p2.py"}),
        (ALL | {"old/p2.py": OTHER_ACROSS}, ALL_FOUND),
        ({"p1.py": FIT, "q2/main.py": "print("}, {"p1": "p1.py", "p2": "q2/main.py"}),
        ({"p2.py": ACROSS_STARTER}, {"p2": "p2.py"}),
        ({"p2.py": ACROSS_STARTER, "mine/x.py": ACROSS}, {"p2": "mine/x.py"}),
        ({"p2.py": ACROSS, "p2 (1).py": OTHER_ACROSS}, {"p2": "?"}),
        ({"p1.py": FIT, "p2.ipynb": notebook(ACROSS)[:-9]}, {"p1": "p1.py", "p2": "?"}),
        ({"Untitled.ipynb": "{"}, dict.fromkeys(EVERY, "?")),
        ({"a.zip": zipped({"p1.py": FIT})}, {"p1": "a.zip/p1.py"}),
        ({f"{n}x.py": "" for n in range(400)} | ALL, ALL_FOUND),
    ],
)
def test_a_folder_is_judged_for_every_problem(check, files, expected):
    submission, judged = check(files)
    assert (files_of(submission), judged) == (expected, EVERY)


def test_a_script_in_a_subfolder_keeps_its_helpers(check):
    files = {"src/fee.py": "import rates", "src/rates.py": "import tax", "src/tax.py": "1"}
    submission, _ = check(files, wanted=[Wanted("fee", "", "fee.py", goes_by_name=True)])
    assert [name for name, _ in submission.work["fee"].modules] == ["rates", "tax"]


def test_a_zip_is_judged_for_every_problem(check):
    submission, judged = check({"a.zip": zipped({"p1.py": FIT})}, "a.zip")
    assert (files_of(submission), judged) == ({"p1": "a.zip/p1.py"}, EVERY)


def test_one_problem_among_unrelated_programs(check):
    submission, _ = check(DESKTOP | {"lab/x.py": COUNTER}, wanted=ONE)
    assert files_of(submission) == {"word_counter": "lab/x.py"}


@pytest.mark.parametrize(
    ("files", "given", "cause"),
    [
        ({}, ".", "nothing to check"),
        (DESKTOP, ".", "nothing to check"),
        (ALL, "p4.py", "p4.py does not exist"),
        ({"x.py": "1"}, "x.py", "x.py does not answer any problem.*findHorizontally"),
        ({"p2.pdf": PDF}, "p2.pdf", "is a PDF"),
        ({"x.ipynb": "{"}, "x.ipynb", "damaged notebook"),
        ({"a.zip": b"PK"}, "a.zip", "damaged"),
        ({"a.zip": zipped({"me.png": b""})}, "a.zip", "^a.zip holds nothing to check"),
    ],
)
def test_nothing_to_judge(check, files, given, cause):
    with pytest.raises(UnusableError, match=cause):
        check(files, given)


def test_checking_a_folder_imports_nothing_slow(tmp_path):
    script = (
        "import pathlib, sys\n"
        "before = set(sys.modules)\n"
        "from grader.intake.own_work import Wanted, read_own_work\n"
        "read_own_work([pathlib.Path(sys.argv[1])], [Wanted('p1', 'willWordFitH', 'p1.py')])\n"
        "print(*set(sys.modules) - before)"
    )
    command = [sys.executable, "-c", script, save_folder({"p1.py": FIT}, tmp_path)]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    assert "grader.intake.own_work" in loaded
    assert not loaded & {"zipfile", "difflib", "grader.intake.layouts", "grader.intake.notebooks"}
    assert {name.partition(".")[0] for name in loaded}.isdisjoint({"yaml", "jinja2", "pytest"})
