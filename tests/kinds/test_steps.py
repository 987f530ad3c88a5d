"""Cases of steps, any call, and exceptions as answers."""

import subprocess
import sys

import pytest
from support import first, kinds, line_of

ACCOUNT = """\
class Overdrawn(ValueError):
    pass

class Account:
    def __init__(self, balance):
        self.balance = balance
    def deposit(self, amount):
        self.balance += amount
    def withdraw(self, amount):
        if amount > self.balance:
            raise ValueError("too little")
        self.balance -= amount
    def copy(self):
        return Account(self.balance)
    def show(self):
        print("Balance:", self.balance)
    def __eq__(self, other):
        return self.balance == other.balance
"""
STEPS = """
cases:
  - steps: |
      a = Account(10)
      a.deposit(5)
      a.show()
      a.withdraw(99)
      a.copy()
      a.withdraw(15)
      a.balance
      a == Account(0)
  - steps: ["a = Account(3)", "a.withdraw(1)", "a.balance"]
  - steps: ["b = Account(7)", "b.deposit(2)", "b == Account(9)"]
  - {steps: "Account(4321).balance", hidden: true}
"""


def test_a_class(exercise):
    grade = exercise(STEPS, ACCOUNT)
    right = {
        "a copy": ACCOUNT,
        "a subclass of the error": ACCOUNT.replace("raise ValueError", "raise Overdrawn"),
        "another message": ACCOUNT.replace("too little", "no"),
        "a text of its own": ACCOUNT + "    def __str__(self):\n        return 1 / 0\n",
        "its own tests": ACCOUNT + "a = Account(int(input()))\na.show()\n",
        "a global with a step's name": ACCOUNT.replace("+= amount", "+= amount * b") + "b = 1\n",
    }
    wrong = {
        "another error": ACCOUNT.replace("raise ValueError", "raise KeyError"),
        "no error": ACCOUNT.replace('raise ValueError("too little")', "return"),
        "another class": ACCOUNT.replace("return Account(self.balance)", "return Overdrawn()"),
        "the step's variable for self": ACCOUNT.replace("self.balance -=", "a.balance -="),
        "no print": ACCOUNT.replace('print("Balance:", self.balance)', "pass"),
        "a change before the error": ACCOUNT.replace(" raise V", " self.balance = 0; raise V"),
    }
    assert [name for name, text in right.items() if grade(text)["score"] != 10] == []
    assert [name for name, text in wrong.items() if not 0 < grade(text)["score"] < 10] == []
    assert grade("")["score"] == 0
    assert grade(ACCOUNT)["checks"] == 4


def test_a_print_where_the_reference_has_none_is_a_note(exercise):
    result = exercise(STEPS, ACCOUNT)(ACCOUNT.replace("+= amount", "+= amount; print('in')"))
    assert (result["score"], kinds(result)) == (10, ["extra_output"])


@pytest.mark.parametrize("as_a_kit", [False, True])
@pytest.mark.repairs
def test_the_example_is_the_shortest_sequence_and_can_be_pasted(exercise, tmp_path, as_a_kit):
    text = ACCOUNT.replace("amount > self", "amount >= self")
    finding = first(exercise(STEPS, ACCOUNT, as_a_kit=as_a_kit)(text))
    example = finding["example"]
    assert example["call"] == "a = Account(10)\na.deposit(5)\na.withdraw(15)"
    assert example["console"][-1]["shows"] == "ValueError: too little"
    assert (finding["line"], finding["line_is_guess"]) == (line_of(text, "if amount"), False)
    assert finding["replay"]["steps"][-1]["variables"]["self.balance"] == "15"
    (tmp_path / "p.py").write_text(text)
    command = [sys.executable, "-S", "-i", tmp_path / "p.py"]
    pasted = subprocess.run(command, input=example["call"] + "\n", capture_output=True, text=True)
    assert "ValueError: too little" in pasted.stderr


def test_a_hidden_case_of_steps_stays_hidden(exercise):
    text = ACCOUNT.replace("= balance", "= balance % 1000; print(balance) if balance > 99 else 0")
    result = exercise(STEPS, ACCOUNT)(text)
    assert first(result)["title"] == "A hidden case fails"
    assert "4321" not in str(result)


