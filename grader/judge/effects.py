"""Judges what a step does besides giving a value: how it ends, what it prints, what it writes."""

import json
import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from grader.cases import Case, Check, Line, exact_lines, output_lines
from grader.judge.answers import same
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

    def ends_alike(self, check: Check, seen: Observation) -> bool:
        """For a check that raises or exits: whether the program did so too, whatever it said."""
        if check.exits:
            return seen.stop == "exited_early" and seen.is_failure == (check.exits == "failure")
        error = seen.error
        if error is None or seen.stop not in ("exception", "forbidden"):
            return False
        classes = (error.type_name, *error.bases)
        if "NameError" in classes:  # A name that is missing is no way to raise an Exception.
            return check.raises == error.type_name
        # Nor is a call that does not fit, or a `raise` of something that is no exception.
        never_ran = check.packed and not (error.frames or error.elsewhere)
        is_accident = error.type_name == "TypeError" and (
            never_ran or "must derive" in error.message
        )
        return check.raises in classes and (not is_accident or error.message == check.message)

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

    def _difference(
        self, case: Case, lines: Sequence[Line], text: str, exact: Collection[str] = ()
    ) -> Difference | None:
        difference = first_difference(lines, text, self.compare)
        if not (difference and self.is_thorough and self.compare.forgives_slips):
            return difference
        given = _inputs_of(case)
        words = re.findall(r"[^\W\d_]+", " ".join(line.accepted[0] for line in lines).casefold())
        # Where the answer has no words of its own, what becomes of capitals is the task itself.
        is_all_input = all(word in "\n".join(given).casefold() for word in words)
        slips = [
            each for each in SLIPS if each not in exact and not (each == "case" and is_all_input)
        ]
        lenient = self.compare._replace(ignored=(*self.compare.ignored, *slips))
        if real := first_difference(lines, text, lenient):
            return real
        only_echoes = any(output_lines(each) == output_lines(text) for each in given)
        return difference._replace(is_slip=not only_echoes)

    def _in_a_file(self, case: Case, name: str, expected: str, actual: str) -> Difference | None:
        """In CSV and JSON, a comma or a quote is no mere punctuation."""
        suffix, lines = name.rpartition(".")[2].lower(), exact_lines(expected)
        exact = {"csv": ("punctuation",), "json": SLIPS}.get(suffix, ())
        difference = self._difference(case, lines, actual, exact)
        if difference and suffix == "json":
            with suppress(ValueError, RecursionError):
                if same(json.loads(actual), json.loads(expected), compare=self.compare):
                    return (
                        None
                        if "spaces" in self.compare.ignored
                        else difference._replace(is_slip=True)
                    )
        return difference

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
            if difference := self._in_a_file(case, name, wanted, found):
                if not difference.is_slip or found == before:
                    return FileDifference(name, wanted, found, difference._replace(is_slip=False))
                slip = slip or FileDifference(name, wanted, found, difference)
        return slip


def _inputs_of(case: Case) -> list[str]:
    stdin, argv, files, _ = case.setting
    arguments = unpack(case.steps[0].packed) if case.steps[0].packed else []
    texts = (each for each in arguments if isinstance(each, str))
    return [stdin, " ".join(argv), *(as_text(content) for _, content in files), *texts]
