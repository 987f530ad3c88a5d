"""Loads an assignment whole, for an instructor: its suite, and a guide that can solve."""

from functools import cached_property
from typing import Any

from grader.assignment.bundle import Bundle, find_folder
from grader.assignment.compiling import compile_problem
from grader.assignment.guide import Cells, Guide, as_cells
from grader.assignment.reading import read_spec
from grader.assignment.solver import Solver
from grader.assignment.spec import Spec
from grader.assignment.suite import Call, Problem, Suite
from grader.errors import UnusableError
from grader.values import pack, unpack


class SolvingGuide(Guide):
    can_solve = True

    def __init__(self, solver: Solver, problem: Problem) -> None:
        super().__init__(solver.bundle, solver.spec.hooks, {})
        self.solver = solver
        self.mistakes = solver.spec.mistakes
        self.hidden = {call.packed for case in problem.cases if case.hidden for call in case.calls}
        self.valid = self.hook("valid")
        self.known_traits: dict[bytes, tuple[str, ...]] = {}
        # Without `valid`, a smaller input may be one that the statement rules out. With an item
        # switched off, it may be one that is no longer graded.
        self.can_solve = self.valid is not None and not solver.spec.switched_off

    def solve(self, args: list[Any]) -> Call | None:
        packed = pack(args)
        try:
            if packed in self.hidden or self.valid is None or not self.valid(*unpack(packed)):
                return None
            return self.solver.solve_packed(packed, "")
        except (UnusableError, LookupError, TypeError, ValueError):
            return None

    def traits(self, call: Call) -> tuple[str, ...]:
        if call.packed not in self.known_traits:
            describe = self.hook("traits")
            self.known_traits[call.packed] = tuple(describe(*call.args)) if describe else ()
        return self.known_traits[call.packed]

    def expected_cells(self, call: Call) -> Cells:
        point = self.hook("expected_cells")
        return as_cells(point(*call.args)) if point else []


class Assignment:
    def __init__(self, bundle: Bundle, spec: Spec, suite: Suite) -> None:
        self.bundle, self.spec, self.suite = bundle, spec, suite

    def __reduce__(self) -> tuple[Any, ...]:
        return Assignment, (self.bundle, self.spec, self.suite)

    @cached_property
    def solvers(self) -> dict[str, Solver]:
        return {p.id: Solver(self.bundle, p, self.spec.strict_ties) for p in self.spec.problems}

    @cached_property
    def guides(self) -> dict[str, Guide]:
        return {p.id: SolvingGuide(self.solvers[p.id], p) for p in self.suite.problems}


def load_assignment(name_or_folder: str) -> Assignment:
    bundle = Bundle(find_folder(name_or_folder))
    spec = read_spec(bundle)
    solvers = [Solver(bundle, problem, spec.strict_ties) for problem in spec.problems]
    problems = tuple(compile_problem(solver, spec.seed) for solver in solvers)
    suite = Suite(spec.name, spec.title, spec.feedback, problems, bundle.digest())
    return Assignment(bundle, spec, suite)
