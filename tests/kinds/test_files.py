"""Arguments, files, exit statuses and slips of form."""

import os

import pytest
from support import first, kinds

from grader.run.inside.folder import Folder

SHOUT = """\
import sys
if len(sys.argv) != 3:
    sys.exit("Two names, please")
with open(sys.argv[1]) as source, open(sys.argv[2], "w") as target:
    for number, line in enumerate(source, 1):
        target.write(f"{number}: {line}")
"""
CASES = """
cases:
  - {argv: [in.txt, out.txt], files: {in.txt: "a\\nb\\n\\nc\\nd\\n"}}
  - {argv: [in.txt, out.txt], files: {in.txt: "x\\n"}}
  - {argv: [in.txt]}
  - {argv: [in.txt, out.txt]}
"""


@pytest.mark.parametrize("portable", [False, True])
def test_files_and_arguments(exercise, portable):
    grade = exercise(CASES, SHOUT, portable=portable)
    right = {
        "other line ends": SHOUT.replace('"w"', '"w", newline="\\r\\n"'),
        "appending, since no case finds another's file": SHOUT.replace('"w"', '"a"'),
        "a printed message": SHOUT.replace("sys.exit(", "print('Two names, please'); exit(2); ("),
        "one on standard error": SHOUT.replace(
            'sys.exit("Two names, please")', 'print("Two names, please", file=sys.stderr); exit(1)'
        ),
        "a file of its own": SHOUT + "open('log', 'w').write('x')",
    }
    wrong = {
        "success": SHOUT.replace('"Two names, please"', ""),
        "another message": SHOUT.replace("Two", "Three"),
        "no message": SHOUT.replace('"Two names, please"', "1"),
        "failure": SHOUT + "sys.exit(1)",
        "no file": SHOUT.replace("sys.argv[2]", "'other'"),
        "a spoilt input": SHOUT + "open(sys.argv[1], 'w')",
    }
    assert [name for name, text in right.items() if grade(text)["score"] != 10] == []
    assert [name for name, text in wrong.items() if grade(text)["score"] == 10] == []
    assert grade("")["score"] == 0


def test_a_students_own_sample_files_neither_help_nor_harm(exercise):
    grade = exercise(CASES, SHOUT)
    files = (("in.txt", b"mine\n"), ("out.txt", b"1: x\n"))
    assert grade(SHOUT.replace('"w"', '"x"'), files=files)["score"] == 10
    assert grade("pass", files=files)["score"] == 0


@pytest.mark.parametrize("as_a_kit", [False, True])
def test_the_example_has_the_shortest_file(exercise, as_a_kit):
    text = SHOUT.replace("        target", "        if line.strip(): target")
    finding = first(exercise(CASES, SHOUT, as_a_kit=as_a_kit)(text))
    example = finding["example"]
    assert (finding["kind"], example["files"]) == ("wrong_file", {"in.txt": "\n"})
    assert example["command"] == "python p.py in.txt out.txt"
    assert (example["expected"], example["actual"]) == ("1:", "")


def test_an_exit_message_can_be_left_free(exercise):
    grade = exercise(CASES + "compare: {messages: ignore}", SHOUT)
    assert grade(SHOUT.replace("Two", "Three"))["score"] == 10
    assert grade(SHOUT.replace("sys.exit(", "print('No'); sys.exit(2); ("))["score"] == 10
    assert grade(SHOUT.replace('"Two names, please"', ""))["score"] < 10


def test_a_right_file_with_other_messages_is_a_slip(exercise):
    saving = "n = int(input())\nopen('out.txt', 'w').write(str(2 * n))\n"
    closing = "print('Half of it is', n)\nprint('Saved')\n"
    grade = exercise("cases: [{stdin: '1'}, {stdin: '2'}, {stdin: '7'}]", saving + closing)
    for said in (closing.replace("Saved", "Done"), "print(f'{n=}')\n" + closing, "print('Saved')"):
        result = grade(saving + said)
        assert (result["score"], kinds(result)) == (7.5, ["wrong_output"])
    assert grade(saving + closing.replace(", n", ", n + 1"))["score"] == 0
    assert grade(saving.replace("2 * n", "n") + closing)["score"] == 0


def test_a_students_top_level_test_does_not_replace_a_cases_file(exercise):
    reference = "def size(name):\n    return len(open(name).read())\n"
    keys = "function: size\ncases: [{args: [a], files: {a: xy}}, {args: [a], files: {a: z}}]"
    assert exercise(keys, reference)(reference + "open('a', 'w').write('mine')")["score"] == 10


def test_a_supplied_file_is_as_new_for_each_generated_call(exercise):
    reference = "def log(n):\n    with open('log.txt', 'a') as f:\n        print(n, file=f)\n"
    keys = "function: log\nsupplied: log.txt\nrandom: {count: 4, values: [{int: [0, 9]}]}"
    grade = exercise(keys, reference, {"log.txt": "start\n"})
    assert {
        "".join(case.checks[0].written.values()).count("\n")
        for case in grade.assignment.suite.problems[0].cases
    } == {2}
    assert (grade(reference)["score"], grade(reference.replace("'a'", "'w'"))["score"]) == (10, 0)


