import re

from support import ROOT

ENGINE = ROOT / "grader"


def test_the_engine_knows_no_one_assignment():
    names = "willWordFit|findHorizontally|findVertically|word_counter|far-edge"
    names += "|DIR_[UDLR]|myPuzz|numSize|wordList|STOP!"
    sources = (
        path for path in ENGINE.rglob("*") if path.is_file() and "__pycache__" not in path.parts
    )
    assert [path for path in sources if re.search(names, path.read_text())] == []


def test_only_kinds_and_the_yaml_ask_which_kind_a_problem_is():
    asks = re.compile(
        r"\.boxes\b|kinds\.(boxed|function|script)\b|isinstance\([\w.]*kind,"
        r"|\b(if|not|and) [\w.]*(problem|spec|kind|other)\.function( is\b|:| else| and|\)|$)"
    )
    asking = {
        path.relative_to(ENGINE).parts[0]
        for path in ENGINE.rglob("*.py")
        for line in path.read_text().splitlines()
        if asks.search(line.replace("source.boxes", ""))
    }
    assert asking == {"kinds"}


def test_each_package_has_tests_of_its_own():
    packages = {path.parent.name for path in ENGINE.glob("*/__init__.py")}
    assert packages == {path.parent.name for path in ROOT.glob("tests/*/test_*.py")} - {"windows"}
