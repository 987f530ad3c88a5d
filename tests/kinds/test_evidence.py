"""An assignment that would give marks with no evidence is refused, or those marks wait."""

import pytest
from support import first, kinds, write_exercise

from grader.errors import UnusableError
from grader.kinds.loading import load_assignment

DIGITS = "function: f\ncases: [{args: [0]}, {args: [47]}, {args: [905]}]\n"
RECURSIVE = "def f(n):\n    return n if n < 10 else n % 10 + f(n // 10)\n"
BY_TEXT = "    return sum(map(int, str(n)))\n"


@pytest.mark.parametrize(
    ("keys", "reference", "said"),
    [
        ("function: f\ncases: [{args: [2]}, {args: [4]}]", "def f(n): return n % 2", "ignores"),
        ("cases: [{call: 'f((2,))'}, {call: 'f((4,))'}]", "def f(n): return n[0] % 2", "ignores"),
        ("cases: [{stdin: '2'}, {stdin: '4'}]", "print(int(input()) % 2)", "ignores"),
        ("cases: [{steps: [c = C(), c.add(1)]}]", "class C:\n def add(c, n): c.n = n", "nothing"),
        (
            "function: f\nrequire: recursion\ncases: [{args: [1]}, {args: [2]}]",
            RECURSIVE,
            "use rec",
        ),
    ],
)
def test_cases_that_show_nothing_are_refused(exercise, keys, reference, said):
    with pytest.raises(UnusableError, match=said):
        exercise(keys, reference)


def test_a_fixed_output_is_graded_as_it_is(exercise):
    grade = exercise("cases: [{}, {stdin: unread}]", "print('Hello')")
    assert grade("print('Hel' + 'lo')")["score"] == 10


def test_one_case_is_no_evidence_for_a_program_that_ignores_it(exercise):
    grade = exercise("function: f\ncases: [{args: [47]}]", RECURSIVE)
    assert grade("def f(n):\n    return 11")["score"] is None
    assert grade("def f(n):\n" + BY_TEXT)["score"] == 10


def test_what_is_required_has_to_run(exercise):
    grade = exercise(DIGITS + "require: [recursion]", RECURSIVE)
    idle = grade(f"def f(n):\n    if n < 0:\n        return f(-n)\n{BY_TEXT}print(f(-5))")
    assert (idle["score"], kinds(idle), first(idle)["line"]) == (0, ["breaks_rule"], 3)
    cached = f"from functools import cache\n@cache\n{RECURSIVE}print(f(0), f(47), f(905))"
    assert grade(cached)["score"] == 10
    loop = "def f(n):\n    t = 0\n    while n:\n        t, n = t + n % 10, n // 10\n    return t"
    grade = exercise(DIGITS + "require: [while]", loop)
    assert grade(loop)["score"] == 10
    assert grade(f"def f(n):\n    if n < 0:\n        while n: pass\n{BY_TEXT}")["score"] == 0


def test_a_name_that_is_worked_out_cannot_slip_past_forbid(exercise):
    grade = exercise(DIGITS + "forbid: [sum]", RECURSIVE)
    spelt = "import builtins\ndef f(n):\n" + BY_TEXT.replace("sum", "getattr(builtins, 's' + 'um')")
    assert grade(spelt)["score"] is None
    helper = (("h", "def g(n):\n" + BY_TEXT),)
    assert grade("def f(n):\n    return __import__('h').g(n)", modules=helper)["score"] == 0


@pytest.mark.parametrize("endless", [False, True])
def test_aliases_that_stand_for_too_much_are_refused_at_once(tmp_path, endless):
    levels = [f"&a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(9)]
    args = "&a [*a]" if endless else f"[&a0 [1], {', '.join(levels)}]"
    write_exercise(tmp_path, f"function: f\ncases: [{{args: {args}}}]", RECURSIVE)
    with pytest.raises(UnusableError, match="aliases"):
        load_assignment(str(tmp_path))