def test_a_missing_method_is_named(exercise):
    finding = first(exercise(STEPS, ACCOUNT)(ACCOUNT.replace("deposit", "deposite")))
    assert "Your class has deposite" in finding["message"]


def test_a_message_counts_only_when_asked(exercise):
    grade = exercise(STEPS + "compare: {messages: exact}", ACCOUNT)
    finding = first(grade(ACCOUNT.replace("too little", "no")))
    assert (finding["example"]["expected"], finding["example"]["actual"]) == ("too little", "no")
    assert grade(ACCOUNT)["score"] == 10


def test_a_function_that_only_raises_cannot_be_met_by_accident(exercise):
    reference = "def f(n):\n    if n < 0:\n        raise Exception('no')\n"
    grade = exercise("function: f\ncases: [{args: [-1]}, {args: [0]}, {args: [1]}]", reference)
    assert grade(reference.replace("Exception", "ValueError"))["score"] == 10
    for text in ("def f(n): pass", "def f(): pass", "def f(n): raise ValueError"):
        assert grade(text)["score"] == 0
    assert grade(reference.replace("raise Exception('no')", "oops"))["score"] < 10
    assert "should raise Exception" in first(grade("def f(n): pass"))["message"]


def test_output_counts_on_every_call_of_a_function_that_prints_on_some(exercise):
    reference = "def f(n):\n    if n % 2:\n        print(n)\n    return n\n"
    grade = exercise("function: f\nrandom: {count: 9, values: [{int: [0, 9]}]}", reference)
    assert grade("def f(n):\n    print(n)\n    return n\n")["score"] < 10
    assert grade("def f(n):\n    return n\n")["score"] < 10


def test_any_call(exercise):
    reference = "def order(xs, key=None, down=False):\n    xs.sort(key=key, reverse=down)\n"
    keys = """
    cases:
      - {call: "order([3, -5, 1], key=abs)"}
      - {call: "order(xs=[1, 3, 2], key=lambda x: -x, down=True)"}
    """
    grade = exercise(keys, reference)
    assert grade(reference)["score"] == 10
    result = grade(reference.replace("xs.sort(", "sorted(xs, "))
    assert result["score"] == 0
    assert "left as [1, 3, -5]" in first(result)["example"]["expected"]


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        ("Fraction(n, 4)", "Fraction(2 * n, 8)", "Fraction(n, 5)"),
        ("date(2020, 1, n)", "date(2020, 1, n)", "date(2021, 1, n)"),
        ("(x for x in range(n))", "iter(range(n))", "(x + 1 for x in range(n))"),
        ("[Colour.RED] * n", "[Colour(1)] * n", "[Colour.BLUE] * n"),
    ],
)
def test_an_object_that_is_not_plain_data_counts_by_what_it_holds(exercise, value, right, wrong):
    text = (
        "from fractions import Fraction\nfrom datetime import date\nfrom enum import Enum\n"
        "class Colour(Enum):\n    RED, BLUE = 1, 2\ndef f(n):\n    return {}\n"
    )
    grade = exercise("function: f\ncases: [{args: [1]}, {args: [3]}]", text.format(value))
    assert (grade(text.format(right))["score"], grade(text.format(wrong))["score"]) == (10, 0)


@pytest.mark.parametrize(
    ("setting", "in_place", "on_a_copy"), [("changed", True, False), ("either", True, True)]
)
def test_arguments(exercise, setting, in_place, on_a_copy):
    reference = "def f(xs):\n    xs.reverse()\n    return xs\n"
    cases = "cases: [{args: [[1, 2]]}, {args: [[3, 4, 5]]}]"
    grade = exercise(f"function: f\narguments: {setting}\n{cases}", reference)
    assert (grade(reference)["score"] == 10) == in_place
    assert (grade("def f(xs): return xs[::-1]")["score"] == 10) == on_a_copy


def test_unchanged_arguments_cost_points(exercise):
    keys = "function: f\narguments: unchanged\ncases: [{args: [[1, 2]]}, {args: [[3]]}]"
    result = exercise(keys, "def f(xs): return xs[::-1]")("def f(xs):\n xs.reverse()\n return xs")
    assert (0 < result["score"] < 10, kinds(result)) == (True, ["changed_arguments"])


