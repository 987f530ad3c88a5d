"""Judges what a step does besides giving a value: how it ends, what it prints, what it writes."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from grader.cases import Case, Check, Line, exact_lines, output_lines
from grader.judge.output import Difference, first_difference
from grader.judge.text import SLIPS
from grader.run.inside.folder import as_text
from grader.run.observations import Observation
from grader.suite.records import Problem
from grader.values import unpack

SameHook = Callable[[Any, Any], bool]
MOST_MESSAGE_LINES = 3


class FileDifference(NamedTuple):
    name: str
    expected: str | None  # None if there is no such file
    actual: str | None
    difference: Difference | None  # None if one of them is


class Effects:
    def __init__(self, problem: Problem, hook: SameHook | None) -> None:
        self.compare, self.hook = problem.compare, hook
        self.is_thorough, self.supplied = problem.kind.is_thorough, problem.kind.supplied
        self.lenient = self.compare._replace(ignored=(*self.compare.ignored, *SLIPS))

    def ends_alike(self, check: Check, seen: Observation) -> bool:
        """For a check that raises or exits: whether the program did so too, whatever it said."""
        if check.exits:
            return seen.stop == "exited_early" and seen.is_failure == (check.exits == "failure")
        error = seen.error
        if error is None or seen.stop not in ("exception", "forbidden"):
            return False
        classes = (error.type_name, *error.bases)
        # A name that is missing, or a call that does not fit, is no way to raise an Exception.
        never_ran = check.packed and not (error.frames or error.elsewhere)
        is_accident = "NameError" in classes or (never_ran and error.type_name == "TypeError")
        return (
            check.raises == error.type_name
            if is_accident and not never_ran
            else (check.raises in classes and not is_accident)
        )

    def output_and_message(self, check: Check, seen: Observation, output: str) -> tuple[str, str]:
        """On a screen, text given to `sys.exit` looks like text that is printed just before it."""
        said = seen.error.message if seen.error else ""
        if self.is_thorough and check.exits == "failure" and seen.is_failure:
            lines, count = output_lines(output), len(output_lines(check.printed))
            if check.message and not said and len(lines) <= count + MOST_MESSAGE_LINES:
                return "\n".join(lines[:count]), "\n".join(lines[count:])
            if said and not check.message and len(lines) < count:
                return "\n".join([*lines, said]), ""
        return output, said

    def says_alike(self, check: Check, message: str) -> bool:
        is_compared = self.compare.exact_messages and not check.returns
        return not is_compared or message.strip() == check.message.strip()

    def output_difference(self, case: Case, check: Check, output: str) -> Difference | None:
        lines = check.lines or ()
        difference = self._difference(case, lines, output)
        is_the_answer = self.hook and lines and check.accepted[:1] in ((), ("null",))
        if (
            self.hook
            and is_the_answer
            and (given := "\n".join(output_lines(output))) != check.output
        ):
            if self.hook(check.output, given):
                return None
            found = difference or first_difference(lines, output)
            return found._replace(is_slip=False) if found else None
        return difference

    def _difference(self, case: Case, lines: Sequence[Line], text: str) -> Difference | None:
        difference = first_difference(lines, text, self.compare)
        if not (difference and self.is_thorough and self.compare.forgives_slips):
            return difference
        if real := first_difference(lines, text, self.lenient):
            return real
        return difference._replace(is_slip=not _only_echoes(case, text))

    def file_difference(self, case: Case, check: Check, seen: Observation) -> FileDifference | None:
        """Of the files that the reference writes, and those that the program was given."""
        if check.written == seen.written:
            return None
        given = dict(self.supplied) | dict(case.setting.files)
        expected, actual = dict(check.written), dict(seen.written)
        slip = None
        for name in sorted(expected.keys() | (actual.keys() & given.keys())):
            before = as_text(given[name]) if name in given else None
            wanted, found = expected.get(name, before), actual.get(name, before)
            if wanted == found or (wanted == "" and check is not case.checks[-1]):
                continue  # Between steps, the reference may have opened a file and not flushed it.
            if wanted is None or found is None:
                return FileDifference(name, wanted, found, None)
            if difference := self._difference(case, exact_lines(wanted), found):
                if not difference.is_slip or found == before:
                    return FileDifference(name, wanted, found, difference._replace(is_slip=False))
                slip = slip or FileDifference(name, wanted, found, difference)
        return slip


def _only_echoes(case: Case, text: str) -> bool:
    """Where the task is to change capitals or spaces, handing the input back is no small slip."""
    stdin, argv, files, _ = case.setting
    arguments = unpack(case.steps[0].packed) if case.steps[0].packed else []
    inputs = (stdin, " ".join(argv), *(as_text(content) for _, content in files), *arguments)
    return any(
        isinstance(each, str) and output_lines(each) == output_lines(text) for each in inputs
    )
