"""Compiles a problem's spec to plain data, by running its reference on every case."""

import ast
from collections.abc import Iterator
from contextlib import redirect_stdout
from io import StringIO
from random import Random
from typing import Any

from grader.assignment.fields import mistake_at, suggestion
from grader.assignment.random_values import as_stdin, draw
from grader.assignment.solver import Solver
from grader.assignment.spec import CaseSpec
from grader.assignment.suite import Boxes, Call, Case, Edition, GridShape, Probe, Problem
from grader.errors import UnusableError
from grader.fingerprints import fingerprint
from grader.values import pack, shown, unpack

MOST_GENERATED = 20_000
PROBES = 40


def compile_problem(solver: Solver, seed: int) -> Problem:
    spec = solver.spec
    with redirect_stdout(StringIO()):
        named = (_named(solver, c) for c in spec.cases if c.item not in spec.switched_off)
        cases = [case for case in named if case]
        if spec.function:
            generated = _generated_calls(solver, seed, cases)
        else:
            generated, cases = (), cases + _generated_scripts(solver, seed, cases)
        key_order = _key_order(solver, [*generated, *(c for case in cases for c in case.calls)])
    owned = {call.item for call in generated} | {case.item for case in cases}
    for item in spec.rubric:
        if item.checks == "answer" and item.id not in owned:
            raise _at_problem(solver, f'the rubric item "{item.id}" has no cases. Add some.')
    return Problem(
        spec.id,
        spec.title,
        spec.file_name,
        spec.points,
        spec.function,
        solver.parameters,
        _boxes(solver),
        GridShape(_position(solver, spec.grid[0]), spec.grid[1]) if spec.grid else None,
        spec.limits,
        spec.rubric,
        tuple(cases),
        generated,
        _probes(solver, generated),
        key_order,
    )


def _at_problem(solver: Solver, message: str) -> UnusableError:
    return mistake_at(solver.bundle, solver.spec.place, f"in {solver.spec.id}, {message}")


def _position(solver: Solver, parameter: str) -> int:
    if parameter not in solver.parameters:
        advice = suggestion(parameter, solver.parameters)
        raise _at_problem(solver, f'the reference has no parameter "{parameter}". {advice}')
    return solver.parameters.index(parameter)


def _named(solver: Solver, case: CaseSpec) -> Case | None:
    try:
        if case.stdin is None:
            return Case(*case[:3], (solver.solve(case.args or [], case.item),))
        if solver.spec.boxes is None:
            return Case(*case[:3], (), case.stdin, solver.script_lines(case.stdin))
        calls, lines = solver.boxed_run(case.stdin, case.item)
    except UnusableError as error:
        raise mistake_at(solver.bundle, case.place, f'for "{case.name}", {error}') from error
    if classify := solver.hook("classify"):
        items = [classify(*call.args) for call in calls]
        if solver.spec.switched_off.intersection(items):
            return None
        if unknown := set(items) - {i.id for i in solver.spec.rubric if i.checks == "answer"}:
            raise _at_problem(
                solver, f'"classify" gives {min(map(str, unknown))}, which is no rubric item.'
            )
        calls = tuple(call._replace(item=item) for call, item in zip(calls, items, strict=True))
    return Case(*case[:3], calls, case.stdin, lines)


def generate(solver: Solver, seed: int) -> Iterator[tuple[str, list[Any]]]:
    """(rubric item, arguments) from the problem's `random` recipes and its generator."""
    spec = solver.spec
    rng = Random(f"{seed} {spec.id}")
    for _ in range(spec.random.how_many if spec.random else 0):
        assert spec.random
        yield spec.random.item, [draw(recipe, rng) for recipe in spec.random.values]
    generator = solver.hook("generator")
    if generator is None:
        return
    owners = {item.id for item in spec.rubric if item.checks == "answer"} | spec.switched_off
    try:
        for count, (item, args) in enumerate(generator(rng)):
            if count >= MOST_GENERATED:
                raise ValueError(f"it gives more than {MOST_GENERATED:,} cases")
            if item not in owners:
                raise ValueError(f'"{item}" is not a rubric item that checks answers')
            yield item, [args] if isinstance(args, str) else list(args)
    except Exception as error:
        what = "the generator must yield (rubric item, arguments)"
        raise solver.bundle.blame(error, spec.hooks["generator"].file, what) from error


