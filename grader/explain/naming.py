"""Names a known mistake, or a few together, only if it predicts every answer that was given."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from grader.assignment.spec import Mistake
from grader.cases import spread
from grader.explain.inquiry import Inquiry
from grader.judge.answers import match_answer
from grader.judge.verdicts import Verdict

MOST_COMBINATIONS = 4000
TELLING_FAILURES = 12
LEAST_SHOWN = 3


class Slip(NamedTuple):
    mistake: Mistake
    form: str


def _as_mapping(slips: Sequence[Slip]) -> Mapping[str, str]:
    return {slip.mistake.id: slip.form for slip in slips}


class Namer:
    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry = inquiry
        self.slips = [Slip(m, form) for m in inquiry.guide.mistakes for form in m.forms]

    def predicts(self, slips: Sequence[Slip], verdict: Verdict) -> bool | None:
        """None if a kit has no prediction for that call."""
        return self._predicts(_as_mapping(slips), verdict)

    def _predicts(self, slips: Mapping[str, str], verdict: Verdict) -> bool | None:
        seen = verdict.observation
        predictions = self.inquiry.guide.predictions(slips, verdict.check)
        if predictions is None:
            return None
        if seen.stop:
            return any(seen.error and each.raises == seen.error.type_name for each in predictions)
        key_order, is_checked = self.inquiry.problem.key_order, self.inquiry.acts_on_arguments
        return any(
            (value == seen.value or match_answer(seen.value, (value,), key_order, ()).answer)
            and (after == seen.after or not is_checked)
            for value, after, raises in predictions
            if not raises
        )

    def name(self, failing: Sequence[Verdict], passing: Sequence[Verdict]) -> tuple[Slip, ...]:
        guide = self.inquiry.guide
        failing, passing = (
            [v for v in each if guide.predictions({}, v.check) is not None]
            for each in (failing, passing)
        )
        # A wrong guess should fall at its first check, so whichever check felled the last leads.
        checks = [*spread(failing, 8), *spread(passing, 16), *failing, *passing]
        for count, slips in enumerate(self._guesses(failing) if failing else ()):
            if count == MOST_COMBINATIONS:
                break
            mapping = _as_mapping(slips)
            if len(mapping) < len(slips):
                continue
            miss = next(
                (n for n, v in enumerate(checks) if self._predicts(mapping, v) is False), None
            )
            if miss is not None:
                checks.insert(0, checks.pop(miss))
            elif len(slips) == 1 or self._is_borne_out(slips, failing):
                return () if self._has_a_rival(slips, checks) else slips
        return ()

    def _has_a_rival(self, slips: Sequence[Slip], checks: Sequence[Verdict]) -> bool:
        """Whether another mistake fits a kit's few predictions too, though it is not the same."""
        tables = self.inquiry.guide.predicted.wrong
        own = [tables.get((slip.mistake.id, slip.form)) for slip in slips]
        return any(
            tables[other.mistake.id, other.form] not in own
            and all(self.predicts([other], v) for v in checks)
            for other in self.slips
            if tables and other.mistake != slips[0].mistake
        )

    def _is_borne_out(self, slips: Sequence[Slip], failing: Sequence[Verdict]) -> bool:
        """A kit cannot tell what two mistakes do where both apply, so each has to show alone."""
        told = [verdict for verdict in failing if self.predicts(slips, verdict)]
        return len(told) == len(failing) or all(
            sum(bool(self.predicts([slip], v)) for v in told) >= LEAST_SHOWN for slip in slips
        )

    def _guesses(self, failing: Sequence[Verdict]) -> Iterator[tuple[Slip, ...]]:
        """Fewest mistakes first. Of several, all but one must explain some failure alone."""
        yield from ((slip,) for slip in self.slips)
        sample = spread(failing, TELLING_FAILURES)
        explained = {
            slip: sum(bool(self.predicts([slip], v)) for v in sample) for slip in self.slips
        }
        telling = sorted((s for s in self.slips if explained[s]), key=lambda s: -explained[s])
        yield from combinations(telling, 2)
        yield from ((a, b) for a in telling[:6] for b in self.slips if not explained[b])
        yield from combinations(telling[:12], 3)
