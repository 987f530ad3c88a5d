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


def test_tests_that_assert_no_result_are_refused(exercise):
    files = {"test_a.py": "from p import f\ndef test_it():\n    f(47)\n"}
    with pytest.raises(UnusableError, match="code that does nothing"):
        exercise("tests: test_a.py", RECURSIVE, files)
    files["test_b.py"] = files["test_a.py"].replace("f(47)", "assert f(47) == 11")
    assert exercise("tests: test_a.py\nhidden_tests: test_b.py", RECURSIVE, files)


def test_a_step_that_finds_no_chart_fails_the_program_and_not_the_grader(exercise):
    steps = ["import matplotlib.pyplot as plt", "draw()", "plt.gca().lines[0].get_xydata()"]
    drawing = "def draw():\n    import matplotlib.pyplot as plt\n    plt.plot([1, 2], [3, 5])"
    grade = exercise(f"cases: [{{steps: {steps}}}]", drawing)
    assert grade(drawing)["score"] == 10
    blank = grade("def draw():\n    pass")
    assert blank["score"] == 0 and first(blank)["message"].startswith("Step 3 looks at")


def test_a_kit_keeps_the_date_on_which_its_answers_were_worked_out(exercise):
    dated = "import datetime\nprint(input(), datetime.date.today())"
    grade = exercise("cases: [{stdin: a}, {stdin: b}]", dated, as_a_kit=True)
    assert grade(dated)["score"] == grade("print(input(), '2026-06-15')")["score"] == 10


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
