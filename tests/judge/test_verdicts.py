"""The judge on its own: observations in, verdicts and points out."""

from fractions import Fraction

import pytest

from grader.assignment.spec import Item
from grader.cases import Check, Limits, Line, call_case, script_case
from grader.judge.evidence import behaviour_of, evidence_of
from grader.judge.judging import Judge
from grader.judge.lines import first_difference
from grader.judge.scoring import score
from grader.kinds.function import Function
from grader.run.inside.contents import tag_contents
from grader.run.observations import UNRUN, Error, Observation
from grader.suite.records import Problem
from grader.tagging import tag
from grader.values import pack


def problem_of(*answers):
    cases = tuple(
        call_case("f", pack([n]), "all", "as_left")._replace(
            checks=(Check("all", pack([n]), (tag(answer),)),)
        )
        for n, answer in enumerate(answers)
    )
    rubric = (Item("all", "", "8"), Item("type", "", "2", "type"))
    return Problem("p", "", "10", Function("p.py", "f"), Limits(), rubric, generated=cases)


def returning(value):
    return (Observation(tag_contents(value, (), {})),)


def judged(problem, runs):
    judge = Judge(problem, runs)
    return [v for case, run in zip(problem.cases, runs, strict=True) for v in judge.case(case, run)]


class Point:
    def __repr__(self):
        return "(1, 2)"


@pytest.mark.parametrize(
    ("given", "expected", "faults"),
    [
        (0.1 + 0.2, 0.3, ()),
        (3.0, 3, ()),
        (0.31, 0.3, ("wrong_answer",)),
        ((1, 2), [1, 2], ("wrong_type",)),
        (map(abs, [-1, 2]), [1, 2], ("wrong_type",)),
        ([range(2), range(1)], [[0, 1], [0]], ("wrong_type",)),
        ({2, 1}, [1, 2], ("wrong_type",)),
        ({1: 0, 2: 0}.keys(), {1, 2}, ("wrong_type",)),
        (Point(), (1, 2), ("wrong_type",)),
        (map(abs, [2, 1]), [1, 2], ("wrong_answer",)),
        ({1}, [1, 1], ("wrong_answer",)),
        (Point(), None, ("wrong_answer",)),
        (1, True, ("wrong_type",)),
    ],
)
def test_a_returned_value(given, expected, faults):
    assert judged(problem_of(expected), [returning(given)])[0].faults == faults


def test_none_stands_for_false_only_beside_other_answers():
    problem = problem_of(False, True)
    sometimes, always = ([returning(None), returning(last)] for last in (True, None))
    assert [v.faults for v in judged(problem, sometimes)] == [("wrong_type",), ()]
    assert [v.faults for v in judged(problem, always)] == [("wrong_answer",)] * 2


@pytest.mark.parametrize(
    ("actual", "expected", "is_same"),
    [
        ("Sum: 0.30000000000000004 m", "Sum: 0.3 m", True),
        ("-0.00", "0.00", True),
        ("[0.0, 1e-17]", "[-0.0, 0.0]", True),
        ("It is 2.0000000000000004.", "It is 2.0.", True),
        ("0.30000000000000004", "0.30", False),
        ("2.5", "2.50", False),
        ("3.0", "3", False),
        ("0.31", "0.30", False),
        ("-0.01", "0.01", False),
        ("3-0.00", "30.00", False),
        ("10000000000001", "10000000000000", False),
        ("{2, 1, 2}", "{1, 2}", False),
        ("{'a': 1}", '{"a": 1}', False),
        ("1.10.0", "1.1.0", False),
        ("{'b': 1, 'a': 2}", "{'a': 2, 'b': 1}", True),
    ],
)
def test_a_printed_line(actual, expected, is_same):
    assert (first_difference([Line((expected,))], actual) is None) == is_same


def ended(output, stop=None, error=None, **more):
    error = error and Error(error, "", (), ())
    return Observation(
        stop=stop, error=error, ends_script=True, output=output, answer=output, **more
    )


@pytest.mark.parametrize(
    ("end", "exits", "faults"),
    [
        (ended("4  \n\n"), None, ()),
        (ended("4", "exited_early"), None, ()),
        (ended("4", "exception", "EOFError", waits_for_enter=True), None, ()),
        (ended("4", "exception", "EOFError"), None, ("exception",)),
        (ended("", "exception", "EOFError", waits_for_enter=True), None, ("exception",)),
        (ended("4", "exception", "NameError"), None, ("exception",)),
        (ended("", "exited_early"), None, ("exited_early",)),
        (ended("5", "exited_early"), None, ("wrong_output",)),
        (ended("4", "exited_early", is_failure=True), "failure", ()),
        (ended("4"), "failure", ("wrong_ending",)),
    ],
)
def test_how_a_script_ends(end, exits, faults):
    case = script_case("", "all")._replace(
        checks=(Check("all", lines=(Line(("4",)),), exits=exits),)
    )
    assert Judge(problem_of()).case(case, (end,))[0].faults == faults


@pytest.mark.parametrize(
    ("given", "points"),
    [([0, 1, 2, 3], 10), ([0, 1, 2, 9], 5), ([0, 1, 2, "3"], 8), ([1, 1, 1, 1], 0)],
)
def test_points(given, points):
    problem = problem_of(0, 1, 2, 3)
    assert (
        score(Judge(problem), judged(problem, list(map(returning, given))), Fraction(0)).points
        == points
    )


def test_evidence_says_which_checks_failed_and_how():
    problem = problem_of(*range(7))
    problem = problem._replace(
        generated=problem.generated[:6], named=(problem.generated[6]._replace(hidden=True),)
    )

    def evidence(*given):
        runs = [UNRUN if value is None else returning(value) for value in given]
        return evidence_of(problem, judged(problem, runs))

    unrun, wrong = evidence(0, 9, 9, 8, None, 5, 9)
    assert (unrun["faults"], unrun["checks"]) == (["unrun"], "4")
    assert (wrong["faults"], wrong["checks"]) == (["wrong_answer"], "1-3 6")
    nine, nine_again, eight, hidden = (wrong["answers"][n : n + 4] for n in range(0, 16, 4))
    assert (nine == nine_again != eight, hidden) == (True, "----")
    assert behaviour_of(evidence(*range(7))) is None
    assert behaviour_of(evidence(9, *range(1, 7))) != behaviour_of(evidence(8, *range(1, 7)))
