import pytest
from downloads import notebook, save_zip, under, zipped
from intake_samples import (
    ACROSS,
    ACROSS_STARTER,
    ALL,
    ALL_FOUND,
    ALL_UNCLEAR,
    COUNTER,
    DOWN,
    FIT,
    ONE,
    OTHER_ACROSS,
    PDF,
    SCRIPTS,
    THREE,
    files_of,
    program,
)

from grader.intake.whole_class import read_class

MISSPELT = program("findHorizontaly")
IMPORTER = "from {} import findHorizontally\nprint(findHorizontally([], 'A'))\n"


@pytest.fixture
def read(tmp_path):
    def read(files, wanted=THREE, pick=None):
        source = save_zip(under("one", files) | {"two/p1.py": FIT}, tmp_path / "class")
        return read_class(source, wanted, {("one", "p2"): pick} if pick else {}).submissions[0]

    return read


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("A4 Q2 (final).PY", ACROSS),
        ("whatever.py.txt", ACROSS),
        ("answer.txt", ACROSS),
        ("answer", ACROSS),
        ("test.py", ACROSS),
        ("deep/er/x.py", "findHorizontally = lambda puzzle, word: None\n"),
        ("x.py", "findHorizontally = finder(0, 1)\n"),
        (
            "x.py",
            "class Solution:\n    def findHorizontally(self, puzzle, word):\n        return 1",
        ),
        ("x.py", "it's not (python\ndef findHorizontally(puzzle, word)\nreturn “x”\n"),
        ("x.py", '"""never closed\n' + ACROSS),
        ("x.py", MISSPELT),
        ("x.py", program("find_horizontally")),
        ("x.py", ACROSS_STARTER),
        ("x.ipynb", notebook(ACROSS)),
        ("x.ipynb.txt", notebook(ACROSS)),
        ("p2.py", ""),
        ("venv/p2.py", ACROSS),
        *(
            (name, program("search"))
            for name in (
                "Q2.py",
                "Problem 2.py.txt",
                "p2-1.py",
                "OneA4Q2.py",
                "a4_2.py",
                "q02/a.py",
            )
        ),
    ],
)
def test_a_lone_file_finds_its_problem(read, name, text):
    assert files_of(read({name: text})) == {"p2": name}


@pytest.mark.parametrize(
    "files",
    [
        {"x.py": "# def findHorizontally(puzzle, word):\n"},
        {"x.py": f'"""\n{ACROSS}"""\n'},
        {"x.py": "findHorizontally = None\n"},
        {"test_p2.py": IMPORTER.format("p2")},
        {"p20.py": "x = 1", "step2.py": "x = 1"},
        {"README.md": ACROSS},
        {
            ".ipynb_checkpoints/p2-checkpoint.py": ACROSS,
            "._p2.py": ACROSS,
            "__MACOSX/p2.py": ACROSS,
        },
        {"e/pyvenv.cfg": "", "e/Lib/p2.py": ACROSS},
    ],
)
def test_what_answers_nothing(read, files):
    assert files_of(read(files)) == {}


