"""Judges a program on a case whose answer is random."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, lgamma, log

from grader.cases import Case, Check, Sample, output_lines
from grader.judge.channels.base import Difference, Sides
from grader.judge.channels.ending import ends_alike
from grader.judge.channels.value import answer_text
from grader.judge.faults import CANNOT_TELL, WRONG_ANSWER
from grader.judge.judging import Judge
from grader.judge.verdicts import Verdict
from grader.play.outcomes import SURE, Outcomes, is_same, reseeded
from grader.run.observations import Observation, Run
from grader.run.session import Session
from grader.suite.records import Problem
from grader.values import shortened, shown, untag

# The chance that any outcome of any case seems to come too often or too seldom in a right program.
FALSE_ALARM = 5e-7
ADD_A_HOOK = 'Add "holds" or "talk" to say what is right, or else "draws: exact".'
TOO_MANY = (
    "This program draws its random numbers in another way than the reference, and the outcomes "
    f"are too many to compare. {ADD_A_HOOK}"
)


@dataclass(frozen=True)
class OfChance(Difference):
    """What is wrong with many runs taken together."""

    heading: str
    what: str  # the rest of a sentence about the program
    expected: str
    actual: str

    kind = "wrong_outcomes"

    @property
    def title(self) -> str:
        return self.heading

    def sentence(self) -> str:
        subject = "These steps" if self.step.case.steps[1:] else self.step.subject
        return f"{subject} {self.what}"

    def sides(self) -> Sides:
        return Sides(self.expected, self.actual)


def chance_of_so_few(fewer: int, more: int) -> float:
    """That a fair coin, tossed so often in all, falls at least as unevenly."""
    tosses = fewer + more
    whole = lgamma(tosses + 1) - tosses * log(2)
    return 2 * sum(exp(whole - lgamma(n + 1) - lgamma(tosses - n + 1)) for n in range(fewer + 1))


def uneven(ours: Sequence[int], theirs: Sequence[int], limit: float) -> list[int]:
    """The outcomes that two programs do not give equally often, by McNemar's exact test.

    Take the seeds under which only one of them gives an outcome. If both give it equally often,
    then which one did is the toss of a coin, however alike or unlike their ways of drawing are.
    """
    differing = [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]]
    only_ours, only_theirs = (Counter(pair[side] for pair in differing) for side in (0, 1))
    outcomes = sorted(set(theirs))
    return [
        each
        for each in outcomes
        if chance_of_so_few(*sorted([only_ours[each], only_theirs[each]])) < limit / len(outcomes)
    ]


def _text(problem: Problem, seen: Observation, has_value: bool) -> str:
    """What a step gave. If the reference gives a value there, nothing else is an answer."""
    if seen.error and not seen.is_leaving:
        return seen.error.type_name
    if has_value and seen.value:
        return answer_text(problem, seen.value)
    written = (f"{name}: {text}" for name, text in seen.written.items())
    lines = output_lines("\n".join([seen.compared_output.rstrip(), *written]).lstrip("\n"))
    return "\n".join(lines) or (shown(untag(seen.after)) if seen.after else "")


class Gamble:
    """One program's runs of one case, under the seeds of the reference's sample."""

    def __init__(self, session: Session, judge: Judge, case: Case, sample: Sample) -> None:
        self.case, self.sample, self.problem = case, sample, judge.problem
        self.cases = reseeded(case, len(sample.order), sample.start)
        self.runs = session.run(self.cases)
        self.has_time = session.seconds > 0
        self.counts = Counter(self.runs)
        self.first = {run: n for n, run in reversed(list(enumerate(self.runs)))}
        self.judge = Judge(self.problem, list(self.counts), judge.same, judge.holds)
        self.outcomes = Outcomes(self.judge, case, sample.outcomes)

    def verdict(self) -> Verdict:
        if not self.has_time:
            reason = f"This program is too slow to be tried with {len(self.runs):,} seeds."
            return self._unsure(f'{reason} Raise "total_seconds", or mark it by hand.')
        if len(self.counts) == len(self.sample.outcomes) == 1:
            return self._beside_the_reference(0)
        pairs = list(zip(self.runs, self.sample.order, strict=True))
        firsts = {pair: number for number, pair in reversed(list(enumerate(pairs)))}
        compare = self.problem.compare
        if self.sample.are_few:
            return self._by_outcomes()
        verdicts = list(map(self._beside_the_reference, sorted(firsts.values())))
        wrong = [each for each in verdicts if not is_same(each)]
        if stopped := [each for each in wrong if self._has_crashed(each)]:
            return stopped[0]
        if compare.exact_draws or not wrong or (compare.holds and len(self.counts) > 1):
            worst = (*wrong, *(each for each in verdicts if each.faults), verdicts[0])[0]
            return worst if worst.faults else self._constant() or worst
        if compare.holds:
            return wrong[0]
        return self._of_another_form() or self._constant() or self._unsure(TOO_MANY)

    def _beside_the_reference(self, number: int, judge: Judge | None = None) -> Verdict:
        checks = self.sample.outcomes[self.sample.order[number]]
        case = self.cases[number]._replace(checks=checks)
        return (judge or self.judge).whole_case(case, self.runs[number])

    def _has_crashed(self, verdict: Verdict) -> bool:
        """It has not if the reference, too, ends in that way under some seed."""
        ends = (checks[-1] for checks in self.sample.outcomes if not checks[-1].returns)
        return verdict.has_stopped and not any(ends_alike(e, verdict.observation) for e in ends)

    def _by_outcomes(self) -> Verdict:
        theirs = Counter(self.sample.order)
        seen_once = sum(count == 1 for count in theirs.values())
        found: dict[Run, tuple[int, Verdict]] = {}
        strays: list[Run] = []
        # A crash decides, so those come first.
        for run in sorted(self.counts, key=lambda run: (not run[-1].stop, self.first[run])):
            match = self.outcomes.find(run, self.outcomes.likely(run))
            if match := match or self.outcomes.find(run, range(len(theirs))):
                found[run] = match
                continue
            if self._has_crashed(verdict := self._beside_the_reference(self.first[run])):
                return verdict
            strays.append(run)
            # Outcomes that the reference gave only once show how many it has not given at all.
            if sum(self.counts[each] for each in strays) >= SURE + 10 * seen_once:
                return self._stray(max(strays, key=self.counts.__getitem__))
        ours = [found[run][0] if run in found else -1 for run in self.runs]
        limit = FALSE_ALARM / sum(bool(case.sample) for case in self.problem.cases)
        if odd := uneven(ours, self.sample.order, limit):
            return self._constant() or self._uneven(odd, Counter(ours), theirs)
        if slips := [(run, verdict) for run, (_, verdict) in found.items() if verdict.faults]:
            run, verdict = slips[0]
            return verdict._replace(case=self.cases[self.first[run]])
        may_stray = 10 + 3 * seen_once if min(theirs.values()) < 10 else 0
        if ours.count(-1) > may_stray:
            return self._unsure(
                f"Now and then this program gives {shortened(self._ours(strays[0]), 120)}, which "
                f"the reference did not in {len(ours):,} tries. {ADD_A_HOOK}"
            )
        return next(iter(found.values()))[1]

    def _of_another_form(self) -> Verdict | None:
        """Whether the answers differ in more than their numbers, or in their type or length."""
        compare = self.problem.compare._replace(tolerance=1e299, has_hook=False)
        loose = Judge(self.problem._replace(compare=compare), list(self.counts))
        known = [(_as_seen(self.case, checks), checks) for checks in self.sample.outcomes]
        if all(not loose.whole_case(self.outcomes.cases[0], run).faults for run, _ in known):
            verdicts = (self._beside_the_reference(n, loose) for n in range(len(self.runs)))
            unlike = [n for n, verdict in enumerate(verdicts) if not is_same(verdict)]
        else:
            shapes = {_shape(run) for run, _ in known}
            kept = 2 if len(shapes) == 1 else 1
            allowed = {shape[:kept] for shape in shapes}
            unlike = [n for n, run in enumerate(self.runs) if _shape(run)[:kept] not in allowed]
        if len(unlike) < SURE:
            return None
        ours, theirs = self._ours(self.runs[unlike[0]]), self._theirs(self.sample.order[0])
        what = "gave an answer of another form than a right one has, whatever is drawn."
        heading = "The answer has the wrong form"
        return self._wrong(unlike[0], heading, what, f"something like this:\n{theirs}", ours)

    def _constant(self) -> Verdict | None:
        order = self.sample.order
        if len(self.counts) > 1 or len(order) - max(Counter(order).values()) < SURE:
            return None
        ours = self._ours(self.runs[0])
        what = f"gave the same answer in all of {len(order):,} tries. It should be random."
        return self._wrong(0, "The answer never varies", what, "answers that vary", ours)

    def _stray(self, run: Run) -> Verdict:
        ours, theirs = self._ours(run), self._theirs(self.sample.order[0])
        tries = len(self.runs)
        what = f"gave {_in_a_sentence(ours)}. A right program did not, in {tries:,} tries."
        expected = f"an answer such as this:\n{theirs}"
        return self._wrong(self.first[run], "An answer that should not come", what, expected, ours)

    def _uneven(self, odd: Sequence[int], ours: Counter[int], theirs: Counter[int]) -> Verdict:
        outcome = min(odd, key=lambda each: (bool(ours[each]), -abs(ours[each] - theirs[each])))
        text, tries = _in_a_sentence(self._theirs(outcome)), len(self.runs)
        due = f"about {float(f'{theirs[outcome]:.2g}'):,.0f} times"
        given = f"{ours[outcome]:,} time{'' if ours[outcome] == 1 else 's'}"
        heading, did = "Some answers come too often", f"gave {text} in {ours[outcome]:,} of"
        if not ours[outcome]:
            heading, did = "One answer never comes", f"never gave {text} in"
        what = f"{did} {tries:,} tries. That should come {due}."
        return self._wrong(0, heading, what, *(f"{text}: {n} in {tries:,}" for n in (due, given)))

    def _wrong(self, number: int, *words: str) -> Verdict:
        case, run = self.cases[number], self.runs[number]
        last = min(len(run), len(case.checks)) - 1
        step = self.judge.step_run(case, case.checks[last], run[last], last)
        difference = OfChance(step, (WRONG_ANSWER,), *words)
        verdict = Verdict(
            case.item, case, step.check, step.seen, (WRONG_ANSWER,), (), (difference,)
        )
        return verdict._replace(run=run, step=last) if step.is_statement else verdict

    def _unsure(self, reason: str) -> Verdict:
        case, seen = self.case, self.runs[0][-1]
        return Verdict(case.item, case, case.checks[-1], seen, (CANNOT_TELL,), cannot_tell=reason)

    def _ours(self, run: Run) -> str:
        valued = {n for each in self.sample.outcomes for n, c in enumerate(each) if c.has_value}
        texts = filter(None, (_text(self.problem, seen, n in valued) for n, seen in enumerate(run)))
        return shortened(", then ".join(texts) or "nothing", 1000)

    def _theirs(self, outcome: int) -> str:
        checks = self.sample.outcomes[outcome]
        return checks[-1].raises or self._ours(_as_seen(self.case, checks))


def _as_seen(case: Case, checks: Sequence[Check]) -> Run:
    """The reference's run, as far as its checks have kept it."""
    run = []
    for check in checks:
        seen = Observation(after=check.after, captured=check.captured, reads=check.reads)
        if case.runs_script:
            run.append(seen._replace(ends_script=True, output=check.printed, answer=check.printed))
        else:
            run.append(seen._replace(value=check.accepted[0], printed=check.printed))
    return tuple(run)


def _shape(run: Run) -> tuple[object, object]:
    """The last answer's type, and its length if it has one."""
    value = untag(run[-1].value or "null")
    if value is None:
        return None, None
    sort = float if type(value) is int else type(value)
    return sort, len(value) if isinstance(value, str | list | tuple | set | dict) else None


def _in_a_sentence(text: str) -> str:
    return repr(shortened(text, 160)) if "\n" in text else shortened(text, 160)