def test_files_are_bounded_in_number(exercise):
    grade = exercise("cases: [{}]", "print('done')")
    text = "for n in range(300):\n    open(f'{n}.txt', 'w').close()\n"
    assert "so many files" in first(grade(text + "print('done')"))["message"]
    assert grade("import os\n" + text + "    os.remove(f'{n}.txt')\nprint('done')")["score"] == 10


@pytest.mark.skipif(os.name == "nt", reason="it makes links")
def test_reading_back_follows_no_link(tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside" / "secret").write_text("secret")
    (scratch := tmp_path / "scratch").mkdir()
    folder = Folder(str(scratch))
    (scratch / "out.txt").symlink_to(tmp_path / "outside" / "secret")
    (scratch / "inner").symlink_to(tmp_path / "outside")
    (scratch / "plain").write_bytes(b"a\r\nb")
    assert folder.written() == {"plain": "a\nb"}


def test_a_slip_of_form_earns_most_and_shows_its_character(exercise):
    reference = "n = int(input())\nprint('Amount Due:', 50 - n)\n"
    keys = "cases: [{stdin: 5}, {stdin: 60}]\n"
    grade = exercise(keys, reference)
    result = grade(reference.replace("Due", "due"))
    assert (result["score"], kinds(result), first(result)["line"]) == (7.5, ["wrong_form"], 2)
    assert "Character 8 is 'd', and should be 'D'" in first(result)["message"]
    assert "a quarter" in result["rubric"][0]["how"]
    assert kinds(grade(reference.replace("50 - n", "abs(50 - n)")))[0] == "wrong_output"
    assert exercise(keys + "scoring: per-case", reference)(reference.lower())["score"] == 5
    assert exercise(keys + "compare: {case: ignore}", reference)(reference.lower())["score"] == 10


def test_hello_world(exercise):
    grade = exercise("cases: [{}]", "print('Hello, World!')")
    texts = ("print('Hello,', 'World!')", "print('hello world')", "print('Goodbye')", "")
    assert [grade(text)["score"] for text in texts] == [10, 7.5, 0, 0]


def test_handing_the_input_back_is_no_slip(exercise):
    grade = exercise("cases: [{stdin: HELLO}, {stdin: A B}]", "print(input().lower())")
    assert grade("print(input())")["score"] == 0


def test_a_scripts_example_is_shrunk_within_its_recipe(exercise):
    keys = "random: {count: 20, values: [{list: {int: [5, 14]}, length: [2, 9]}]}"
    grade = exercise(keys, "print(max(map(int, input().split())))")
    assert first(grade("print(max(input().split()))"))["example"]["stdin"] in ("5 10\n", "10 5\n")


def test_a_hook_decides_what_is_the_same(exercise):
    hook = "def same(expected, actual):\n    return sorted(expected) == sorted(actual)\n"
    keys = "function: f\nsame: rules.py:same\ncases: [{args: [abc]}, {args: [xy]}]"
    grade = exercise(keys, "def f(s): return s", {"rules.py": hook})
    texts = ("def f(s): return s[::-1]", "def f(s): return s[1:]", "def f(s): return 5")
    assert [grade(text)["score"] for text in texts] == [10, 0, 0]


def test_capitals_are_no_slip_where_they_are_the_task(exercise):
    grade = exercise("cases: [{stdin: Hello}, {stdin: Ab cd}]", "print(input().upper())")
    assert grade("print(input().lower())")["score"] == 0


def test_json_and_a_file_that_is_left_open(exercise):
    text = "import json\ndef f(n):\n    global file\n    file = open('o.json', 'w')\n"
    text += "    file.write(json.dumps({'a': n}))\n"
    grade = exercise("function: f\ncases: [{args: [1]}, {args: [2]}]", text + "    file.close()\n")
    others = (text, text.replace("n})", "n}, indent=2)"), text.replace("json.dumps", "str"))
    assert [grade(each)["score"] for each in others] == [10, 7.5, 0]


def test_a_students_file_does_not_stand_in_for_a_missing_one(exercise):
    text = "import os, sys\nprint(os.path.exists(sys.argv[1]))"
    grade = exercise("cases: [{argv: [gone.txt]}, {argv: [a], files: {a: x}}]", text)
    assert grade(text, files=(("gone.txt", b"x"),))["score"] == 10


def test_a_students_own_test_leaves_nothing_in_the_file(exercise):
    reference = "def add(line):\n    with open('log', 'a') as log:\n        print(line, file=log)\n"
    keys = 'function: add\ncases: [{args: [b], files: {log: "a\\n"}}, {args: [c]}]'
    assert exercise(keys, reference)(reference + "add('mine')\n")["score"] == 10


def test_the_end_of_the_input_is_not_forgiven_where_it_is_the_exercise(exercise):
    reference = "try:\n    while True:\n        print(input()[::-1])\nexcept EOFError:\n    pass\n"
    grade = exercise('cases: [{stdin: "ab\\ncd"}, {stdin: ef}]', reference)
    result = grade("while True:\n    print(input()[::-1])\n")
    assert (result["score"], result["provisional_score"]) == (0, None)
