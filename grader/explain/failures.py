"""Describes one failed call, with no search for its cause."""

import re

from grader.cases import Compare, Line, output_lines
from grader.explain.errors import in_plain_words, is_raised_on_purpose, of_a_class, values_involved
from grader.explain.examples import example_of
from grader.explain.returns import nothing_hint, ran_off_the_end, return_taken
from grader.explain.sides import what_differs
from grader.explain.unknown_names import Reason, of_a_steps_variable, of_an_objects_text
from grader.findings import Finding
from grader.inquiry import Inquiry
from grader.judge import faults
from grader.judge.answers import match_answer
from grader.judge.channels.value import ValueDifference
from grader.judge.lines import lines_match
from grader.judge.verdicts import Verdict
from grader.run.observations import Error
from grader.source.steps import outermost_call
from grader.values import shortened, shown, untag

PRINTS_INSTEAD = "prints-instead-of-returning"


def error_finding(inquiry: Inquiry, kind: str, error: Error) -> Finding:
    own = None if error.line else of_a_class(inquiry, error)
    return Finding(
        kind,
        *in_plain_words(inquiry, error),
        line=own[1].line if own else error.line,
        frames=error.frames,
        variables=values_involved(inquiry, error),
        error=f"{error.type_name}: {shortened(error.message, 300)}".removesuffix(": "),
    )


def prints_its_answer(inquiry: Inquiry, verdict: Verdict) -> bool:
    """Whether a call returned None, and printed in the place of an answer.

    A function that does return other answers has to have printed the right one.
    """
    seen, check = verdict.observation, verdict.check
    is_asked = (verdict.call or verdict.called) and check.lines is None
    if not (is_asked and seen.printed) or seen.value != "null" or "null" in check.accepted:
        return False
    if inquiry.gives_only_none and seen.printed.strip():
        return True
    answers = [untag(each) for each in check.accepted]
    endings = (re.escape(str(each)) for each in answers if str(each))
    ending = re.compile(rf"(?<![\w.-])({'|'.join(endings) or '(?!)'})\.?$")
    lines = output_lines(seen.printed)
    return any(ending.search(line) for line in lines[-1:]) or any(
        lines_match(
            line, Line(tuple(shown(a, 2000, inquiry.problem.key_order) for a in answers)), Compare()
        )
        for line in lines[:1] + lines[-1:]
    )


def _of_an_error(inquiry: Inquiry, verdict: Verdict, error: Error) -> Finding:
    found = error_finding(inquiry, str(verdict.observation.stop), error)
    is_in_the_step = verdict.run and not (error.frames or error.other_file)
    if is_in_the_step and error.type_name in ("IndexError", "KeyError", "ZeroDivisionError"):
        message = (
            f"Step {verdict.step + 1} looks at what your code has given or left, and does not find "
            f"what it should. Python says {found.error}"
        )
        found = found._replace(title="A step cannot use your result", message=message, hint=None)
    if verdict.check.returns:
        return found
    message = what_differs(verdict)
    if verdict.check.raises and is_raised_on_purpose(inquiry, error):
        hint = "An error is right here. It is the class after raise that differs."
        return found._replace(
            title=f"It should raise {verdict.check.raises}", message=message, hint=hint
        )
    return found._replace(message=f"{message} {found.message}")


def reason_in_the_code(inquiry: Inquiry, verdict: Verdict) -> Reason | None:
    return of_a_steps_variable(inquiry, verdict) or of_an_objects_text(inquiry, verdict)


def describe_failure(inquiry: Inquiry, verdict: Verdict) -> Finding:
    error = verdict.observation.error if verdict.has_stopped else None
    if error:
        found = _of_an_error(inquiry, verdict, error)._replace(example=example_of(inquiry, verdict))
    else:
        found = _of_an_answer(inquiry, verdict)
    if reason := reason_in_the_code(inquiry, verdict):
        message = reason.message if error else f"{found.message} {reason.message}".rstrip()
        return found._replace(message=message, hint=reason.hint, line=reason.line)
    return found


def _of_an_answer(inquiry: Inquiry, verdict: Verdict) -> Finding:
    example, observation = example_of(inquiry, verdict), verdict.observation
    message = what_differs(verdict)
    difference = verdict.shown
    if difference is None:
        return Finding("wrong_output", "The output is wrong", message, example=example)
    found = Finding(difference.kind, difference.title, message, example=example)
    if place := difference.place:
        return found._replace(line=place, frames=(("", place),))
    if not isinstance(difference, ValueDifference):
        return found
    if verdict.run and not _gives_nothing(inquiry, verdict):
        is_type = faults.WRONG_ANSWER not in verdict.faults
        wrong_type = found._replace(kind="wrong_type", title="The answer is of the wrong type")
        return wrong_type if is_type else found
    if not verdict.run and faults.WRONG_ANSWER not in verdict.faults:
        return found
    if prints_its_answer(inquiry, verdict):
        return Finding(
            "wrong_type",
            "Prints, and does not return its answer",
            f"{message} It printed {shown(observation.printed.strip(), 80)} instead.",
            mistake=PRINTS_INSTEAD,
            hint="print shows a value, and return hands it back to the caller.",
            line=next(iter(observation.trace.printing_lines[-1:]), None)
            if observation.trace
            else None,
            example=example,
        )
    given = observation.value
    if not verdict.run and _is_an_answer(inquiry, given):
        return found
    if line := ran_off_the_end(inquiry, verdict):
        return Finding(
            "wrong_type",
            "A return is missing",
            f"{message} It reached its end without a return, and that gives None.",
            mistake="missing-return",
            hint="Every path through the function has to end in a return.",
            line=line,
            example=example,
        )
    line = return_taken(inquiry, verdict)
    if observation.value == "null":
        return Finding(
            "wrong_type",
            "Returns nothing",
            message,
            nothing_hint(inquiry, line),
            line=line,
            example=example,
        )
    return Finding(
        "wrong_type", "The answer is of the wrong type", message, line=line, example=example
    )


def _gives_nothing(inquiry: Inquiry, verdict: Verdict) -> bool:
    """Whether a step's call gave None, which is the answer to no such call."""
    if (
        not verdict.called
        or verdict.observation.value != "null"
        or "null" in verdict.check.accepted
    ):
        return False
    cases = (case for case in inquiry.problem.cases if case.action == "statement")
    return prints_its_answer(inquiry, verdict) or not any(
        "null" in check.accepted and outermost_call(step.text) == verdict.called
        for case in cases
        for step, check in zip(case.steps, case.checks, strict=True)
    )


def _is_an_answer(inquiry: Inquiry, tagged: str) -> bool:
    problem = inquiry.problem
    answers = tuple(dict.fromkeys(call.accepted[0] for call in problem.calls))
    types = {type(untag(answer)) for answer in answers}
    if type(untag(tagged)) in (types | {int, float} if types & {int, float} else types):
        return True
    return (
        tagged != "null" and match_answer(tagged, answers, problem.key_order, ()).answer is not None
    )
