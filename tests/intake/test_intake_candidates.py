"""What a person is offered when intake cannot tell, and the files of other kinds of exercise."""

import pytest
from downloads import save_folder, save_zip, under
from intake_samples import (
    ACROSS,
    ACROSS_STARTER,
    ALL,
    DOWN,
    FIT,
    OTHER_ACROSS,
    PDF,
    THREE,
    files_of,
    program,
)

from grader.intake import limits
from grader.intake.own_work import read_own_work
from grader.intake.records import Wanted
from grader.intake.whole_class import read_class

SEARCH = program("search")


@pytest.fixture
def read(tmp_path):
    def read(files, wanted=THREE, **picks):
        source = save_zip(under("one", files) | {"two/README": ""}, tmp_path / "class")
        by_student = {("one", problem): name for problem, name in picks.items()}
        return read_class(source, wanted, by_student).submissions[0]

    return read


def names_of(sources):
    return [source.file_name for source in sources]


@pytest.mark.parametrize(
    ("files", "offered"),
    [
        ({"p2.py": ACROSS, "p2 (1).py": ACROSS, "new.py": OTHER_ACROSS}, ["new.py", "p2.py"]),
        ({"p2.py": "{\\rtf1 }", "mine.py": ACROSS}, ["mine.py"]),
        ({"p2.py": "import mine.grid\n" + ACROSS, "mine/grid.py": "{\\rtf1 }"}, ["p2.py"]),
        ({"p1.py": FIT, "p2.pdf": PDF}, []),
        ({"p1.py": FIT, "rowsearch.py": SEARCH, "p3.py": DOWN}, ["rowsearch.py"]),
        ({"p1.py": FIT, "rowsearch.txt": SEARCH}, ["rowsearch.txt"]),
        ({"p2.py": ACROSS_STARTER, "rowsearch.py": SEARCH}, ["rowsearch.py"]),
        ({"p2.py": DOWN}, ["p2.py"]),
    ],
)
def test_each_candidate_is_what_picking_it_gives(read, files, offered):
    candidates = read(files).work["p2"].candidates
    assert names_of(candidates) == offered
    assert [read(files, p2=name).work["p2"] for name in offered] == list(candidates)


def test_a_candidate_brings_its_helpers_and_data(read):
    files = {
        "p2.py": "import h\nopen('w.txt')\n" + ACROSS,
        "x.py": ACROSS,
        "h.py": "",
        "w.txt": "A",
    }
    submission = read(files)
    first = submission.work["p2"].candidates[0]
    assert (first.modules, first.files) == ((("h", ""),), (("w.txt", b"A"),))
    assert submission.unmatched == ()


def test_a_wrong_pick_still_offers_the_files(read):
    assert names_of(read(ALL, p2="typo.py").work["p2"].candidates) == ["p2.py"]


def test_a_file_under_wrong_names_waits_for_a_person_until_it_is_picked(read):
    files = {"p1.py": FIT, "rowsearch.py": SEARCH}
    waiting = read(files)
    assert files_of(waiting) == {"p1": "p1.py", "p2": "?", "p3": "?"}
    assert "defines search in place of findHorizontally" in waiting.work["p2"].reason
    assert files_of(read(files, p2="rowsearch.py")) == {"p1": "p1.py", "p2": "rowsearch.py"}


def test_a_file_named_for_one_problem_with_only_anothers_function_waits_for_a_person(read):
    submission = read({"p1.py": FIT, "p3.py": ACROSS})
    assert files_of(submission) == {"p1": "p1.py", "p2": "p3.py", "p3": "?"}
    assert "findHorizontally in place of findVertically" in submission.work["p3"].reason


@pytest.mark.parametrize(
    "files",
    [
        {"p1.py": "import tools\n" + FIT, "tools.py": SEARCH},
        {"p1.py": FIT, "p1_old.py": SEARCH},
        {"p1.py": FIT, "mine.py": FIT},
        {"p1.py": FIT, "test_mine.py": SEARCH},
        {"p1 p2 p3.py": FIT},
    ],
)
def test_a_file_with_another_purpose_leaves_a_problem_missing(read, files):
    assert list(read(files).work) == ["p1"]


