"""Loads an assignment whole, for an instructor: each problem gets its kind, which compiles it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cached_property, partial
from io import StringIO
from typing import Any

from grader.assignment.bundle import Bundle, find_folder
from grader.assignment.fields import mistake_at
from grader.assignment.reading import read_spec
from grader.assignment.spec import ProblemSpec, Spec
from grader.cases import spread
from grader.errors import GraderError
from grader.kinds.base import whole_kind
from grader.kinds.choosing import compiler_of, kind_of, with_their_imports
from grader.kinds.compiling import Compiler
from grader.play.chance import ADD_A_HOOK
from grader.run.lacks import beyond_the_sandbox
from grader.run.policy import Sandbox, Trust
from grader.run.runner import Runner
from grader.source.starters import imports_of, skeleton
from grader.source.usage import uses_sets
from grader.suite.breaches import broken_rules
from grader.suite.generating import draw_cases
from grader.suite.guide import Guide
from grader.suite.records import Problem, Suite
from grader.suite.reference import Reference
from grader.suite.solving import SolvingGuide
from grader.threads import side_by_side

CASES_REPEATED = 20
_OWN = Sandbox()
_VARIES = (
    "The reference of {} gave other answers on a second run, so right work may fail. It must not "
    "depend on how long it takes, or on anything outside its folder."
)
_TOO_MANY = (
    "The answers to {} are random, with too many outcomes to compare. A program that draws in "
    f"another way than the reference will wait for a person. {ADD_A_HOOK}"
)
_FOLLOWS_A_SET = (
    "The answers to {} depend on the order of a set, which differs from run to run in plain "
    'Python, so right work may fail. Sort the set in the reference, or add "order: ignore".'
)


class Assignment:
    def __init__(self, bundle: Bundle, spec: Spec, suite: Suite, sandbox: Sandbox) -> None:
        self.bundle, self.spec, self.suite = bundle, spec, suite
        self.sandbox = sandbox  # Programs are to run under the launcher that the reference had.

    def __reduce__(self) -> tuple[Any, ...]:
        return Assignment, (self.bundle, self.spec, self.suite, self.sandbox)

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

    def with_its_starter(self, problem: Problem) -> Problem:
        """Style is marked only on the lines that are not the starter's."""
        rubric = []
        for item in problem.rubric:
            if item.style:
                lines = tuple(line for line in self.starter(problem.id).split("\n") if line)
                item = item._replace(style=item.style._replace(starter=lines))
            rubric.append(item)
        return problem._replace(rubric=tuple(rubric))

    @property
    def doubts(self) -> list[str]:
        problems = self.suite.problems
        return [each.doubt for each in problems if each.doubt] + self.lacking_hooks

    @property
    def lacking_hooks(self) -> list[str]:
        return [
            _TOO_MANY.format(problem.id)
            for problem in self.suite.problems
            if not (problem.compare.holds or problem.compare.exact_draws)
            and any(case.sample and not case.sample.are_few for case in problem.cases)
        ]


def _answers_differ(reference: Reference, runner: Runner, problem: Problem, hash_seed: int) -> bool:
    """Whether a second run of the reference fails some of the checks that its first run gave."""
    sample = [*spread(problem.generated, CASES_REPEATED), *spread(problem.named, CASES_REPEATED)]
    cases = problem.kind.cheap_cases(sample)
    program = reference.program._replace(trust=Trust(hash_seed), tick=3 * reference.program.tick)
    runs = reference.observe(runner, cases, program)
    same = Guide(reference.bundle, reference.spec.hooks, {}).same
    judge = whole_kind(problem).judge(problem, runs, same if problem.compare.has_hook else None)
    return any(verdict.faults for verdict in map(judge.whole_case, cases, runs))


