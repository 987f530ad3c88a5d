"""The two sides of an example as text: what was expected, and what the program gave."""

from collections.abc import Sequence
from typing import Any

from grader.cases import Check, output_lines
from grader.explain.inquiry import Inquiry
from grader.judge import verdicts as faults
from grader.judge.output import Difference
from grader.judge.text import same_line
from grader.judge.verdicts import Verdict
from grader.results import Example
from grader.run.observations import Observation, without_addresses
from grader.suite.records import Problem
from grader.tagging import EXITED, MAX_CHARACTERS, TOO_LARGE, raised
from grader.values import from_the_difference, shortened, shown, untag

MOST_SHOWN_BY_A_STEP = 600
MOST_ALIGNED = 100  # lines
MOST_OUTPUT = 3000
MOST_ANSWER = 400
_NO_FILE = "(no such file)"
_NO_ANSWER = {
    "timeout": "no answer within the time limit",
    "memory": "no answer: it ran out of memory",
    "output_limit": "no answer: it printed too much",
    "exited_early": "no answer: the program ended",
    "died": "no answer: the program ended",
}


def answer_text(problem: Problem, tagged: str, plain: str = "", limit: int = MOST_ANSWER) -> str:
    if tagged == EXITED:
        return "no answer: the program ends"
    if tagged.startswith(raised("")[:-2]):
        return str(untag(tagged).type_name).replace("raised", "raises", 1)
    if plain not in ("", tagged, TOO_LARGE) and problem.kind.is_thorough:
        return f"{shown(untag(tagged), 120)}, holding {shown(untag(plain), limit)}"
    return without_addresses(shown(untag(tagged), limit, problem.key_order))


def answers_of(problem: Problem, verdict: Verdict) -> tuple[str, str]:
    """The expected answer and the actual one. Long ones are cut so that what differs is in view."""
    check, seen = verdict.check, verdict.observation
    expected = answer_text(problem, check.accepted[0], check.plain, MAX_CHARACTERS)
    if seen.stop:
        return shortened(expected, MOST_ANSWER), _actual_text(problem, seen)
    actual = answer_text(problem, seen.value, seen.plain, MAX_CHARACTERS)
    return from_the_difference(expected, actual, MOST_ANSWER)


def _actual_text(problem: Problem, observation: Observation) -> str:
    if observation.stop in _NO_ANSWER:
        return _NO_ANSWER[observation.stop]
    if observation.stop:
        return observation.error.type_name if observation.error else "no answer"
    return answer_text(problem, observation.value, observation.plain)


def left_wrong(verdict: Verdict) -> bool:
    return bool(
        {faults.WRONG_CHANGES, faults.CHANGED_ARGUMENTS} & {*verdict.faults, *verdict.notes}
    )


def afterwards(call: Check, observation: Observation) -> tuple[Any, Any]:
    return tuple(untag(after) if after else call.args for after in (call.after, observation.after))  # type: ignore[return-value]


def _gives_no_value(check: Check) -> bool:
    return check.accepted in ((), ("null",))


