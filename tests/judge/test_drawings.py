"""A turtle's drawing counts by the ink that can be seen, however it got there."""

import random
from xml.etree import ElementTree

import pytest
from support import first, graded_class, grader, kinds, line_of, write_exercise

from grader.errors import UnusableError
from grader.judge.channels.drawing import _is_same

START = """\
from turtle import *
def go(x, y): up(); goto(x, y); down()
def polygon(sides, size, turn=left):
    for _ in range(sides): fd(size); turn(360 / sides)
def filled(colour, draw, *args): color(colour); begin_fill(); draw(*args); end_fill()
"""
SQUARE = "polygon(4, 100)"
TARGET = "dot(100, 'red'); dot(50, 'blue')"
CROSS = "width(6); color('red'); go(-50, 0); goto(50, 0)", "color('blue'); go(0, -50); goto(0, 50)"
STRIPES = "go(0, 0); filled('red', polygon, 4, 50)", "go(50, 0); filled('blue', polygon, 4, 50)"
HALVES = "go(0, 0); color('red'); fd(50)", "go(50, 0); color('blue'); fd(50)"
# For each reference, the programs that draw the same and those that do not.
PAIRS = {
    SQUARE: (
        [
            "lt(90); polygon(4, 100, right)",
            "for _ in range(4): fd(30); fd(0); fd(70); lt(90)",
            f"{SQUARE}; {SQUARE}; bk(0); hideturtle()",
            f"tracer(0); speed(1); setup(300, 300); title('x'); {SQUARE}; exitonclick(); fd(9)",
            f"circle(9); clear(); {SQUARE}; fd(200); undo()",
            "a = Turtle(); b = a.clone(); a.fd(100); b.sety(100); b.setx(100); b.sety(0)",
            f"bk(30); color('white'); goto(-2, 0); go(0, 0); color(0, 0, 0); {SQUARE}",
            f"ontimer(lambda: {SQUARE}, 500); done()",
        ],
        [
            "pass",
            "polygon(4, 101)",
            "polygon(4, 100, right)",
            "for _ in range(3): fd(100); lt(90)",
            "for _ in range(4): fd(45); up(); fd(5); down(); fd(50); lt(90)",
            "for _ in range(4): fd(100); lt(90); done()",
            f"{SQUARE}; goto(100, 100)",
            f"{SQUARE}; goto(1e12, 1)",
            f"{SQUARE}; dot()",
            f"{SQUARE}; stamp()",
            f"{SQUARE}; write('hi')",
            f"{SQUARE}; clear()",
            f"{SQUARE}; color('red'); {SQUARE}",
            f"{SQUARE}; color('white'); fd(50)",
            f"{SQUARE}; bgcolor('black')",
            f"{SQUARE}; go(-50, -50); filled('white', polygon, 4, 200)",
            f"width(2); {SQUARE}",
            "filled('black', polygon, 4, 100)",
        ],
    ),
    "circle(50)": (
        ["go(0, 100); circle(-50)", "circle(50, 100); circle(50, 260)", "polygon(360, 0.8727)"],
        ["circle(52)", "circle(50, 340)", "circle(50, steps=8)"],
    ),
    "filled('red', polygon, 4, 100)": (
        [
            "go(0, 0); up(); filled('#F00', polygon, 4, 100)",
            "for x in 0, 50:\n for y in 0, 50: go(x, y); filled('Red 1', polygon, 4, 50)",
            "go(9, 9); fd(50); go(0, 0); filled('red', polygon, 4, 100)",
        ],
        [
            f"color('red'); {SQUARE}",
            f"color('red'); begin_fill(); {SQUARE}",
            "filled('dark red', polygon, 4, 100)",
            "filled('red', polygon, 4, 100); go(50, 50); dot(5, 'white')",
        ],
    ),
    TARGET: (
        ["for r, c in (50, 'red'), (25, 'blue'): go(0, -r); filled(c, circle, r)"],
        ["dot(50, 'blue'); dot(100, 'red')", "dot(100, 'red'); dot(54, 'blue')"],
    ),
    "; ".join(CROSS): (["width(6); " + "; ".join(CROSS[::-1])], [CROSS[0]]),
    "; ".join(STRIPES): (["; ".join(STRIPES[::-1])], ["; ".join(STRIPES).replace("blue", "red")]),
    "; ".join(HALVES): (["; ".join(HALVES[::-1])], [f"{HALVES[1]}; color('red'); home()"]),
    "write('Hi')": (
        ["write('Hi', font=('Courier', 9))", "go(5, 0); write('Hi', align='center')"],
        ["write('Ho')", "go(20, 0); write('Hi')", "write('Hi'); dot(90, 'white')"],
    ),
}


def test_the_same_ink_passes_and_any_other_fails(exercise):
    """One problem holds them all, as a program for each would take ten times as long."""
    programs = [text for key, (same, other) in PAIRS.items() for text in (key, *same, *other)]
    ink = dict(zip(programs, inks_of(exercise, programs), strict=True))
    for reference, (same, other) in PAIRS.items():
        passing = [text for text in (*same, *other) if _is_same(ink[reference], ink[text], ())]
        assert passing == same
    for ignored, reference, text, is_same in (
        ("position", SQUARE, "polygon(4, 100, right)", True),
        ("position", SQUARE, f"{SQUARE}; goto(100, 100)", False),
        ("width", SQUARE, f"width(2); {SQUARE}", True),
        ("color", SQUARE, f"{SQUARE}; color('red'); {SQUARE}", True),
        ("color", SQUARE, "filled('black', polygon, 4, 100)", False),
        ("color", SQUARE, f"{SQUARE}; color('white'); fd(50)", False),
        ("color", TARGET, PAIRS[TARGET][0][0], True),
        ("color", TARGET, "dot(50, 'blue'); dot(100, 'red')", False),
    ):
        assert _is_same(ink[reference], ink[text], (ignored,)) == is_same, (ignored, text)


