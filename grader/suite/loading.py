"""Loads an assignment whole, for an instructor: its suite, and a guide that can solve."""

from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from functools import cached_property, partial
from io import StringIO
from typing import Any

from grader.assignment.bundle import Bundle, find_folder
from grader.assignment.reading import read_spec
from grader.assignment.spec import Spec
from grader.cases import Check, call_case, spread
from grader.errors import GraderError, UnusableError
from grader.kinds.choosing import kind_of
from grader.run.policy import Sandbox
from grader.run.runner import Runner
from grader.suite.compiling import Compiler
from grader.suite.guide import Cells, Guide, as_cells
from grader.suite.records import Problem, Suite
from grader.suite.reference import Reference, with_output_compared
from grader.threads import side_by_side
from grader.values import pack, unpack

CASES_REPEATED = 20
MOST_REMEMBERED = 50_000


class SolvingGuide(Guide):
    def __init__(self, reference: Reference, problem: Problem) -> None:
        super().__init__(reference.bundle, reference.spec.hooks, {})
        self.reference = reference
        self.mistakes = reference.spec.mistakes
        self.hidden = {call.packed for case in problem.named if case.hidden for call in case.calls}
        self.compares_output = any(call.lines is not None for call in problem.calls[:1])
        self.valid = self.hook("valid")
        self.known_traits: dict[bytes, tuple[str, ...]] = {}
        # Students with one mistake have their examples shrunk through the same inputs.
        self.solved: dict[bytes, Check | None] = {}
        # Without `valid`, a smaller input may be one that the statement rules out. With an item
        # switched off, it may be one that is no longer graded.
        self.can_solve = self.valid is not None and not reference.spec.switched_off

    def solve(self, runner: Runner, inputs: Sequence[list[Any]]) -> list[Check]:
        if len(self.solved) > MOST_REMEMBERED:
            self.solved.clear()
        wanted = list(map(pack, inputs))
        new = dict.fromkeys(packed for packed in wanted if packed not in self.solved)
        function = self.reference.kind.function
        cases = [
            call_case(function, packed, "", "reloaded") for packed in new if self._allows(packed)
        ]
        for case, run in zip(cases, self.reference.observe(runner, cases), strict=True):
            with suppress(UnusableError):  # The reference need not take an input that we made up.
                case = self.reference.solved(case, run)
                (new[case.steps[0].packed],) = (
                    with_output_compared(case) if self.compares_output else case
                ).checks
        self.solved |= new
        return [check for check in map(self.solved.get, wanted) if check]

    def _allows(self, packed: bytes) -> bool:
        try:
            return bool(packed not in self.hidden and self.valid and self.valid(*unpack(packed)))
        except (LookupError, TypeError, ValueError):
            return False

    def traits(self, call: Check) -> tuple[str, ...]:
        if call.packed not in self.known_traits:
            describe = self.hook("traits")
            self.known_traits[call.packed] = tuple(describe(*call.args)) if describe else ()
        return self.known_traits[call.packed]

    def expected_cells(self, call: Check) -> Cells:
        point = self.hook("expected_cells")
        return as_cells(point(*call.args)) if point else []


class Assignment:
    def __init__(self, bundle: Bundle, spec: Spec, suite: Suite) -> None:
        self.bundle, self.spec, self.suite = bundle, spec, suite

    def __reduce__(self) -> tuple[Any, ...]:
        return Assignment, (self.bundle, self.spec, self.suite)

    @cached_property
    def references(self) -> dict[str, Reference]:
        return {
            spec.id: Reference(self.bundle, spec, problem.kind, self.spec.strict_ties)
            for spec, problem in zip(self.spec.problems, self.suite.problems, strict=True)
        }

    @cached_property
    def guides(self) -> dict[str, Guide]:
        return {p.id: SolvingGuide(self.references[p.id], p) for p in self.suite.problems}

    def warnings_for_kits(self) -> list[str]:
        """A kit runs on the student's own Python, where a set may come out in another order."""
        with Runner(Sandbox()) as runner:
            unsteady = [
                f"The answers to {problem.id} depend on the order of a set, which differs between "
                "versions of Python, so right work may fail. Sort the set in the reference."
                for problem in self.suite.problems
                if any(
                    _answers_differ(self.references[problem.id], runner, problem, hash_seed)
                    for hash_seed in (1, 2)
                )
            ]
        return list(self.suite.warnings) or unsteady


def _answers_differ(reference: Reference, runner: Runner, problem: Problem, hash_seed: int) -> bool:
    """Whether a second run of the reference, on some of the cases, gives other answers."""
    cases = [*spread(problem.generated, CASES_REPEATED), *spread(problem.named, CASES_REPEATED)]
    trust = reference.program.trust
    program = reference.program._replace(trust=trust and trust._replace(hash_seed=hash_seed))
    for case, run in zip(cases, reference.observe(runner, cases, program), strict=True):
        for check, seen in zip(case.checks, run, strict=False):
            if (check.lines is not None and seen.compared_output != check.printed) or (
                seen.value and (seen.value not in check.accepted or seen.after != check.after)
            ):
                return True
    return False


def _compiled(compiler: Compiler, keep_going: bool) -> tuple[Problem, bool]:
    """The problem, and whether its reference gives other answers on a second run."""
    program = compiler.reference.program
    could_vary = not (
        program.is_self_contained and program.imports.isdisjoint({"time", "datetime"})
    )
    try:
        with compiler.runner as runner:
            problem = compiler.problem()
            return problem, could_vary and _answers_differ(compiler.reference, runner, problem, 0)
    except GraderError as error:
        if not keep_going:
            raise
        return compiler.blank_problem()._replace(failure=str(error)), False


def load_assignment(name_or_folder: str, keep_going: bool = False) -> Assignment:
    """With `keep_going`, a failure of the grader's stays with its problem and is not raised."""
    bundle = Bundle(find_folder(name_or_folder))
    with redirect_stdout(StringIO()):  # A hook may print.
        spec = read_spec(bundle)
        references = [
            Reference(bundle, each, kind_of(each, bundle), spec.strict_ties)
            for each in spec.problems
        ]
        # While one reference runs, the next problem's cases are drawn.
        compilers = (Compiler(each, Runner(Sandbox()), spec.seed) for each in references)
        done = side_by_side(partial(_compiled, each, keep_going) for each in compilers)
    warnings = tuple(
        f"The reference of {problem.id} gave other answers on a second run, so right work may "
        "fail. It must not depend on the clock, or on `secrets`."
        for problem, varies in done
        if varies
    )
    problems = tuple(problem for problem, _ in done)
    suite = Suite(spec.name, spec.title, spec.feedback, problems, False, warnings, bundle.digest())
    return Assignment(bundle, spec, suite)
