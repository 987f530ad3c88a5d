"""The parts of an explanation, with a session of their own and no grading round them."""

import pytest
from support import SEARCH, problem_of, script, shipped

from grader.explain.errors import in_plain_words
from grader.explain.shrinking import Shrinker, shrink
from grader.explain.syntax import syntax_finding
from grader.explain.unknown_names import near_miss
from grader.inquiry import Inquiry
from grader.intake.records import Source
from grader.judge.judging import Judge
from grader.repair.locating import Locator
from grader.run.observations import Error
from grader.run.policy import Sandbox
from grader.run.runner import Runner
from grader.run.session import Session
from grader.source.parsing import parse
from grader.suite.records import GridShape

TEXT = script("p2", SEARCH.replace("range(len(puzzle)):", "range(len(puzzle) - 1):"))


@pytest.fixture(scope="module")
def inquiry():
    problem = problem_of("p2")
    program = next(problem.kind.readings(Source("p2.py", TEXT))).program
    with Runner(Sandbox()) as runner:
        session = Session(runner, program, problem.limits)
        yield Inquiry(problem, shipped("csci1105-a4").guides["p2"], session, Judge(problem))


@pytest.fixture(scope="module")
def verdicts(inquiry):
    return inquiry.ask(inquiry.problem.generated[::10])


def test_a_large_failure_shrinks_to_one_cell(inquiry, verdicts):
    largest = [verdict for verdict in verdicts if verdict.faults][-1]
    assert len(largest.check.args[0]) > 3
    assert shrink(inquiry, largest, inquiry.is_logic_failure).check.args == [[["A"]], "A"]


def test_every_smaller_square_grid_is_square():
    shrinker, args = Shrinker([], GridShape(0, square=True)), [[list("AB"), list("CD")], "AB"]
    smaller = [each for each in shrinker.smaller(args) if shrinker.cost(each) < shrinker.cost(args)]
    assert [[["A"]], "A"] in smaller
    assert all(len(row) == len(grid) for grid, _ in smaller for row in grid)


def test_with_no_repair_a_line_is_a_guess_among_those_that_failures_run(inquiry, verdicts):
    failing, passing = ([v.case for v in verdicts if bool(v.faults) == bad] for bad in (1, 0))
    locator = Locator(inquiry, failing[0], failing, passing, lambda v: not v.faults)
    location = locator.locate(["outer-loop"])
    assert ("for r in" in TEXT.split("\n")[location.line - 1], location.is_guess) == (True, True)


@pytest.mark.parametrize(
    ("kind", "message", "words"),
    [
        ("NameError", "name 'DIR_r' is not defined", "Did you mean DIR_R?"),
        ("EOFError", "EOF when reading a line", "puzzle, word is already a parameter"),
        ("KeyError", "'row'", "looks up 'row' in something that has no such key"),
        ("OwnError", "<b>", "Python says OwnError: <b>"),
    ],
)
def test_an_error_in_plain_words(inquiry, kind, message, words):
    assert words in in_plain_words(inquiry, Error(kind, message, (("findHorizontally", 1),), ()))[1]


def test_a_near_miss_is_near():
    assert near_miss("find_word", {"findWord", "other"}) == "findWord"
    assert near_miss("count", {"findWord"}) is None


def test_a_syntax_error_has_its_line():
    text = "x = 1\n>>> print(x)\n"
    with pytest.raises(SyntaxError) as raised:
        parse(text)
    finding = syntax_finding(text, raised.value, ())
    assert (finding.line, finding.title) == (2, "A prompt was pasted with the code")
