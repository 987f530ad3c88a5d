"""Names a known mistake, or a few together, only if it predicts every answer that was given."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from grader.assignment.spec import Mistake
from grader.cases import spread
from grader.explain.inquiry import Inquiry
from grader.judge.answers import match_answer
from grader.judge.verdicts import Verdict
from grader.tagging import tag
from grader.values import pack

MOST_COMBINATIONS = 4000
TELLING_FAILURES = 12


class Slip(NamedTuple):
    mistake: Mistake
    form: str


def _as_mapping(slips: Sequence[Slip]) -> Mapping[str, str]:
    return {slip.mistake.id: slip.form for slip in slips}


class Namer:
    def __init__(self, inquiry: Inquiry, variant: Callable[..., Any]) -> None:
        self.inquiry, self.variant = inquiry, variant
        self.slips = [Slip(m, form) for m in inquiry.guide.mistakes for form in m.forms]

    def predicts(self, slips: Sequence[Slip], verdict: Verdict) -> bool:
        return self._predicts(_as_mapping(slips), verdict)

    def _predicts(self, slips: Mapping[str, str], verdict: Verdict) -> bool:
        call, observation = verdict.call, verdict.observation
        assert call is not None
        args = call.args
        raised = observation.error.type_name if observation.error else None
        if observation.stop and not raised:
            return False
        try:
            for answer in self.variant(slips, *args):
                if isinstance(answer, type) or raised:
                    if getattr(answer, "__name__", None) == raised:
                        return True
                elif self._is_answer(answer, verdict) and self._left_alike(args, verdict):
                    return True
        except (LookupError, ValueError):
            pass  # Not every pair of mistakes makes sense together.
        return False

    def _is_answer(self, answer: Any, verdict: Verdict) -> bool:
        tagged, value = tag(answer), verdict.observation.value
        key_order = self.inquiry.problem.key_order
        return tagged == value or match_answer(value, (tagged,), key_order, ()).answer is not None

    def _left_alike(self, args: list[Any], verdict: Verdict) -> bool:
        if not self.inquiry.acts_on_arguments or verdict.call is None:
            return True
        after = verdict.observation.after
        return tag(args) == after if after else pack(args) == verdict.call.packed

    def name(self, failing: Sequence[Verdict], passing: Sequence[Verdict]) -> tuple[Slip, ...]:
        # A wrong guess should fall at its first check, so whichever check felled the last leads.
        checks = [*spread(failing, 8), *spread(passing, 16), *failing, *passing]
        for count, slips in enumerate(self._guesses(failing)):
            if count == MOST_COMBINATIONS:
                break
            mapping = _as_mapping(slips)
            if len(mapping) < len(slips):
                continue
            miss = next((n for n, v in enumerate(checks) if not self._predicts(mapping, v)), None)
            if miss is None:
                return slips
            checks.insert(0, checks.pop(miss))
        return ()

    def _guesses(self, failing: Sequence[Verdict]) -> Iterator[tuple[Slip, ...]]:
        """Fewest mistakes first. Of several, all but one must explain some failure alone."""
        yield from ((slip,) for slip in self.slips)
        sample = spread(failing, TELLING_FAILURES)
        explained = {slip: sum(self.predicts([slip], v) for v in sample) for slip in self.slips}
        telling = sorted((s for s in self.slips if explained[s]), key=lambda s: -explained[s])
        yield from combinations(telling, 2)
        yield from ((a, b) for a in telling[:6] for b in self.slips if not explained[b])
        yield from combinations(telling[:12], 3)