def test_calls_and_the_script_in_one_problem_with_input_for_each(exercise):
    reference = (
        "def ask():\n    return int(input('? ')) * 2\n"
        "if __name__ == '__main__':\n    print(ask())\n"
    )
    keys = """
    cases:
      - {call: "ask()", stdin: "4"}
      - {call: "ask()", stdin: "5"}
      - {stdin: "6"}
    """
    grade = exercise(keys, reference)
    assert grade(reference)["score"] == 10
    assert 0 < grade(reference.replace("print(ask())", "ask()"))["score"] < 10
    assert first(grade(reference.replace("* 2", "* 3")))["example"]["stdin"] == "4\n"


def test_supplied_files_and_a_prelude(exercise):
    keys = """
    supplied: [cards.py, data]
    prelude: "BONUS = 2"
    cases:
      - steps: ["import p", "p.value('K')"]
      - steps: ["BONUS = 5", "value('A')"]
    """
    reference = (
        "from cards import RANKS\n"
        "def value(card):\n    return RANKS[card] + BONUS + int(open('data/more.txt').read())\n"
    )
    files = {"cards.py": "RANKS = {'A': 1, 'K': 13}\n", "data/more.txt": "100"}
    grade = exercise(keys, reference, files)
    result = grade(reference, modules=(("cards", "RANKS = {}"),))
    assert (result["score"], kinds(result)) == (10, ["file"])
    assert kinds(grade(reference, modules=(("cards", files["cards.py"] + "\n"),))) == []
    assert grade(reference.replace("BONUS", "2"))["score"] < 10


def test_both_draw_the_same_random_numbers(exercise):
    reference = "import random\ndef roll():\n    return random.randint(1, 10**6)\n"
    grade = exercise("cases: [{steps: [roll(), roll()]}, {call: roll()}]", reference)
    assert grade("from random import randrange\nroll = lambda: 1 + randrange(10**6)")["score"] == 10
    assert grade("def roll(): return 4")["score"] == 0


def test_a_reference_that_never_ends_on_a_shorter_sequence_is_left(exercise):
    reference = (
        "class Q:\n    n = 1\n    def add(self): self.n += 1\n"
        "    def halve(self):\n        while self.n % 2: pass\n        return self.n // 2\n"
    )
    grade = exercise("cases: [{steps: [q = Q(), q.add(), q.halve()]}]", reference)
    assert len(first(grade(reference.replace("// 2", "// 3")))["example"]["console"]) == 3


@pytest.mark.parametrize(
    "body",
    [
        "    made = 0\n    def __init__(self):\n        C.made += 1\n        self.n = C.made\n",
        "    MADE = 0\n    def __init__(self):\n        C.MADE += 1\n        self.n = C.MADE\n",
        "    def __init__(self, made=[]):\n        made.append(1)\n        self.n = len(made)\n",
        "    m = []\n    def __init__(self):\n        self.m += [1]\n        self.n = sum(C.m)\n",
        "    n = 1\n",
        "    def __init__(self):\n        self.n = 1\n",
    ],
)
def test_no_case_of_steps_finds_what_another_left(exercise, body):
    keys = "cases: [{steps: C().n}, {steps: [c = C(), c.n]}, {steps: [d = C(), d.n]}]"
    result = exercise(keys, "class C:\n    n = 1\n")(f"class C:\n{body}")
    assert set(kinds(result)) <= {"kept_state"}  # Only a second object finds it.


def test_a_step_that_changes_a_class_changes_it_for_its_own_case_alone(exercise):
    keys = "cases: [{steps: [C.N = 5, C.N]}, {steps: C.N, returns: 1}]"
    (problem,) = exercise(keys, "class C:\n    N = 1\n").assignment.suite.problems
    assert [case.checks[-1].accepted for case in problem.cases] == [("5",), ("1",)]


