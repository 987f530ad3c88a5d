"""Finds the cases whose answers are random, and keeps a sample of the reference's with each."""

from collections import Counter
from collections.abc import Callable, Sequence

from grader.cases import Case, Sample, Start, spread
from grader.judge.judging import Judge
from grader.play.outcomes import Outcomes, reseeded
from grader.run.observations import Run
from grader.run.runner import Runner
from grader.run.session import Watch
from grader.source.outline import outline
from grader.suite.guide import Guide
from grader.suite.records import Problem
from grader.suite.reference import Reference, with_output_compared

SOURCES = frozenset({"random", "secrets", "uuid", "urandom"})
MOST_GENERATED = 20
MOST_OUTCOMES = 400
# How many seeds a case gets: if a run of it is long, at first, and if its outcomes are few.
FOR_A_LONG_RUN, AT_FIRST, TO_COMPARE, FOR_EACH_OUTCOME = 60, 400, 4000, 80
_SHORT_RUN = Watch("steps", 5000)
Complain = Callable[[Case], None]


def may_draw(reference: Reference) -> bool:
    texts = (reference.source.text, *dict(reference.source.modules).values())
    texts += tuple(str(code, "latin-1") for n, code in reference.spec.supplied if n.endswith(".py"))
    return any(SOURCES & (each.imports | each.mentioned) for each in map(outline, texts))


def with_samples(problem: Problem, reference: Reference, runner: Runner, held: Complain) -> Problem:
    """`held` is shown each answer of the reference, so that it can refuse the assignment."""
    same = Guide(reference.bundle, reference.spec.hooks, {}).same
    judge = Judge(problem, (), same if problem.compare.has_hook else None)

    def sampled(cases: Sequence[Case]) -> tuple[Case, ...]:
        return tuple(_Sampler(reference, runner, judge, case, held).case() for case in cases)

    # Thousands of runs of each of hundreds of inputs would take minutes for every student.
    named, some = sampled(problem.named), sampled(spread(problem.generated, MOST_GENERATED))
    # If any case varies, a program may be right on the others by luck, so all keep their samples.
    if not any(case.sample and case.sample.outcomes[1:] for case in (*some, *named)):
        return problem
    owned = {case.item for case in some}
    others = {case.item: case for case in problem.generated[::-1] if case.item not in owned}
    return problem._replace(named=named, generated=some + sampled([*others.values()]))


class _Sampler:
    def __init__(
        self, reference: Reference, runner: Runner, judge: Judge, case: Case, held: Complain
    ) -> None:
        self.reference, self.runner, self.plain, self.held = reference, runner, case, held
        self.outcomes, self.problem = Outcomes(judge, case), judge.problem
        self.numbers: dict[Run, int] = {}
        self.order: list[int] = []

    def case(self) -> Case:
        if self.plain.is_played:
            return self.plain
        tried = self.reference.observe(self.runner, self._cases(3), watch=_SHORT_RUN)
        # Apart from files, what is captured is a drawing or a chart, which is slow to make.
        is_long = any(
            run[-1].stop == "steps" or len(run[-1].captured) > len(run[-1].written) for run in tried
        )
        runs = self._runs(FOR_A_LONG_RUN if is_long else AT_FIRST, "refreshed")
        start: Start = "refreshed"
        if self._runs(len(runs), "as_left") == runs:
            # It keeps nothing between calls, so a program has to draw afresh in each, too.
            start = "as_left"
        self._sort(runs)
        compare = self.problem.compare
        are_few = not (compare.holds or compare.exact_draws) and (
            len(self.outcomes.cases) == 1 or (not is_long and self._grown(start))
        )
        order = self.order if are_few else self.order[: len(runs)]
        kept = self.outcomes.cases[: max(order) + 1]
        sample = Sample(start, tuple(each.checks for each in kept), tuple(order), are_few)
        return self.plain._replace(sample=sample)

    def _cases(self, count: int, start: Start = "refreshed") -> list[Case]:
        return reseeded(self.plain, count, start)

    def _runs(self, count: int, start: Start) -> list[Run]:
        cases = self._cases(count, start)[len(self.order) :]
        return self.reference.observe(self.runner, cases)

    def _sort(self, runs: Sequence[Run]) -> None:
        for run in runs:
            if run not in self.numbers:
                self.numbers[run] = self._outcome_of(run)
            self.order.append(self.numbers[run])

    def _outcome_of(self, run: Run) -> int:
        found = self.outcomes.find(run, self.outcomes.likely(run))
        if found and not found[1].faults:
            return found[0]
        # Under another seed, the input that was enough for one game may run out.
        solved = self.reference.solved(self.plain, run, raises="EOFError")
        solved = with_output_compared(solved, self.problem.printing)
        self.held(solved)
        return self.outcomes.add(solved.checks)

    def _grown(self, start: Start) -> bool:
        """Whether the outcomes are few. If so, the sample has grown until each is common in it."""
        known = self.outcomes.cases
        if len(known) > 0.7 * len(self.order):  # More than the most would give as many as this.
            return False
        self._sort(self._runs(TO_COMPARE, start))
        if len(known) > MOST_OUTCOMES:
            return False
        self._sort(self._runs(FOR_EACH_OUTCOME * len(known), start))
        seen_once = sum(count == 1 for count in Counter(self.order).values())
        return seen_once <= len(self.order) // 100
