"""Describes one failed call, with no search for its cause."""

from grader.explain.errors import in_plain_words, values_involved
from grader.explain.examples import example_of, what_differs
from grader.explain.form import ran_off_the_end, return_taken
from grader.explain.inquiry import Inquiry
from grader.findings import Finding
from grader.judge import verdicts as faults
from grader.judge.answers import match_answer
from grader.judge.verdicts import Verdict
from grader.run.observations import Error
from grader.values import untag

PRINTS_INSTEAD = "prints-instead-of-returning"


def error_finding(inquiry: Inquiry, kind: str, error: Error) -> Finding:
    return Finding(
        kind,
        *in_plain_words(inquiry, error),
        line=error.line,
        frames=error.frames,
        variables=values_involved(inquiry, error),
    )


def describe_failure(inquiry: Inquiry, verdict: Verdict) -> Finding:
    example, observation = example_of(inquiry, verdict), verdict.observation
    if observation.error and verdict.has_stopped:
        found = error_finding(inquiry, str(observation.stop), observation.error)
        return found._replace(example=example)
    message = what_differs(inquiry, verdict)
    if verdict.difference:
        return Finding("wrong_output", "The output is wrong", message, example=example)
    if faults.WRONG_ANSWER not in verdict.faults:
        if any(fault.startswith("key:") for fault in verdict.faults):
            return Finding("wrong_answer", "Part of the answer is wrong", message, example=example)
        return Finding(
            "changed_arguments", "The arguments are left wrong", message, example=example
        )
    if (
        observation.value == "null"
        and observation.trace
        and observation.printed.rstrip().endswith(example["expected"])
    ):
        return Finding(
            "wrong_type",
            "Prints the answer, and does not return it",
            f"{message} It printed the answer instead.",
            mistake=PRINTS_INSTEAD,
            hint="print shows a value, and return hands it back to the caller.",
            line=next(iter(observation.trace.printing_lines[-1:]), None),
            example=example,
        )
    if verdict.check.exits or _is_an_answer(inquiry, observation.plain or observation.value):
        return Finding("wrong_answer", "A wrong answer", message, example=example)
    if line := ran_off_the_end(inquiry, observation):
        return Finding(
            "wrong_type",
            "A return is missing",
            f"{message} It reached its end without a return, and that gives None.",
            mistake="missing-return",
            hint="Every path through the function has to end in a return.",
            line=line,
            example=example,
        )
    line = return_taken(inquiry, observation)
    return Finding(
        "wrong_type", "The answer is of the wrong type", message, line=line, example=example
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
