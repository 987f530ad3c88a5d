"""Loads an assignment whole, for an instructor: its suite, and a guide that can solve."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from functools import cached_property, partial
from io import StringIO
from typing import Any

from grader.assignment.bundle import Bundle, find_folder
from grader.assignment.fields import mistake_at
from grader.assignment.reading import read_spec
from grader.assignment.recipes import fits
from grader.assignment.spec import ProblemSpec, Recipe, Spec
from grader.cases import Case, Check, spread
from grader.errors import GraderError, UnusableError
from grader.kinds.choosing import kind_of, with_their_imports
from grader.run.policy import Sandbox
from grader.run.runner import Runner
from grader.source.starters import imports_of, skeleton
from grader.source.usage import globals_used
from grader.suite.compiling import Compiler
from grader.suite.drawing import draw_cases
from grader.suite.guide import Cells, Guide, Prediction, as_cells
from grader.suite.records import Problem, Suite
from grader.suite.reference import Reference, with_output_compared
from grader.tagging import tag
from grader.threads import side_by_side
from grader.values import pack, unpack, untag

CASES_REPEATED = 20
MOST_REMEMBERED = 50_000
_MOST_STEPS = ("steps", 100_000)
_VARIES = (
    "The reference of {} gave other answers on a second run, so right work may fail. "
    "It must not depend on the clock, or on `secrets`."
)


class SolvingGuide(Guide):
    def __init__(self, reference: Reference, problem: Problem) -> None:
        super().__init__(reference.bundle, reference.spec.hooks, {})
        self.reference = reference
        self.mistakes = reference.spec.mistakes
        self.printing = problem.printing
        self.constant_names = _constant_names(reference, problem)
        self.acts_on_arguments = problem.acts_on_arguments
        self.hidden = {case.question for case in problem.named if case.hidden}
        self.hidden_calls = {c.packed for case in problem.named if case.hidden for c in case.calls}
        self.known_traits: dict[bytes, tuple[str, ...]] = {}
        # Students with one mistake have their examples shrunk through the same inputs.
        self.solved: dict[object, Case | None] = {}
        spec, self.valid = reference.spec, self.hook("valid")
        # With a generator too, `valid` may well allow more than the recipes give.
        has_own_rule = self.valid and ("generator" in spec.hooks or spec.format < 2)
        self.recipes = spec.random.values if spec.random and not has_own_rule else None
        # In format 1 only `valid` tells an input that the statement allows. With an item switched
        # off, a smaller input may be one that is no longer graded.
        self.can_solve = bool(self.valid or spec.format > 1) and not spec.switched_off

    def allows(self, values: list[Any]) -> bool:
        try:
            if self.recipes and not fits(Recipe("tuple", self.recipes), tuple(values)):
                return False
            return bool(self.valid(*unpack(pack(values))) if self.valid else self.recipes)
        except (LookupError, TypeError, ValueError):
            return False

    def solve(self, runner: Runner, cases: Sequence[Case]) -> list[Case]:
        if len(self.solved) > MOST_REMEMBERED:
            self.solved.clear()
        keys = [(case.steps, case.setting) for case in cases]
        new = {
            key: case._replace(item="", checks=())
            for key, case in zip(keys, cases, strict=True)
            if key not in self.solved
            and case.question not in self.hidden
            and case.steps[0].packed not in self.hidden_calls
        }
        # It may never end on one. Each is an item of its own, so that the others still run.
        apart = [case._replace(item=str(number)) for number, case in enumerate(new.values())]
        watch = _MOST_STEPS if self.reference.kind.is_thorough else None
        runs = self.reference.observe(runner, apart, watch=watch)
        for (key, case), run in zip(new.items(), runs, strict=True):
            self.solved[key] = None
            with suppress(UnusableError):  # The reference need not take an input that we made up.
                self.solved[key] = with_output_compared(
                    self.reference.solved(case, run), self.printing
                )
        return [case for case in map(self.solved.get, keys) if case]

    def predictions(self, slips: Mapping[str, str], call: Check) -> Iterator[Prediction]:
        variant, args = self.hook("variant"), call.args
        with suppress(LookupError, ValueError):  # Not every pair of mistakes makes sense together.
            for answer in variant(slips, *args) if variant else ():
                if isinstance(answer, type):
                    yield Prediction("", None, answer.__name__)
                else:
                    is_changed = self.acts_on_arguments and pack(args) != call.packed
                    yield Prediction(tag(answer), tag(args) if is_changed else None)

    def right_programs(self) -> list[str]:
        folders = ("solutions/right", f"solutions/right/{self.reference.spec.id}")
        samples = (
            text for name, text in self.bundle.files.items() if name.rpartition("/")[0] in folders
        )
        return [self.reference.source.text, *samples]

    def traits(self, call: Check) -> tuple[str, ...]:
        if call.packed not in self.known_traits:
            describe = self.hook("traits")
            self.known_traits[call.packed] = tuple(describe(*call.args)) if describe else ()
        return self.known_traits[call.packed]

    def expected_cells(self, call: Check) -> Cells:
        point = self.hook("expected_cells")
        return as_cells(point(*call.args)) if point else []


def _constant_names(reference: Reference, problem: Problem) -> dict[object, dict[object, str]]:
    """A key stands for constants if it has just the values of those that the reference uses."""
    constants = problem.kind.constants
    statements = reference.program.statements if constants and problem.key_order else ()
    used = {
        constants[name] for each in statements for name in globals_used(each) if name in constants
    }
    answers = [untag(each) for each in {call.accepted[0] for call in problem.calls if used}]
    return {
        key: {value: name for name, value in constants.items()}
        for key in problem.key_order
        if used
        and {repr(each.get(key)) for each in answers if isinstance(each, dict)}
        == {*map(repr, used)}
    }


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

    def starter(self, problem_id: str) -> str:
        """One for all the problems that share this one's file."""
        own = self.references[problem_id]
        sharing = [
            each for each in self.references.values() if each.kind.file_name == own.kind.file_name
        ]
        if name := next(filter(None, (each.spec.starter for each in (own, *sharing))), None):
            return self.bundle.read(name)
        parts = (part for each in sharing for part in skeleton(each.source.text, each.kind.names))
        lines = (x for e in sharing for x in imports_of(e.source.text, dict(e.kind.supplied)))
        whole = filter(None, ("".join(dict.fromkeys(lines)), *dict.fromkeys(parts)))
        return "\n\n".join(whole) or f"# {own.spec.title}\n"

    def warnings_for_kits(self) -> list[str]:
        """A kit runs on the student's own Python, where a set may come out in another order."""
        with Runner(Sandbox()) as runner:
            unsteady = [
                f"The answers to {problem.id} depend on the order of a set, which differs between "
                "versions of Python, so right work may fail. Sort the set in the reference."
                for problem in self.suite.problems
                if not ("order" in problem.compare.ignored or problem.compare.has_hook)
                and any(
                    _answers_differ(self.references[problem.id], runner, problem, hash_seed)
                    for hash_seed in (1, 2)
                )
            ]
        return list(self.suite.warnings) or unsteady