@pytest.mark.parametrize(
    "extra",
    [
        {"p3.py": OTHER_ACROSS + DOWN},
        {"p3.py": OTHER_ACROSS + DOWN, "p2.py": MISSPELT},
        {"p3.py": OTHER_ACROSS + DOWN, "p2.py": program("search")},
        {"starter/p2.py": ACROSS_STARTER},
        {"copy/p2.py": ACROSS, "p2 (1).py": ACROSS.replace("\n", "\r\n").encode("utf-16")},
        {"p2.ipynb": notebook("# A comment\n", ACROSS)},
        {"all.zip": zipped(ALL)},
        {"test_p2.py": IMPORTER.format("p2"), "run_p2.py": IMPORTER.format("p2")},
        {"tests.py": ACROSS + "assert findHorizontally([], '')\n"},
        {"tests.py": "import p2\nfindHorizontally = p2.findHorizontally\n"},
        {"p2.pdf": PDF, "Screenshot.png": b"", "report.docx": b"", "old.zip": b"damaged"},
        {"notes.txt": OTHER_ACROSS, "p2.py.bak": OTHER_ACROSS},
        {"p2.py": IMPORTER.format("helpers"), "helpers.py": ACROSS},
    ],
)
def test_complete_work_needs_no_person(read, extra):
    assert files_of(read(ALL | extra)) == ALL_FOUND


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"all.py": FIT + ACROSS + DOWN}, dict.fromkeys(ALL_FOUND, "all.py")),
        ({"p2.py": DOWN, "p3.py": ACROSS}, {"p2": "p3.py", "p3": "p2.py"}),
        ({"p2.py": ACROSS, "p3.py": ACROSS}, {"p2": "p2.py", "p3": "p3.py"}),
        ({"p3.py": ACROSS + DOWN, "p2.py": ACROSS_STARTER}, {"p2": "p3.py", "p3": "p3.py"}),
        ({"a.py": ACROSS, "b.py": ACROSS + DOWN}, {"p2": "a.py", "p3": "b.py"}),
        ({"p2.py": ACROSS_STARTER, "mine.py": MISSPELT}, {"p2": "mine.py"}),
        ({"mine.py": ACROSS, "check_p2.py": IMPORTER.format("mine")}, {"p2": "mine.py"}),
        ({"a.zip": zipped({"b.zip": zipped({"c/x.py": ACROSS})})}, {"p2": "a.zip/b.zip/c/x.py"}),
        ({"p2.py": ACROSS, "p2_old.py": OTHER_ACROSS}, {"p2": "?"}),
        ({"p2.py": ACROSS, "mine.py": OTHER_ACROSS}, {"p2": "?"}),
        ({"p2.py": MISSPELT, "old.py": ACROSS}, {"p2": "?"}),
        ({"a.py": ACROSS + "x = 'a # b'", "b.py": ACROSS + "x = 'a # c'"}, {"p2": "?"}),
        (
            {f"{n}x/p2.py": "import h\n" + ACROSS for n in "ab"} | {"ax/h.py": "1", "bx/h.py": "2"},
            {"p2": "?"},
        ),
        ({"p2.pdf": PDF}, ALL_UNCLEAR),
        ({"Search.java": "class Search {}"}, ALL_UNCLEAR),
        ({"work.rar": b"Rar!"}, ALL_UNCLEAR),
        ({"essay.txt": f"Here is my answer:\n{ACROSS}"}, ALL_UNCLEAR),
        ({"p1.py": FIT, "Q2.docx": b""}, {"p1": "p1.py", "p2": "?"}),
        ({"p1.py": FIT, "p1 output.png": b"", "grid.txt": "A B"}, {"p1": "p1.py"}),
        ({"p1.py": FIT, "Screenshot.png": b""}, ALL_UNCLEAR | {"p1": "p1.py"}),
        ({"p1.py": FIT, "p2.py": ACROSS_STARTER, "p2.pdf": PDF}, {"p1": "p1.py", "p2": "?"}),
        ({"p1.py": FIT, "p2.py": "# See the PDF", "p2.pdf": PDF}, {"p1": "p1.py", "p2": "?"}),
        (ALL | {"p2.py": "{\\rtf1\n" + ACROSS}, ALL_FOUND | {"p2": "?"}),
        (ALL | {"p2.py": PDF, "p3.py": ACROSS + DOWN}, ALL_FOUND | {"p2": "?"}),
        ({"p2.py": "from mine.grid import x\n" + ACROSS, "mine/grid.py": "x = 1"}, {"p2": "p2.py"}),
    ],
)
def test_which_file_counts(read, files, expected):
    assert files_of(read(files)) == expected


@pytest.mark.parametrize(
    "body", ["pass", "...", '"""To do."""\n    pass  # here', "raise NotImplementedError()"]
)
def test_the_real_answer_beats_a_starter_with_a_note(read, body):
    found = read({"p2.py": program("findHorizontally", body), "mine.py": ACROSS}).work["p2"]
    assert found.notes == (
        ("file", "mine.py counts, as findHorizontally is still empty in p2.py."),
    )


def test_rivals_are_named_and_a_pick_settles_it(read):
    files = {"p2.py": ACROSS, "new/Try.py": OTHER_ACROSS}
    reason = read(files).work["p2"].reason
    assert all(part in reason for part in ("p2.py", "new/Try.py", "overrides file"))
    for pick in ("new/Try.py", "NEW\\try.py", "Try.py"):
        assert read(files, pick=pick).work["p2"].text == OTHER_ACROSS
    reason = read(files, pick="other.py").work["p2"].reason
    assert all(part in reason for part in ("other.py", "none", "new/Try.py and p2.py"))
    assert "is a PDF" in read(files | {"a.pdf": PDF}, pick="a.pdf").work["p2"].reason


def test_modules_are_the_imported_neighbours(read):
    files = {
        "p2.py": "import string, first as f\n# import unused\n" + ACROSS,
        "first.py": "def f():\n    from second import x\n",
        "second.py": "import first, p2\n",
        "string.py": "",
        "unused.py": "",
        "elsewhere/first.py": "",
    }
    assert read(files).work["p2"].modules == tuple(
        (n, files[f"{n}.py"]) for n in ("first", "second")
    )


def test_an_unmatched_file_is_mentioned(read):
    assert read({"p1.py": FIT, "x.py": "x = 1"}).notes == ("Not matched to any problem: x.py.",)


def test_another_encoding_is_noted(read):
    found = read({"p2.py": ("# é\n" + ACROSS).encode("cp1252")}).work["p2"]
    assert (found.text, found.notes[0][0]) == ("# é\n" + ACROSS, "encoding")


@pytest.mark.parametrize(
    ("wanted", "files", "expected"),
    [
        (ONE, {"x.py": program("count")}, {"word_counter": "x.py"}),
        (ONE, {"x.py": "import y", "y.py": "1", "test_x.py": "import x"}, {"word_counter": "x.py"}),
        (ONE, {"x.py": COUNTER, "y.py": "1"}, {"word_counter": "x.py"}),
        (ONE, {"x.py": "1", "y.py": "2"}, {"word_counter": "?"}),
        (SCRIPTS, {"Mean (1).py": "1", "q2.py": "2"}, {"mean": "Mean (1).py", "median": "q2.py"}),
        (SCRIPTS, {"mean.py": "1"}, {"mean": "mean.py"}),
        (SCRIPTS, {"mean.py": "1", "middle.py": "2"}, {"mean": "mean.py", "median": "?"}),
    ],
)
def test_other_kinds_of_assignment(read, wanted, files, expected):
    assert files_of(read(files, wanted)) == expected
