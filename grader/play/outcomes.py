"""Runs a case under other seeds, and sorts what comes of it into outcomes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from grader.cases import Case, Check, Start
from grader.judge.faults import CANNOT_TELL, OF_FORM
from grader.judge.judging import Judge
from grader.judge.verdicts import Verdict
from grader.run.observations import Run

# If a program does a thing under so many seeds and the reference under none, or the other way
# round, then the odds that both do it equally often are 1 in 2 to this power.
SURE = 40


def reseeded(case: Case, count: int, start: Start) -> list[Case]:
    """They are always the same seeds, so a verdict is the same on every run."""
    rng, bare = Random(case.setting.seed), case._replace(start=start)
    return [
        bare._replace(setting=case.setting._replace(seed=rng.getrandbits(62))) for _ in range(count)
    ]


def is_same(verdict: Verdict) -> bool:
    """Whether it is that outcome, if perhaps in a wrong form."""
    return (OF_FORM | {CANNOT_TELL}).issuperset(verdict.faults)


class Outcomes:
    """The reference's. Only the judge can say which of them a run has given."""

    def __init__(self, judge: Judge, case: Case, known: Iterable[tuple[Check, ...]] = ()) -> None:
        self.judge, self.case = judge, case
        self.cases: list[Case] = []
        self._alike: defaultdict[str, list[int]] = defaultdict(list)
        for checks in known:
            self.add(checks)

    def add(self, checks: tuple[Check, ...]) -> int:
        texts = (c.output + (c.after or "") + "".join(c.accepted[: c.returns]) for c in checks)
        self._alike[self._letters(texts)].append(len(self.cases))
        self.cases.append(self.case._replace(checks=checks))
        return len(self.cases) - 1

    def _letters(self, texts: Iterable[str]) -> str:
        """What two outcomes are likely to have in common, if the judge takes them for one."""
        compare = self.judge.problem.compare
        if compare.has_hook or compare.tolerance:
            return ""
        counts = str.isdigit if compare.only_numbers else str.isalnum
        return "".join(sorted(filter(counts, "".join(texts).casefold())))

    def likely(self, run: Run) -> Sequence[int]:
        texts = (seen.compared_output + (seen.after or "") + seen.value for seen in run)
        return self._alike.get(self._letters(texts), ())

    def find(self, run: Run, among: Iterable[int]) -> tuple[int, Verdict] | None:
        """The first outcome that it is, or else the first that it is in a wrong form."""
        nearly = None
        for number in among:
            verdict = self.judge.whole_case(self.cases[number], run)
            if not verdict.faults:
                return number, verdict
            if nearly is None and is_same(verdict):
                nearly = number, verdict
        return nearly
