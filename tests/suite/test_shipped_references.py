"""Each reference and answer rule, against a brute-force oracle that shares no code with it."""

from itertools import pairwise, permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ASSIGNMENT_OF, problem_of, shipped

from grader.cases import call_case
from grader.run.policy import Sandbox
from grader.run.runner import Runner
from grader.suite.reference import Reference
from grader.values import pack, untag

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)
STEPS = {0: (-1, 0), 2: (0, 1), 4: (1, 0), 6: (0, -1)}


def solver(problem_id):
    return shipped(ASSIGNMENT_OF[problem_id]).references[problem_id]


@pytest.fixture(scope="module")
def solve():
    """The accepted answers to a call, and its arguments afterwards."""

    def ask(problem_id, *args, strict=False):
        own = solver(problem_id)
        reference = Reference(own.bundle, own.spec, own.kind, strict)
        case = call_case(own.kind.function, pack(args), "", "clean")
        (check,) = reference.solved(case, *own.observe(runner, [case])).checks
        return list(map(untag, check.accepted)), untag(check.after) if check.after else check.args

    with Runner(Sandbox()) as runner:
        yield ask


@st.composite
def grids(draw, letters, largest, square=False):
    height = draw(st.integers(1, largest))
    width = height if square else draw(st.integers(1, largest))
    row = st.lists(st.sampled_from(letters), min_size=width, max_size=width)
    return draw(st.lists(row, min_size=height, max_size=height))


def cells_of(grid):
    return {(r, c): letter for r, row in enumerate(grid) for c, letter in enumerate(row)}


def runs(grid, word, step):
    cells = cells_of(grid)
    for r, c in cells:
        run = [(r + step[0] * n, c + step[1] * n) for n in range(len(word))]
        if [cells.get(cell) for cell in run] == list(word):
            yield run


@seeded
@given(grids(".AB", 5, square=True), st.text("AB", min_size=1, max_size=6), st.data())
def test_placing(solve, puzzle, word, data):
    row, col = (data.draw(st.integers(0, len(puzzle) - 1)) for _ in range(2))
    cells = cells_of(puzzle)
    wanted = {(row, col + n): letter for n, letter in enumerate(word)}
    fits = all(cells.get(cell) in (".", letter) for cell, letter in wanted.items())
    (answer,), after = solve("p1", puzzle, word, row, col)
    assert answer is fits
    assert cells_of(after[0]) == (cells | wanted if fits else cells)


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    ("problem", "line", "directions"), [("p2", "row", (2, 6)), ("p3", "column", (4, 0))]
)
@seeded
@given(puzzle=grids("AB", 5, square=True), word=st.text("AB", min_size=1, max_size=6))
def test_searching(solve, problem, line, directions, strict, puzzle, word):
    found = [
        {"row": run[0][0], "column": run[0][1], "direction": direction}
        for direction in directions
        for run in runs(puzzle, word, STEPS[direction])
    ]
    right = [place for place in found if place[line] == min(other[line] for other in found)]
    if strict:
        right = [place for place in right if place["direction"] == directions[0]] or right
    accepted, after = solve(problem, puzzle, word, strict=strict)
    assert len(accepted) == len(right or [None])
    assert all(answer in (right or [None]) for answer in accepted)
    assert after == [puzzle, word]


@seeded
@given(grids("ab", 5), st.text("ab", min_size=2, max_size=5))
def test_counting(solve, matrix, word):
    steps = set(product((-1, 0, 1), repeat=2)) - {(0, 0)}
    places = {frozenset(run) for step in steps for run in runs(matrix, word, step)}
    assert solve("word_counter", matrix, word)[0] == [len(places)]


@seeded
@given(grids("AB", 3), st.text("AB", min_size=1, max_size=5))
def test_tracing(solve, board, word):
    cells = cells_of(board)
    expected = any(
        all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(path))
        for path in permutations(cells, len(word))
        if "".join(map(cells.get, path)) == word
    )
    (answer,), after = solve("exists", board, word)
    assert answer is expected
    assert after == [board, word]


@pytest.mark.parametrize("problem_id", ASSIGNMENT_OF)
def test_each_problem_is_tested_widely_and_keeps_its_secrets(problem_id):
    problem = problem_of(problem_id)
    hidden = {call.packed for case in problem.named if case.hidden for call in case.calls}
    assert len(problem.named) >= 20
    assert len(problem.generated) >= 1000
    assert hidden and hidden.isdisjoint(case.checks[0].packed for case in problem.generated)
    assert len(solver(problem_id).spec.mistakes) >= 10


@pytest.mark.parametrize("problem_id", ASSIGNMENT_OF)
def test_a_variant_with_no_mistakes_gives_an_accepted_answer(problem_id):
    variant = solver(problem_id).hook("variant")
    for call in problem_of(problem_id).calls[:1000:7]:
        assert next(iter(variant({}, *call.args))) in list(map(untag, call.accepted))