def inks_of(exercise, programs):
    cases = ", ".join(f"{{stdin: '{n}'}}" for n in range(len(programs)))
    made = exercise(f"cases: [{cases}]", f"{START}exec({programs!r}[int(input())])\n")
    named = sorted(
        made.assignment.suite.problems[0].named, key=lambda case: int(case.setting.stdin)
    )
    return [dict(case.checks[-1].captured).get("drawing/ink") for case in named]


def test_any_order_direction_and_splitting_is_the_same_and_a_lost_line_is_not(exercise):
    rng, programs = random.Random(3), []

    def program(lines):
        steps = []
        for colour, *ends in rng.sample(lines, len(lines)):
            (x, y), (u, v), cut = *rng.sample(ends, 2), rng.random()
            middle = x + cut * (u - x), y + cut * (v - y)
            steps.append(f"color({colour!r}); go({x}, {y}); goto{middle}; goto({u}, {v})")
        return "; ".join(steps)

    for _ in range(8):
        places = [(rng.uniform(-99, 99), rng.uniform(-99, 99)) for _ in range(7)]
        lines = [(rng.choice(["red", "blue"]), places[n - 1], places[n]) for n in range(7)]
        programs += program(lines), program(lines), program(lines[1:])
    inks = inks_of(exercise, programs)
    for one, same, less in zip(inks[::3], inks[1::3], inks[2::3], strict=True):
        assert _is_same(one, same, ())
        assert not _is_same(one, less, ())


FUNCTION = """\
import turtle
pen = turtle.Turtle()
def steps(count):
    for _ in range(count):
        pen.forward(20)
        pen.left(90)
        pen.forward(20)
        pen.right(90)
"""
CALLS = "function: steps\nrandom: {count: 6, values: [{int: [1, 9]}]}\ncases: [{args: [0]}]"


def test_each_call_starts_on_clean_paper_and_the_first_wrong_stroke_has_its_line(exercise):
    graded = exercise(CALLS, FUNCTION)
    tried_out = FUNCTION + "    pen.left(45)\n    turtle.done()\nsteps(3)\n"
    assert graded(tried_out)["score"] == 10
    wrong = FUNCTION + "    pen.write('<b>&\\0')\n    pen.backward(7)\n"
    found = first(graded(wrong.replace("steps(count):", "steps(count):\n    pen.ht()")))
    assert (found["kind"], found["line"]) == ("wrong_drawing", line_of(wrong, "write") + 1)
    assert not found["line_is_guess"]
    expected, actual = (ElementTree.fromstring(i["content"]) for i in found["example"]["images"])
    assert not expected[-1].get("d")
    assert actual[-1].get("d")
    assert "".join(actual.itertext()) == "<b>& "
    only_for_none = graded(FUNCTION + "    if not count: pen.dot()\n")
    assert kinds(only_for_none)[0] == "wrong_drawing"


def test_a_script_is_told_what_differs(exercise):
    graded = exercise("cases: [{stdin: ''}]", START + SQUARE)
    for text, told in {
        f"go(5, 5); {SQUARE}": "right but for its place",
        f"color('red'); width(3); {SQUARE}": "its colours and the pen's width",
        f"bgcolor('pink'); {SQUARE}": "background should be white, and it is pink",
        "fd(100)": "drawing is missing",
        f"color('bleu'); {SQUARE}": "bad color string",
        "for _ in range(10**6): fd(1)": "at most 25,000 strokes",
    }.items():
        result = graded(START + text)
        assert result["score"] == 0
        assert told in f"{first(result)['message']} {first(result)['error']}"
    assert graded(f"{START}{SQUARE}; print('Done')")["score"] == 7.5
    assert graded("import tkinter; tkinter.Tk()")["status"] == "needs_review"
    assert graded(f"{START}getcanvas().create_line(0, 0, 9, 9)")["status"] == "needs_review"


def test_a_drawing_costs_nothing_where_the_reference_makes_none(exercise):
    graded = exercise("cases: [{stdin: '1'}, {stdin: '2'}]", "print(2 * int(input()))")
    assert graded(f"{START}{SQUARE}; print(2 * int(numinput('', 'n')))")["score"] == 10


def test_a_reference_with_a_million_strokes_is_refused(exercise):
    with pytest.raises(UnusableError, match="at most 25,000 strokes"):
        exercise("cases: [{stdin: ''}]", f"{START}for _ in range(10**6): fd(1)")


def test_a_problem_that_is_marked_wholly_by_hand_shows_the_picture(tmp_path):
    rubric = "rubric: [{id: art, points: 5, checks: manual}]"
    folder = write_exercise(tmp_path / "lab", rubric, START + SQUARE)
    files = {"a/p.py": f"{START}circle(30); print('A sun')", "b/p.py": f"{START}fd(9); sun()"}
    results = graded_class(tmp_path, folder, files)
    assert [(each["score"], each["max_score"]) for each in results.values()] == [(None, 5)] * 2
    assert [kinds(each) for each in results.values()] == [[], ["exception"]]
    assert [len(each["images"]) for each in results.values()] == [1, 1]
    assert grader("verify", "--assignment", folder).returncode == 0
