"""The two sides of an example as text: what was expected, and what the program gave."""

from grader.judge.channels.arguments import ArgumentsDifference
from grader.judge.channels.base import Sides
from grader.judge.channels.drawing import DrawingDifference
from grader.judge.channels.figure import charts_in
from grader.judge.channels.screen import ScreenDifference
from grader.judge.channels.texts import MOST_OUTPUT, round_the_difference
from grader.judge.channels.value import actual_text, answers_of
from grader.judge.verdicts import Verdict
from grader.run.observations import Observation
from grader.suite.records import Problem
from grader.values import shortened

MOST_SHOWN_BY_A_STEP = 600


def left_wrong(verdict: Verdict) -> bool:
    return verdict.difference(ArgumentsDifference) is not None


def what_differs(verdict: Verdict) -> str:
    if difference := verdict.shown:
        also = left_wrong(verdict) and verdict.check.after and not verdict.has_right_value
        more = " It did not leave its arguments as it should, either." * bool(also)
        return difference.sentence() + more
    return "The output is not what it should be."


def sides_of(problem: Problem, verdict: Verdict) -> Sides:
    drawn = verdict.difference(DrawingDifference)  # It shows how far a program got before a crash.
    if difference := verdict.shown or (drawn if drawn and drawn.actual else None):
        sides = difference.sides()
        return sides._replace(is_text=sides.is_text and not verdict.is_summary)
    # No one channel is to blame: the program stopped, or the fault lies in another call.
    check, seen = verdict.check, verdict.observation
    if verdict.has_stopped and check.written and not (check.output or check.has_value):
        return Sides(f"writes {min(check.written)}", actual_text(problem, seen))
    if verdict.has_stopped and charts_in(check.captured) and not (check.output or check.has_value):
        return Sides("a chart", actual_text(problem, seen))
    if not check.accepted:
        screen = verdict.difference(ScreenDifference)
        printed = seen.answer or seen.printed or actual_text(problem, seen) * verdict.has_stopped
        line = screen.line if screen else None
        return Sides(*round_the_difference(problem.compare, line, check.output, printed))
    expected, actual = answers_of(problem, check, seen)
    if verdict.has_stopped and not check.has_value:
        if check.output:
            expected = f"prints:\n{shortened(check.output, MOST_OUTPUT)}"
        elif verdict.run and seen.error:
            expected = "no error"
    return Sides(expected, actual)


def on_a_console(problem: Problem, seen: Observation) -> str:
    result = "" if seen.value == "null" else actual_text(problem, seen)
    if seen.error:
        result = f"{seen.error.type_name}: {seen.error.message}".removesuffix(": ")
    return shortened(f"{seen.printed}{result}".rstrip(), MOST_SHOWN_BY_A_STEP)