def _answers_differ(reference: Reference, runner: Runner, problem: Problem, hash_seed: int) -> bool:
    """Whether a second run of the reference, on some of the cases, gives other answers."""
    cases = [*spread(problem.generated, CASES_REPEATED), *spread(problem.named, CASES_REPEATED)]
    if cases and cases[0].action in ("test", "suite"):
        return False  # They hold no answer of the reference's.
    trust = reference.program.trust
    program = reference.program._replace(trust=trust and trust._replace(hash_seed=hash_seed))
    for case, run in zip(cases, reference.observe(runner, cases, program), strict=True):
        for check, seen in zip(case.checks, run, strict=False):
            is_same_value = seen.value in check.accepted and check.plain in ("", seen.plain)
            if (
                (check.lines is not None and seen.compared_output != check.printed)
                or (seen.value and (not is_same_value or seen.after != check.after))
                or seen.written != check.written
                or bool(check.raises) != (seen.stop in ("exception", "forbidden"))
            ):
                return True
    return False


def _compiled(compiler: Compiler, keep_going: bool) -> tuple[Problem, bool]:
    """The problem, and whether its reference gives other answers on a second run."""
    reference, spec = compiler.reference, compiler.spec
    try:
        with compiler.runner as runner:
            problem, program = compiler.problem(), reference.program
            is_steady = program.is_self_contained and program.imports.isdisjoint(
                {"time", "datetime"}
            )
            varies = not is_steady and _answers_differ(reference, runner, problem, 0)
    except GraderError as error:
        if not keep_going:
            raise
        return compiler.blank_problem()._replace(failure=str(error)), False
    if varies and spec.format > 1:
        raise mistake_at(reference.bundle, spec.place, _VARIES.format(spec.id))
    return problem, varies


def compiler_for(spec: ProblemSpec, whole: Spec, bundle: Bundle) -> Compiler:
    """The generator runs now, so that problems that share one draw in their order."""
    for name in filter(bundle.has, bundle.solutions("right", spec.id, loose_too=True)):
        bundle.read(name)  # Repairs borrow from it, so it has to reach every worker.
    cases = with_their_imports(spec, bundle, [*spec.cases, *draw_cases(spec, bundle, whole.seed)])
    spec = spec._replace(cases=tuple(case for case in cases if case.name))
    drawn = [case for case in cases if not case.name]
    reference = Reference(bundle, spec, kind_of(spec, whole, bundle, cases), whole.strict_ties)
    return Compiler(reference, Runner(Sandbox()), drawn)


def load_assignment(name_or_folder: str, keep_going: bool = False) -> Assignment:
    """With `keep_going`, a failure of the grader's stays with its problem and is not raised."""
    bundle, specs = Bundle(find_folder(name_or_folder)), []
    with redirect_stdout(StringIO()):  # A hook may print.
        spec = read_spec(bundle)

        def job(problem: ProblemSpec) -> Callable[[], tuple[Problem, bool]]:
            compiler = compiler_for(problem, spec, bundle)
            specs.append(compiler.spec)
            return partial(_compiled, compiler, keep_going)

        # While one reference runs, the next problem's cases are drawn.
        done = side_by_side(map(job, spec.problems))
    warnings = tuple(_VARIES.format(problem.id) for problem, varies in done if varies)
    problems = tuple(problem for problem, _ in done)
    suite = Suite(spec.name, spec.title, spec.feedback, problems, False, warnings, bundle.digest())
    return Assignment(bundle, spec._replace(problems=tuple(specs)), suite)
