"""Names a known mistake, or a few together, only if it predicts every answer that was given."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from grader.assignment.spec import Mistake
from grader.cases import spread
from grader.inquiry import Inquiry
from grader.judge.answers import match_answer
from grader.judge.verdicts import Verdict

MOST_COMBINATIONS = 4000
SAMPLED_FAILURES = 12
LEAST_SHOWN = 3


class MistakeForm(NamedTuple):
    mistake: Mistake
    form: str


def _as_mapping(mistakes: Sequence[MistakeForm]) -> Mapping[str, str]:
    return {made.mistake.id: made.form for made in mistakes}


class Namer:
    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry = inquiry
        self.mistakes = [MistakeForm(m, form) for m in inquiry.guide.mistakes for form in m.forms]

    def predicts(self, mistakes: Sequence[MistakeForm], verdict: Verdict) -> bool | None:
        """None if a kit has no prediction for that call."""
        return self._predicts(_as_mapping(mistakes), verdict)

    def _predicts(self, mistakes: Mapping[str, str], verdict: Verdict) -> bool | None:
        seen = verdict.observation
        predictions = self.inquiry.guide.predictions(mistakes, verdict.check)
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

    def name(
        self, failing: Sequence[Verdict], passing: Sequence[Verdict]
    ) -> tuple[MistakeForm, ...]:
        guide = self.inquiry.guide
        failing, passing = (
            [v for v in each if guide.predictions({}, v.check) is not None]
            for each in (failing, passing)
        )
        # A wrong guess should fall at its first check, so whichever check felled the last leads.
        checks = [*spread(failing, 8), *spread(passing, 16), *failing, *passing]
        for count, mistakes in enumerate(self._guesses(failing) if failing else ()):
            if count == MOST_COMBINATIONS:
                break
            mapping = _as_mapping(mistakes)
            if len(mapping) < len(mistakes):
                continue
            miss = next(
                (n for n, v in enumerate(checks) if self._predicts(mapping, v) is False), None
            )
            if miss is not None:
                checks.insert(0, checks.pop(miss))
            elif len(mistakes) == 1 or self._is_borne_out(mistakes, failing):
                return () if self._has_a_rival(mistakes, checks) else mistakes
        return ()

    def _has_a_rival(self, mistakes: Sequence[MistakeForm], checks: Sequence[Verdict]) -> bool:
        """Whether another mistake fits a kit's few predictions too, though it is not the same."""
        tables = self.inquiry.guide.predicted.wrong
        own = [tables.get((made.mistake.id, made.form)) for made in mistakes]
        return any(
            tables[other.mistake.id, other.form] not in own
            and all(self.predicts([other], v) for v in checks)
            for other in self.mistakes
            if tables and other.mistake != mistakes[0].mistake
        )

    def _is_borne_out(self, mistakes: Sequence[MistakeForm], failing: Sequence[Verdict]) -> bool:
        """A kit cannot tell what two mistakes do where both apply, so each has to show alone."""
        told = [verdict for verdict in failing if self.predicts(mistakes, verdict)]
        return len(told) == len(failing) or all(
            sum(bool(self.predicts([made], v)) for v in told) >= LEAST_SHOWN for made in mistakes
        )

    def _guesses(self, failing: Sequence[Verdict]) -> Iterator[tuple[MistakeForm, ...]]:
        """Fewest mistakes first. Of several, all but one must explain some failure alone."""
        yield from ((made,) for made in self.mistakes)
        sample = spread(failing, SAMPLED_FAILURES)
        explained = {
            made: sum(bool(self.predicts([made], v)) for v in sample) for made in self.mistakes
        }
        likely = sorted((s for s in self.mistakes if explained[s]), key=lambda s: -explained[s])
        yield from combinations(likely, 2)
        yield from ((a, b) for a in likely[:6] for b in self.mistakes if not explained[b])
        yield from combinations(likely[:12], 3)
