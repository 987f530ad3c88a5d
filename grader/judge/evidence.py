"""What is kept of the verdicts: which checks failed, and how."""

import hashlib
from collections.abc import Sequence
from itertools import count, groupby, islice
from zlib import crc32

from grader.judge.verdicts import Verdict, answer_given
from grader.results import Evidence
from grader.suite.records import Problem


def evidence_of(problem: Problem, verdicts: Sequence[Verdict]) -> list[Evidence]:
    """A check has its place in the suite as its number, which is the same for every student."""
    faulty = [verdict for verdict in verdicts if verdict.faults]
    checks = (check for case in problem.cases for check in case.checks) if faulty else ()
    numbers = {id(check): number for number, check in enumerate(checks)}
    failed: dict[tuple[str, ...], dict[int, str]] = {}
    for verdict in faulty:
        failed.setdefault(verdict.faults, {})[numbers[id(verdict.check)]] = _given(verdict)
    return [
        {
            "faults": list(faults),
            "checks": _as_ranges(sorted(answers)),
            "answers": "".join(answers[number] for number in sorted(answers)),
        }
        for faults, answers in sorted(failed.items())
    ]


def failed_cases(problem: Problem, evidence: Sequence[Evidence]) -> list[bool]:
    """For each of the problem's cases, whether a check of it failed."""
    ends = [[*map(int, run.split("-"))] for each in evidence for run in each["checks"].split()]
    failed = {number for run in ends for number in range(run[0], run[-1] + 1)}
    numbers = count()
    return [bool(failed & {*islice(numbers, len(case.checks))}) for case in problem.cases]


def behaviour_of(evidence: Sequence[Evidence]) -> str | None:
    return hashlib.sha256(ascii(evidence).encode()).hexdigest()[:16] if evidence else None


def _given(verdict: Verdict) -> str:
    if verdict.hidden:  # A program could spell out a hidden input in its answers.
        return "----"
    given = answer_given(verdict.check, verdict.observation)
    return f"{crc32(ascii(given).encode()) & 0xFFFF:04x}"


def _as_ranges(numbers: Sequence[int]) -> str:
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda e: e[1] - e[0]))
    return " ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