def add_answers(example: Example, inquiry: Inquiry, verdict: Verdict) -> None:
    problem, check, seen = inquiry.problem, verdict.check, verdict.observation
    printed = seen.answer or seen.printed
    if verdict.ends_wrongly and inquiry.kind.is_thorough:
        said = check.message if problem.compare.exact_messages else ""
        texts = (
            _ending(check.raises, check.exits == "failure", said, bool(check.exits)),
            _result_text(problem, seen),
        )
        if inquiry.judge.effects.ends_alike(check, seen) and said:
            texts = said, inquiry.judge.effects.output_and_message(check, seen, printed)[1]
            example["compares"] = "The message"
    elif verdict.file and verdict.shows_text and verdict.shows_file:
        name, expected, actual, difference = verdict.file
        texts = (
            expected if expected is not None else _NO_FILE,
            actual if actual is not None else _NO_FILE,
        )
        example["compares"], example["is_text"] = f"{name} afterwards", difference is not None
        texts = _round_the_difference(problem, difference, *texts)
    elif verdict.has_stopped and check.written and not check.output and _gives_no_value(check):
        texts = f"writes {check.written[0][0]}", _actual_text(problem, seen)
    elif verdict.has_stopped and check.accepted == ("null",) and check.output:
        texts = f"prints:\n{shortened(check.output, MOST_OUTPUT)}", _actual_text(problem, seen)
    elif not check.accepted or (verdict.difference and verdict.shows_text):
        has_no_answer = verdict.has_stopped and not printed
        texts = _round_the_difference(
            problem,
            verdict.difference,
            check.output,
            _actual_text(problem, seen) if has_no_answer else printed,
        )
        example["is_text"] = not (verdict.has_stopped or inquiry.kind.repeats_its_calls)
    else:
        texts = answers_of(problem, verdict)
        if verdict.run and verdict.has_stopped and seen.error and check.accepted == ("null",):
            texts = "no error", texts[1]
        elif left_wrong(verdict) and verdict.stands_for:
            # The answers agree, so the difference has to show in the arguments.
            names = problem.kind.parameters if verdict.call else ("the argument",) * len(check.args)
            ours, theirs = (
                _changed_arguments(names, afterwards(check, seen), side) for side in (0, 1)
            )
            texts = f"{texts[0]}\n{ours}", f"{texts[1]}\n{theirs}"
        elif verdict.run and verdict.faults == (faults.EXTRA_OUTPUT,):
            texts = "", shortened(printed.rstrip(), MOST_OUTPUT)
    example["expected"], example["actual"] = texts


def _round_the_difference(
    problem: Problem, difference: Difference | None, expected: str, actual: str
) -> tuple[str, str]:
    """Both texts, in which only what counts differs. Long ones start a little above that."""
    wanted, given = output_lines(expected), actual.rstrip().split("\n")
    compare = problem.compare
    if difference and (compare.ignored or compare.tolerance) and not compare.only_numbers:
        lines = list(dict.fromkeys(output_lines(actual)[:MOST_ALIGNED]))
        wanted[:MOST_ALIGNED] = [
            next((x for x in lines if same_line(x, w, compare)), w) for w in wanted[:MOST_ALIGNED]
        ]
        if "order" in compare.ignored:
            wanted.sort(key=lambda line: lines.index(line) if line in lines else len(lines))
    start = max(0, difference.line_index - 2) if difference else 0
    if start and len("\n".join(given[: start + 3])) > MOST_OUTPUT:
        wanted, given = ([f"... {start:,} lines", *each[start:]] for each in (wanted, given))
    return shortened("\n".join(wanted), MOST_OUTPUT), shortened("\n".join(given), MOST_OUTPUT)


def _ending(raises: str, is_failure: bool, message: str, exits: bool) -> str:
    what = f"raises {raises}" if raises else "ends normally"
    if exits:
        what = f"exits with {'failure' if is_failure else 'success'}"
    return f"{what}: {message}" if message else what


def ending_text(seen: Observation) -> str:
    return f"ended the program with {'failure' if seen.is_failure else 'success'}"


def _result_text(problem: Problem, seen: Observation) -> str:
    if seen.error:
        return _ending(seen.error.type_name, seen.is_failure, "", seen.stop == "exited_early")
    return "ends normally" if seen.ends_script and not seen.stop else _actual_text(problem, seen)


def on_a_console(problem: Problem, seen: Observation) -> str:
    result = "" if seen.value == "null" else _actual_text(problem, seen)
    if seen.error:
        result = f"{seen.error.type_name}: {seen.error.message}".removesuffix(": ")
    return shortened(f"{seen.printed}{result}".rstrip(), MOST_SHOWN_BY_A_STEP)


def _changed_arguments(names: Sequence[str], left: tuple[Any, Any], side: int) -> str:
    if not isinstance(left[1], list):
        return shown(left[side])
    return "\n".join(
        f"and {name} left as {shown(values[side])}"
        for name, *values in zip(names, *left, strict=False)
        if values[0] != values[1]
    )
