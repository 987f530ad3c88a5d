"""A right program passes however it draws, and a wrong one is told which outcome is wrong."""

import random
from math import comb

import pytest
from support import first

from grader.errors import UnusableError
from grader.play import sampling
from grader.play.chance import chance_of_so_few, uneven
from grader.suite import hooks

DIE = "function: f\ncases: [{args: [6]}]"
LOTTERY = "function: f\ncases: [{args: [30]}]"
RULES = """
def holds(answer, n):
    assert len(set(answer)) == 4, "There should be four different numbers."
    assert max(answer) < n
"""


def f(expression, above=""):
    return f"import random, time\n{above}\ndef f(n):\n    return {expression}\n"


@pytest.fixture(autouse=True)
def smaller_samples(monkeypatch):
    monkeypatch.setattr(sampling, "TO_COMPARE", 1000)
    monkeypatch.setattr(sampling, "AT_FIRST", 100)
    monkeypatch.setattr(hooks, "MOST_STEPS", 10_000)


def test_few_outcomes_need_no_key(exercise):
    grade = exercise(DIE, f("random.randint(1, n)"))
    for right in (
        f("int(random.random() * n) + 1"),
        f("n + 1 - random.randint(1, n)"),
        f("rng.randint(1, n)", "rng = random.Random()"),
        f("random.seed(time.time()) or random.randint(1, n)"),
    ):
        assert grade(right)["score"] == 10, right
    for wrong, told in {
        f("random.randrange(1, n)"): "never gave 6",
        f("random.randint(0, n)"): "gave 0. A right program did not",
        f("print(random.randint(1, n))"): "gave None.",
        f("max(random.randint(1, n), random.randint(1, n))"): "That should come about",
        f("x", "x = random.randint(1, 6)"): "same answer in all",
        f("random.seed(1) or random.randint(1, n)"): "same answer in all",
        f("random.randint(1, n) + 0 // random.randrange(200)"): "divides by 0",
    }.items():
        result = grade(wrong)
        assert result["score"] == 0 and told in first(result)["message"], wrong
    assert first(grade(f("randint(1, n)")))["hint"] is None  # It is no module to import.
    assert first(grade(f("str(random.randint(1, n))")))["kind"] == "wrong_type"
    assert grade(f("7 if random.random() < 0.01 else random.randint(1, n)"))["score"] is None


def test_a_scripts_outcomes_are_judged_as_its_output_is(exercise):
    reference = "import random\nprint(input(), 'gets', random.choice(['heads', 'tails']))"
    grade = exercise("cases: [{stdin: Ann}]", reference, as_a_kit=True)
    own = "import random\nprint('Name?')\nprint(input(), 'gets', {})"
    assert grade(own.format("'heads' if random.random() < 0.5 else 'tails'"))["score"] == 10
    assert grade(own.format("'Heads' if random.random() < 0.5 else 'Tails'"))["score"] == 7.5
    assert first(grade(own.format("'heads'")))["title"] == "The answer never varies"


def test_what_is_drawn_as_the_file_loads_is_random_too(exercise):
    grade = exercise(DIE, f("n + deck.pop()", "deck = [1, 2, 3]\nrandom.shuffle(deck)"))
    assert grade(f("n + deck.pop(random.randrange(3))", "deck = [1, 2, 3]"))["score"] == 10
    assert grade(f("n + deck.pop()", "deck = [1, 2, 3]"))["score"] == 0


def test_steps_and_files_have_outcomes_too(exercise):
    reference = "import random\ndef f():\n    open('o.txt', 'w').write(random.choice('abc'))"
    grade = exercise("cases: [{steps: ['x = 1', 'f()']}]", reference)
    assert grade(reference.replace("abc", "cab"))["score"] == 10
    assert (
        "These steps never gave o.txt: c" in first(grade(reference.replace("bc", "b")))["message"]
    )


def test_outcomes_that_count_as_the_same_are_one(exercise):
    grade = exercise(DIE + "\ncompare: {order: ignore}", f("random.sample(range(n), 2)"))
    assert grade(f("sorted(random.sample(range(n), 2))"))["score"] == 10


def test_too_many_outcomes_wait_unless_something_shows_the_program_wrong(exercise):
    grade = exercise(LOTTERY, f("random.sample(range(n), 4)"))
    assert '"holds"' in grade.assignment.doubts[0]
    assert grade(f("random.sample(list(range(n)), 4)"))["score"] == 10
    other = grade(f("random.sample(range(n), 4)[::-1]"))
    assert other["score"] is None and '"holds"' in first(other)["for_instructor"]
    for wrong in ("random.sample(range(n), 3)", "[1, 2, 3, 4]", "None", "1 / 0"):
        assert grade(f(wrong))["score"] == 0, wrong