def _generated_calls(solver: Solver, seed: int, cases: list[Case]) -> tuple[Call, ...]:
    seen = {call.packed for case in cases if case.hidden for call in case.calls}
    valid = solver.hook("valid")
    calls = []
    for item, args in generate(solver, seed):
        try:
            packed = pack(args)
            wanted = packed not in seen and (valid is None or valid(*args))
        except Exception as error:
            raise _at_problem(
                solver, f"the arguments {shown(args)} are unusable: {error}"
            ) from error
        if wanted and item not in solver.spec.switched_off:
            seen.add(packed)
            calls.append(solver.solve_packed(packed, item))
    return tuple(sorted(calls, key=lambda call: (len(call.packed), call.packed)))


def _generated_scripts(solver: Solver, seed: int, cases: list[Case]) -> list[Case]:
    render = solver.hook("stdin") or (lambda *values: as_stdin(values))
    inputs = {render(*values): item for item, values in generate(solver, seed)}
    for case in cases:
        inputs.pop(case.stdin, None)
    return [
        Case("a generated input", inputs[stdin], False, (), stdin, solver.script_lines(stdin))
        for stdin in sorted(inputs, key=lambda stdin: (len(stdin), stdin))
        if inputs[stdin] not in solver.spec.switched_off
    ]


def _key_order(solver: Solver, calls: list[Call]) -> tuple[str, ...]:
    call = next((call for call in calls if call.accepted[0].startswith('{"dict"')), None)
    return tuple(k for k in solver.function(*call.args) if isinstance(k, str)) if call else ()


def _boxes(solver: Solver) -> Boxes | None:
    spec = solver.spec.boxes
    if spec is None:
        return None
    head, tail = solver.box_statements
    own = Edition(tuple(map(fingerprint, head)), tuple(map(fingerprint, tail)))
    head_text, tail_text = (ast.unparse(ast.Module(box, [])) for box in (head, tail))
    return Boxes(head_text, tail_text, (own, *spec.other_editions), spec.variables, spec.penalty)


def _probes(solver: Solver, generated: tuple[Call, ...]) -> tuple[Probe, ...]:
    """Pair calls with a decoy on which the reference would answer, or act, differently."""
    item = next((item for item in solver.spec.rubric if item.checks == "parameters"), None)
    if item is None or solver.spec.boxes is None:
        return ()
    position = _position(solver, str(item.subject))
    if item.subject not in dict(solver.spec.boxes.variables).values():
        raise _at_problem(solver, f'no variable of the boxes is set to "{item.subject}".')
    probes = []
    for index in range(0, len(generated), max(1, len(generated) // PROBES)):
        call = generated[index]
        for same_size, others in (
            (True, generated[index + 1 : index + 30]),
            (False, generated[:1]),
        ):
            for other in others:
                args, decoy = call.args, other.args[position]
                alike = _size(decoy) == _size(args[position])
                if alike == same_size and (not alike or _matters(solver, call, position, decoy)):
                    probes.append(Probe(index, pack([decoy]), same_size))
                    break
    return tuple(probes)


def _size(value: Any) -> int:
    return len(value) if hasattr(value, "__len__") else 0


def _matters(solver: Solver, call: Call, position: int, decoy: Any) -> bool:
    args = unpack(call.packed)
    args[position] = decoy
    try:
        return bool(call.after) or solver.solve(args, call.item).accepted[0] not in call.accepted
    except UnusableError:
        return False