def test_a_students_own_folder_may_hold_other_programs(tmp_path):
    save_folder({"p1.py": FIT, "p2.py": ACROSS_STARTER, "game.py": SEARCH}, tmp_path)
    assert files_of(read_own_work([tmp_path], THREE)[0]) == {"p1": "p1.py", "p2": "p2.py"}


def test_unmatched_files_are_kept_within_a_limit_and_can_be_picked(read):
    files = ALL | {f"a{letter}.py": "x = 1" for letter in "bcdefghijk"} | {"z.py": SEARCH}
    unmatched = read(files | {"empty.py": ""}).unmatched
    assert (len(unmatched), unmatched[0].file_name) == (limits.UNMATCHED, "z.py")
    assert read(files, p2="z.py").work["p2"] == unmatched[0]


def by_name(id, file_name, **more):
    return Wanted(id, "", file_name, file_name, goes_by_name=True, **more)


ACCOUNT = "class Account:\n    def pay(self):\n        return 1\n"
EMPTY_ACCOUNT = 'class Account:\n    """To do."""\n    def pay(self):\n        pass\n'
OVERDRAWN = "class Overdrawn(Exception):\n    pass\n"
MAIN = "def main():\n    print(1)\n"
BANK = (
    by_name("bank", "bank.py", names=("Account", "Overdrawn", "main")),
    by_name("point", "point.py", names=("Point", "main")),
)
ADD, SUB = program("add"), program("sub")
CALC = (Wanted("add", "add", "calc.py"), Wanted("sub", "sub", "calc.py"), by_name("run", "calc.py"))
CALC_AND_MORE = (*CALC, Wanted("other", "other", "other.py"))
CONVERT = program("convert")
TESTS = "from fuel import convert\ndef test_half():\n    assert convert(1, 2)\n"
FUEL = (Wanted("fuel", "convert", "fuel.py"), by_name("tests", "test_fuel.py"))
ONLY_TESTS = (by_name("fuel", "test_fuel.py"),)
GAME = (Wanted("game", "play", "game.py", supplied=("cards.py", "data/rules.pdf")),)
PLAY = program("play")


@pytest.mark.parametrize(
    ("wanted", "files", "expected"),
    [
        (BANK, {"mine.py": ACCOUNT + OVERDRAWN}, {"bank": "mine.py"}),
        (BANK, {"mine.py": ACCOUNT}, {"bank": "mine.py"}),
        (BANK, {"mine.py": ACCOUNT.replace("Account", "account")}, {"bank": "mine.py"}),
        (BANK, {"bank.py": ACCOUNT + MAIN}, {"bank": "bank.py"}),
        (BANK, {"bank.py": "x = 1"}, {"bank": "bank.py"}),
        (BANK, {"bank.py": EMPTY_ACCOUNT + OVERDRAWN}, {"bank": "bank.py"}),
        (BANK, {"bank.py": EMPTY_ACCOUNT + OVERDRAWN, "x.py": ACCOUNT}, {"bank": "x.py"}),
        (BANK, {"bank.py": ACCOUNT, "x.py": ACCOUNT + OVERDRAWN}, {"bank": "?"}),
        (BANK, {"x.py": "@dataclass\nclass Point:\n    x: int\n"}, {"point": "x.py"}),
        (BANK, {"x.py": "Point = namedtuple('Point', 'x y')\n"}, {"point": "x.py"}),
        (BANK, {"point.py": ACCOUNT + OVERDRAWN}, {"bank": "point.py", "point": "?"}),
        (
            BANK,
            {"bank.py": "from a import Account\n" + OVERDRAWN, "a.py": ACCOUNT},
            {"bank": "bank.py"},
        ),
        (FUEL, {"fuel.py": CONVERT}, {"fuel": "fuel.py"}),
        (FUEL, {"fuel.py": CONVERT + "def test_it():\n    convert()"}, {"fuel": "fuel.py"}),
        (FUEL, {"test_fuel.py": TESTS}, {"tests": "test_fuel.py"}),
        (FUEL, {"test_fuel.py": CONVERT + TESTS}, {"tests": "test_fuel.py"}),
        *(
            (FUEL, {"fuel.py": CONVERT, name: TESTS}, {"fuel": "fuel.py", "tests": name})
            for name in ("test_fuel.py", "test_fuel-1.py", "FuelTests.py", "test.py", "checks.py")
        ),
        (ONLY_TESTS, {"fuel.py": CONVERT}, {}),
        (
            ONLY_TESTS,
            {"fuel.py": CONVERT, "test_fuel.py": TESTS, "conftest.py": "import fuel"},
            {"fuel": "test_fuel.py"},
        ),
        (GAME, {"cards.py": PLAY, "rules.pdf": PDF}, {}),
        (GAME, {"Cards-1.py": PLAY, "mine.py": SEARCH}, {"game": "mine.py"}),
        (GAME, {"game.py": "import data\n" + PLAY, "data/rules.pdf": PDF}, {"game": "game.py"}),
        (
            (FUEL[0], FUEL[1]._replace(supplied=("fuel.py",))),
            {"fuel.py": CONVERT, "test_fuel.py": TESTS},
            {"fuel": "fuel.py", "tests": "test_fuel.py"},
        ),
    ],
)
def test_which_file_counts_in_other_kinds_of_exercise(read, wanted, files, expected):
    assert files_of(read(files, wanted)) == expected


