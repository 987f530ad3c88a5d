"""The files that a step writes, changes or removes. `run/inside/folder.py` captures them."""

import json
from contextlib import suppress
from dataclasses import dataclass

from grader.cases import exact_lines
from grader.judge.channels.base import CannotTell, Difference, Outcomes, Sides, StepRun
from grader.judge.channels.figure import saved_in
from grader.judge.channels.texts import in_words, round_the_difference, text_difference
from grader.judge.faults import WRONG_FILE, WRONG_FORM
from grader.judge.lines import LineDifference
from grader.judge.sameness import same
from grader.judge.text import SLIPS
from grader.run.inside.folder import BINARY, as_text

_NO_FILE = "(no such file)"


def compare(step: StepRun) -> Outcomes:
    """Only the files that the reference writes, and those that the program was given, count."""
    problem, case, check, seen, *_ = step
    if check.captured == seen.captured:
        return
    given = dict(problem.kind.supplied) | dict(case.setting.files)
    expected, actual = check.written, seen.written
    for name in sorted(expected.keys() | (actual.keys() & given.keys())):
        before = as_text(given[name]) if name in given else None
        wanted, found = expected.get(name, before), actual.get(name, before)
        if wanted == found or (wanted == "" and check is not case.checks[-1]):
            continue  # Between steps, the reference may have opened a file and not flushed it.
        if name in saved_in(check.captured) and found and found != before:
            continue  # It counts as the chart that it came from.
        if _is_binary(wanted) and found and before not in (wanted, found):
            reason = f"The file {name} is binary, and its bytes are not the reference's."
            yield CannotTell(f"{step.opened(reason)} It may still be right. Mark it by hand.")
        elif wanted is None or found is None or _is_binary(wanted) or _is_binary(found):
            yield FileDifference(step, (WRONG_FILE,), name, wanted, found, None)
        elif line := _in_a_file(step, name, wanted, found):
            line = line._replace(is_slip=line.is_slip and found != before)
            fault = WRONG_FORM if line.is_slip else WRONG_FILE
            yield FileDifference(step, (fault,), name, wanted, found, line)


def _is_binary(text: str | None) -> bool:
    return text is not None and text.startswith(BINARY)


def _in_a_file(step: StepRun, name: str, expected: str, actual: str) -> LineDifference | None:
    """In CSV and JSON, a comma or a quote is no mere punctuation."""
    suffix, compare = name.rpartition(".")[2].lower(), step.problem.compare
    exact = {"csv": ("punctuation",), "json": SLIPS}.get(suffix, ())
    line = text_difference(step, exact_lines(expected), actual, exact)
    if line and suffix == "json":
        with suppress(ValueError, RecursionError):  # Then one of them is not JSON, and they differ.
            if same(json.loads(actual), json.loads(expected), compare=compare):
                return None if "spaces" in compare.ignored else line._replace(is_slip=True)
    return line


@dataclass(frozen=True)
class FileDifference(Difference):
    name: str
    expected: str | None  # None if there is no such file
    actual: str | None
    line: LineDifference | None  # None if one of the two is, or is binary

    kind = "wrong_file"
    title = "A file is not as it should be"

    def sentence(self) -> str:
        name = self.name
        if self.expected is None or self.actual is None:
            state = "removed" if self.expected is None else "there afterwards"
            sentence = f"The file {name} should be {state}, and it is not."
        elif name not in self.step.check.written:
            sentence = f"The file {name} was changed, and it should be left as it was."
        elif name not in self.step.seen.written:
            sentence = f"The file {name} was left as it was, and it should be changed."
        elif self.line is None:
            state = "empty" if _is_binary(self.expected) else "binary"
            sentence = f"The file {name} is {state}, and it should not be."
        else:
            sentence = in_words(self.line, f"Line {self.line.line_index + 1} of {name}", "the file")
        return self.step.opened(sentence)

    def sides(self) -> Sides:
        texts = (_NO_FILE if text is None else text for text in (self.expected, self.actual))
        expected, actual = round_the_difference(self.step.problem.compare, self.line, *texts)
        return Sides(expected, actual, f"{self.name} afterwards", self.line is not None)
