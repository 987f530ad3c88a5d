"""A prompt is a prompt, however it is shown."""

import pytest
from support import first

CASES = r"""cases: [{stdin: "1\n2"}, {stdin: "3\n4"}, {stdin: "10\n0"}]"""
ADDING = "a = int(input('A: '))\nb = int(input('B: '))\nprint('Sum:', a + b)\n"
ANSWER = "print('Sum:', a + b)\n"
RIGHT = {
    "an open line": "print('A: ', end='')\na = int(input())\nprint(a, '+ ', end='')\n"
    f"b = int(input())\n{ANSWER}",
    "whole lines": "print('Adder\\n\\nA?')\na = int(input())\n"
    f"print('B?')\nb = int(input('> '))\n{ANSWER}",
    "a helper": "def ask(text):\n    print(text)\n    return int(input())\n"
    f"a = ask('A?')\nb = ask('B?')\n{ANSWER}",
    "before a loop": f"import sys\nprint('Two numbers:')\na, b = map(int, sys.stdin)\n{ANSWER}",
    "standard input": f"print('Two numbers:')\na, b = map(int, open(0).read().split())\n{ANSWER}",
    "a last pause": ADDING + "print('Press Enter')\ninput()",
    "a pause on the answer's line": ADDING.replace("b)", "b, end=' ')") + "input('Press Enter')",
}
WRONG = {
    "a line that varies": ADDING.replace("\nb =", "\nprint('a is', a)\nb ="),
    "a line after the last read": ADDING + "print('Goodbye')",
    "a wrong answer": RIGHT["whole lines"].replace("a + b", "a - b"),
    "a longer number before a pause": ADDING.replace("b)", "b, end='0')") + "input()",
    "every answer as a prompt": "import sys\nsys.stdin.read()\nfor n in 3, 7, 10:\n"
    "    print('Sum:', n, end='')\n    sys.stdin.readline()",
}


def test_further_text_is_a_prompt_only_where_it_leads_to_a_read(exercise):
    grade = exercise(CASES, ADDING)
    assert [name for name, text in RIGHT.items() if grade(text)["score"] != 10] == []
    assert [name for name, text in WRONG.items() if grade(text)["score"] == 10] == []
    example = first(grade(WRONG["a wrong answer"]))["example"]
    assert (example["expected"], example["actual"]) == ("Sum: 3", "Sum: -1")


@pytest.mark.parametrize("as_a_kit", [False, True])
def test_all_that_the_reference_prints_must_appear(exercise, as_a_kit):
    reference = "print('Adder')\nprint('A: ', end='')\n" + ADDING.replace("'A: '", "")
    grade = exercise(CASES, reference, as_a_kit=as_a_kit)
    assert grade(ADDING.replace("'A: '", "'Adder\\nA: '"))["score"] == 10
    assert grade("print('Adder')\n" + ADDING.replace("B: ", "And? "))["score"] == 10
    assert grade(ADDING)["score"] == 0


def test_an_answer_is_no_prompt_although_it_is_printed_before_every_read(exercise):
    evens = "while n := int(input()):\n    if n % 2 == 0:\n        print('Even')\nprint('Bye')"
    grade = exercise(r"""cases: [{stdin: "2\n3\n0"}, {stdin: "1\n0"}, {stdin: "4\n0"}]""", evens)
    assert grade(evens.replace("n % 2 == 0", "n"))["score"] < 5
    assert grade(evens.replace("input()", "print('N?') or input()"))["score"] == 10


def test_a_menu_may_have_a_heading_and_be_shown_again(exercise):
    menu = "print('1: one')\nwhile n := int(input()):\n    print('One' if n == 1 else 'Other')\n"
    grade = exercise(r"""cases: [{stdin: "1\n2\n0"}, {stdin: "2\n0"}, {stdin: "1\n0"}]""", menu)
    assert grade("print('Welcome')\n" + menu)["score"] == 10
    assert grade(menu + "    print('Choose')\n    print('1: one')")["score"] == 10
    assert grade(menu.replace("'One' if n == 1 else 'Other'", r"'One\nOther'"))["score"] < 5


def test_the_references_screen_is_right_although_its_prompts_vary(exercise):
    asking = "print(sum(int(input(f'Number {n}:\\n')) for n in (1, 2)))"
    printing = "t = 0\nfor n in 1, 2:\n    print(f'Number {n}:')\n    t += int(input())\nprint(t)"
    assert exercise(CASES, asking)(printing)["score"] == 10


def test_a_function_may_print_its_prompt(exercise):
    keys = "function: f\ncases: [{args: [], stdin: '1'}, {args: [], stdin: '5'}]"
    grade = exercise(keys, "def f():\n    print(2 * int(input('N: ')))")
    assert grade("def f():\n    print('A number?')\n    print(2 * int(input()))")["score"] == 10