def test_a_students_own_objects_do_not_count_against_a_counter(exercise):
    text = "class C:\n    made = 0\n    def __init__(self):\n        C.made += 1\n"
    grade = exercise("cases: [{steps: [C.made, C(), C.made]}]", text)
    assert grade(text + "mine = C()\nprint(mine.made)\n")["score"] == 10


def test_steps_import_what_the_reference_does(exercise):
    keys = "supplied: cards.py\ncases: [{call: 'f(Card(pi))'}, {call: 'f(Card(1))'}]"
    reference = "from math import pi\nfrom cards import *\ndef f(card):\n    return card.n\n"
    grade = exercise(keys, reference, {"cards.py": "class Card:\n def __init__(s, n): s.n = n"})
    assert grade("def f(card): return card.n")["score"] == 10
    assert grade("def f(card): return Card(card.n).n")["score"] == 0


def test_raising_text_is_not_raising_a_type_error(exercise):
    text = "def f(n):\n    if n:\n        raise TypeError('no')\n"
    grade = exercise("function: f\ncases: [{args: [0]}, {args: [1]}]", text)
    assert grade(text.replace("TypeError", ""))["score"] < 10
    assert (
        first(grade(text.replace("raise TypeError", "exit")))["title"]
        == "It should raise TypeError"
    )


def test_an_unasked_return_value_is_a_slip(exercise):
    grade = exercise(STEPS, ACCOUNT)
    result = grade(ACCOUNT.replace("+= amount", "+= amount; return self.balance"))
    assert (result["score"], kinds(result)) == (7.5, ["wrong_type"])
    assert "returning a value" in result["rubric"][0]["how"]
    assert first(result)["example"]["call"].endswith("deposit(2)")
    assert (
        grade(ACCOUNT.replace("self.balance += amount", "return self.balance + amount"))["score"]
        < 5
    )
    in_place = exercise(
        "function: f\ncases: [{args: [[2, 1]]}, {args: [[3, 1, 2]]}]", "def f(xs):\n    xs.sort()\n"
    )
    assert in_place("def f(xs):\n    xs.sort()\n    return xs\n")["score"] == 7.5
    assert in_place("def f(xs):\n    return sorted(xs)\n")["score"] == 0


TWO_FUNCTIONS = """\
def largest(numbers):
    if not numbers:
        return 0
    return max(numbers)

class Pile:
    def size(self, extra):
        return 1 + extra
"""
CALLS = """
cases:
  - {call: "largest([3, 9])"}
  - {call: "largest([])"}
  - {call: "largest([7, 2])"}
  - {steps: [p = Pile(), p.size(4)]}
"""


@pytest.mark.parametrize(
    ("old", "new", "title", "line"),
    [
        (
            "return max(numbers)",
            "print(max(numbers))",
            "Prints, and does not return its answer",
            4,
        ),
        ("return 1 + extra", "print(1 + extra)", "Prints, and does not return its answer", 8),
        ("return 1 + extra", "size = 1 + extra", "A return is missing", 8),
        ("return max(numbers)", "return list(numbers).sort()", "Returns nothing", 4),
    ],
)
def test_a_step_is_diagnosed_as_a_call_is(exercise, old, new, title, line):
    result = exercise(CALLS, TWO_FUNCTIONS)(TWO_FUNCTIONS.replace(old, new))
    assert [(each["title"], each["line"]) for each in result["findings"]] == [(title, line)]


def test_a_class_under_another_name_has_a_provisional_score(exercise):
    result = exercise(CALLS, TWO_FUNCTIONS)(TWO_FUNCTIONS.replace("Pile", "pile"))
    assert (result["score"], result["provisional_score"]) == (3.75, 10)
    assert first(result)["message"] == "Your file does not define Pile. It defines pile."


@pytest.mark.parametrize("spoiler", ["del double", "Settings.by += 1"])
def test_a_statement_that_spoils_the_answer_is_not_taken_for_the_students_own_test(
    exercise, spoiler
):
    right = "import os\nclass Settings:\n    by = 2\ndef double(n):\n    return Settings.by * n\n"
    grade = exercise("function: double\ncases: [{args: [1]}, {args: [4]}]", right)
    assert grade(right)["score"] == 10
    assert grade(right + spoiler)["score"] == 0
