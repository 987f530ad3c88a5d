"""Describes one failed call, with no search for its cause."""

from typing import Any

from grader.explain.errors import in_plain_words, values_involved
from grader.explain.examples import example_of, what_differs
from grader.explain.findings import finding
from grader.explain.inquiry import Inquiry
from grader.explain.slips import ran_off_the_end, return_taken
from grader.judge import verdicts as faults
from grader.judge.answers import read_answer
from grader.judge.verdicts import Verdict
from grader.results import Finding
from grader.run.outcomes import Error
from grader.values import untag

PRINTS_INSTEAD = "prints-instead-of-returning"


def error_details(inquiry: Inquiry, error: Error) -> dict[str, Any]:
    frames = [{"function": function, "line": line} for function, line in error.frames]
    return {"frames": frames, "variables": values_involved(inquiry, error), "line": error.line}


def describe_failure(inquiry: Inquiry, verdict: Verdict) -> Finding:
    example, outcome = example_of(inquiry, verdict), verdict.outcome
    if outcome.error:
        title, message, hint = in_plain_words(inquiry, outcome.error)
        details = error_details(inquiry, outcome.error)
        return finding(str(outcome.stop), title, message, hint=hint, example=example, **details)
    message = what_differs(inquiry, verdict)
    if faults.WRONG_ANSWER not in verdict.faults:
        if any(fault.startswith("key:") for fault in verdict.faults):
            return finding("wrong_answer", "Part of the answer is wrong", message, example=example)
        return finding(
            "changed_arguments", "The arguments are left wrong", message, example=example
        )
    if (
        outcome.value == "null"
        and outcome.trace
        and outcome.printed.rstrip().endswith(example["expected"])
    ):
        return finding(
            "wrong_type",
            "Prints the answer, and does not return it",
            f"{message} It printed the answer instead.",
            mistake=PRINTS_INSTEAD,
            hint="print shows a value, and return hands it back to the caller.",
            line=next(iter(outcome.trace.printing_lines[-1:]), None),
            example=example,
        )
    if _is_an_answer(inquiry, outcome.value):
        return finding("wrong_answer", "A wrong answer", message, example=example)
    if line := ran_off_the_end(inquiry, outcome):
        return finding(
            "wrong_type",
            "A return is missing",
            f"{message} It reached its end without a return, and that gives None.",
            mistake="missing-return",
            hint="Every path through the function has to end in a return.",
            line=line,
            example=example,
        )
    line = return_taken(inquiry, outcome)
    return finding(
        "wrong_type", "The answer is of the wrong type", message, line=line, example=example
    )


def _is_an_answer(inquiry: Inquiry, tagged: str) -> bool:
    problem = inquiry.problem
    answers = tuple(dict.fromkeys(call.accepted[0] for call in problem.calls))
    types = {type(untag(answer)) for answer in answers}
    if type(untag(tagged)) in (types | {int, float} if types & {int, float} else types):
        return True
    return (
        tagged != "null" and read_answer(tagged, answers, problem.key_order, ()).answer is not None
    )