@pytest.mark.parametrize("wanted", [CALC, CALC_AND_MORE])
@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"calc.py": ADD + SUB}, "calc.py"),
        ({"calc.py": ADD}, "calc.py"),
        ({"calc.py": program("add", "pass") + program("sub", "pass")}, "calc.py"),
        ({"mine.py": ADD, "scratch.py": "x = 1"}, "mine.py"),
        ({"calc.py": program("add", "pass"), "mine.py": ADD + program("sub", "pass")}, "mine.py"),
    ],
)
def test_problems_that_share_a_file_get_one_source(read, wanted, files, name):
    work = read(files, wanted).work
    assert (work["add"].file_name, work["sub"], work["run"]) == (name, work["add"], work["add"])


def test_one_pick_settles_the_problems_that_share_a_file(read):
    files = {"calc.py": ADD + SUB, "calc2.py": SUB + ADD}
    assert set(files_of(read(files, CALC)).values()) == {"?"}
    assert set(files_of(read(files, CALC, add="calc2.py")).values()) == {"calc2.py"}


def test_a_copy_of_a_supplied_file_travels_with_the_answer_and_is_never_unmatched(read):
    used = read({"game.py": "import cards\n" + PLAY, "cards.py": PLAY + "x = 1"}, GAME)
    assert used.work["game"].modules == (("cards", PLAY + "x = 1"),)
    assert read({"game.py": PLAY, "cards.py": SEARCH}, GAME).unmatched == ()


@pytest.mark.parametrize(
    ("wanted", "files", "expected"),
    [
        (FUEL, {"fuel.py": CONVERT, "test_fuel.py": TESTS}, ["fuel.py", "test_fuel.py"]),
        (ONLY_TESTS, {"fuel.py": CONVERT, "test_fuel.py": TESTS}, ["test_fuel.py"]),
        (CALC, {"mine.py": ADD}, ["mine.py"] * 3),
        (BANK, {"mine.py": ACCOUNT}, ["mine.py"]),
        (GAME, {"mine.py": PLAY, "cards.py": PLAY + "x = 1"}, ["mine.py"]),
    ],
)
def test_a_students_own_folder_and_a_lone_one_follow_the_same_rules(
    tmp_path, wanted, files, expected
):
    save_folder(files, tmp_path)
    (lone,) = read_class(tmp_path, wanted).submissions
    for submission in (
        lone,
        read_own_work([tmp_path], wanted)[0],
        read_own_work([tmp_path / name for name in files], wanted)[0],
    ):
        assert list(files_of(submission).values()) == expected
