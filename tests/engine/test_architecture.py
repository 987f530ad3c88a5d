import re

import pytest
from grading import ROOT

ENGINE = ROOT / "grader"
STAGES = ["intake", "assignment", "run", "judge", "explain", "grading"]


@pytest.mark.parametrize("stage", STAGES[:-1])
def test_a_stage_imports_nothing_to_its_right(stage):
    text = "".join(path.read_text() for path in (ENGINE / stage).rglob("*.py"))
    imported = set(re.findall(r"from grader\.(\w+)", text))
    assert imported.isdisjoint([*STAGES[STAGES.index(stage) + 1 :], "report", "cli"])


def test_the_engine_knows_no_one_assignment():
    names = "willWordFit|findHorizontally|findVertically|word_counter|far-edge"
    names += "|DIR_[UDLR]|myPuzz|numSize|wordList|STOP!"
    sources = (
        path for path in ENGINE.rglob("*") if path.is_file() and "__pycache__" not in path.parts
    )
    assert [path for path in sources if re.search(names, path.read_text())] == []