def test_one_case_that_shows_it_wrong_decides(exercise):
    keys = "function: f\ncases: [{args: [30]}, {args: [0]}]"
    grade = exercise(keys, f("random.random() * n if n else 'none'"))
    assert 0 < grade(f("n - random.random() * n"))["score"] < 10
    only_a_slip = f("random.random() * 2 if n else print('debug') or 'none'")
    assert grade(only_a_slip)["score"] is None


def test_luck_does_not_pass_a_case_whose_right_answer_is_fixed(exercise):
    grade = exercise("function: f\ncases: [{args: [1]}, {args: [2]}]", f("random.randint(1, n)"))
    for odds in (0.25, 0.75):
        wrong = f(f"random.randint(1, n) if n > 1 or random.random() < {odds} else 2")
        assert grade(wrong)["rubric"][0]["passed"] == 1


def test_exact_draws(exercise):
    grade = exercise(DIE + "\ncompare: {draws: exact}", f("random.randint(1, n)"))
    assert grade(f("random.randrange(n) + 1"))["score"] == 10
    assert grade(f("int(random.random() * n) + 1"))["score"] == 0
    assert grade(f("random.randrange(1, n)"))["score"] == 0


@pytest.mark.parametrize("as_a_kit", [False, True])
def test_holds_judges_in_the_place_of_the_reference(exercise, as_a_kit):
    keys, reference = LOTTERY + "\nholds: rules.py:holds", f("random.sample(range(n), 4)")
    grade = exercise(keys, reference, {"rules.py": RULES}, as_a_kit=as_a_kit)
    assert grade(f("random.sample(range(n), 4)[::-1]"))["score"] == 10
    for wrong, told in {
        "random.choices(range(n), k=4)": "four different numbers",
        "random.sample(range(n + 1), 4)": "max(answer) < n",
        "[1, 2, 3, 4]": "same answer in all",
        "None": "a form like this",
    }.items():
        result = grade(f(wrong))
        assert result["score"] == 0 and told in first(result)["message"], wrong


def test_holds_without_chance_on_output_and_on_a_changed_argument(exercise):
    rules = "def holds(answer, n):\n    assert int(n) % int(answer) == 0 < int(answer) - 1, 'No.'"
    keys = "holds: rules.py:holds\ncases: [{stdin: 6}, {stdin: 35}]"
    grade = exercise(keys, "print({'6': 2, '35': 5}[input()])", {"rules.py": rules})
    assert grade("print('Number?')\nprint({'6': 3, '35': 7}[input()])")["score"] == 10
    assert "No." in first(grade("print(input() and 4)"))["message"]
    rules = "def holds(answer, items):\n    assert sorted(answer) == items, 'Keep them all.'"
    keys = "function: f\nholds: rules.py:holds\ncases: [{args: [[1, 2, 3, 4]]}]"
    grade = exercise(keys, f("random.shuffle(n)"), {"rules.py": rules})
    assert grade(f("n.sort(key=lambda _: random.random())"))["score"] == 10
    assert grade(f("random.shuffle(n[:])"))["score"] == 0


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("assert answer < 6, 'No six.'", "rejects the reference's own answer 6: No six."),
        ("return answer < 6", "rejects the reference's own answer 6"),
        ("while True: pass", "rules.py:2: failed on .* not ended after"),
        ("while not __import__('time').sleep(0.1): pass", "rules.py:2: .* not ended after"),
        ("input()", "rules.py:2: .* a hook has no keyboard"),
        ("answer.nothing", "rules.py:2: failed on .* AttributeError"),
        ("pass", "accepts a program that gives no answer"),
    ],
)
def test_an_unsound_hook_is_refused(exercise, monkeypatch, body, told):
    if "sleep" in body:
        monkeypatch.setattr(hooks, "MOST_SECONDS", 0.3)
    files = {"rules.py": f"def holds(answer):\n    {body}\n"}
    with pytest.raises(UnusableError, match=told):
        exercise(DIE + "\nholds: rules.py:holds", f("random.randint(1, n)"), files)


def test_a_hook_that_fails_on_one_students_answer_leaves_that_mark_pending(exercise):
    files = {"rules.py": "def holds(answer):\n    while answer > 6: pass\n"}
    grade = exercise(DIE + "\nholds: rules.py:holds", f("random.randint(1, n)"), files)
    result = grade(f("random.randint(1, n + 1)"))
    assert result["score"] is None and "not ended" in first(result)["for_instructor"]


def test_the_test_of_outcomes_is_exact_and_errs_no_more_than_it_says():
    assert chance_of_so_few(3, 17) == pytest.approx(2 * sum(comb(20, n) for n in range(4)) / 2**20)
    rng, alarms = random.Random(1), 0
    for _ in range(300):
        theirs = rng.choices(range(4), k=100)
        ours = [3 - n if rng.random() < 0.5 else rng.randrange(4) for n in theirs]
        alarms += bool(uneven(ours, theirs, 0.1))
    assert 0 < alarms <= 30