def _in_any_order_of_sets(reference: Reference, runner: Runner, problem: Problem) -> Problem:
    """Where the reference returns a list in no order of its own, it cannot be asking for one."""
    unordered = problem.compare._replace(ignored=(*problem.compare.ignored, "order"))
    has_lines = any(
        check.lines or check.captured for case in problem.cases for check in case.checks
    )
    for each in (problem, *[problem._replace(compare=unordered)] * (not has_lines)):
        if not any(_answers_differ(reference, runner, each, seed) for seed in (1, 2)):
            return each
    return problem._replace(doubt=_FOLLOWS_A_SET.format(problem.id))


@contextmanager
def _refusing_what_cannot_run(reference: Reference, runner: Runner) -> Iterator[None]:
    """This comes before any other complaint, of which it may be the cause."""
    try:
        yield
    finally:
        for text, lacks in runner.lacks.items():
            if need := beyond_the_sandbox(lacks, text):
                raise mistake_at(
                    reference.bundle, reference.spec.place, f"{reference.spec.id} {need}"
                )


def _compiled(compiler: Compiler, keep_going: bool) -> Problem:
    reference, spec = compiler.reference, compiler.spec
    try:
        with compiler.runner as runner, _refusing_what_cannot_run(reference, runner):
            problem, program = compiler.problem(), reference.program
            reads_clock = not program.imports.isdisjoint({"time", "datetime"})
            may_vary = reads_clock or not program.is_self_contained
            if may_vary and _answers_differ(reference, runner, problem, 0):
                raise mistake_at(reference.bundle, spec.place, _VARIES.format(spec.id))
            may_use_sets = uses_sets(program.statements) or reference.source.modules
            if may_use_sets and not problem.compare.holds:
                problem = _in_any_order_of_sets(reference, runner, problem)
            for breach in broken_rules(problem, program, runner) if problem.rules.require else ():
                if breach.is_idle:
                    message = (
                        f"in {spec.id}, no case makes the reference use {breach.rule}. Add one."
                    )
                    raise mistake_at(reference.bundle, spec.place, message)
    except GraderError as error:
        if not keep_going:
            raise
        return compiler.blank_problem()._replace(failure=str(error))
    return problem


def compiler_for(spec: ProblemSpec, whole: Spec, bundle: Bundle, sandbox: Sandbox) -> Compiler:
    """The generator runs now, so that problems that share one draw in their order."""
    for name in filter(bundle.has, bundle.solutions("right", spec.id, loose_too=True)):
        bundle.read(name)  # Repairs borrow from it, so it has to reach every worker.
    cases = with_their_imports(spec, bundle, [*spec.cases, *draw_cases(spec, bundle, whole.seed)])
    spec = spec._replace(cases=tuple(case for case in cases if case.name))
    kind = kind_of(spec, whole, bundle, cases)
    reference = Reference(bundle, spec, kind, whole.strict_ties)
    return compiler_of(spec)(reference, Runner(sandbox), [case for case in cases if not case.name])


def load_assignment(
    name_or_folder: str, keep_going: bool = False, sandbox: Sandbox = _OWN
) -> Assignment:
    """With `keep_going`, a failure of the grader's stays with its problem and is not raised."""
    bundle, specs = Bundle(find_folder(name_or_folder)), []
    with redirect_stdout(StringIO()):  # A hook may print.
        spec = read_spec(bundle)

        def job(problem: ProblemSpec) -> Callable[[], Problem]:
            compiler = compiler_for(problem, spec, bundle, sandbox)
            specs.append(compiler.spec)
            return partial(_compiled, compiler, keep_going)

        # While one reference runs, the next problem's cases are drawn.
        problems = tuple(side_by_side(map(job, spec.problems)))
    suite = Suite(spec.name, spec.title, spec.feedback, problems, False, bundle.digest())
    assignment = Assignment(bundle, spec._replace(problems=tuple(specs)), suite, sandbox)
    assignment.suite = suite._replace(problems=tuple(map(assignment.with_its_starter, problems)))
    return assignment
