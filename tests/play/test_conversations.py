"""A hook talks to the program, and judges its screens."""

import pytest
from support import first

from grader.errors import UnusableError
from grader.play import dialogue
from grader.run.runner import Runner
from grader.suite import hooks

GAME = """\
import random
secret = random.randint(1, 20)
while (guess := int(input("Guess: "))) != secret:
    print("higher" if guess < secret else "lower")
print("right")
"""
PLAYER = """\
def play(program, rng):
    low, high = 1, 20
    while True:
        assert low <= high, "The hints fit no number."
        guess = rng.randint(low, high)
        if "right" in program.type(guess):
            break
        assert "higher" in program.screen or "lower" in program.screen, "Give a hint."
        low, high = (guess + 1, high) if "higher" in program.screen else (low, guess - 1)
    assert program.ended, "It should end."
"""
KEYS = "cases: [{talk: 'player.py:play', times: 4}]"
OWN = GAME.replace("random.randint(1, 20)", "20 - int(random.random() * 20)")
CATCHES_ALL = """\
import random, sys
secret = random.choice(range(20, 0, -1))
while True:
    try:
        guess = int(sys.stdin.readline())
    except:
        continue
    if guess == secret:
        sys.exit("right")
    print("higher" if guess < secret else "lower")
"""


@pytest.fixture(autouse=True)
def lower_limits(monkeypatch):
    monkeypatch.setattr(hooks, "MOST_STEPS", 10_000)
    monkeypatch.setattr(dialogue, "MOST_TURNS", 20)


@pytest.mark.parametrize("options", [{}, {"as_a_kit": True}])
def test_a_right_game_passes_however_it_draws_reads_and_ends(exercise, options):
    grade = exercise(KEYS, GAME, {"player.py": PLAYER}, **options)
    for right in (
        GAME,
        OWN,
        CATCHES_ALL,
        OWN + "input('Press Enter to close')",
        OWN + "import os, sys\nsys.stdout.flush()\nos._exit(0)",
    ):
        result = grade(right)
        assert (result["score"], result["checks"]) == (10, 4), right


def test_a_wrong_game_is_shown_its_transcript(exercise):
    grade = exercise(
        KEYS + "\nlimits: {cpu_seconds: 0.1, timeouts: 1}", GAME, {"player.py": PLAYER}
    )
    for wrong, told in {
        GAME.replace("<", ">"): "The hints fit no number.",
        GAME + "again = input()\nprint(again)": "It should end.",
        GAME.replace("random.randint(1, 20)", "7"): "just the same every time",
        "print('higher')": "The program ended before",
        GAME.replace('"lower"', "lower"): "NameError",
        OWN.replace('print("right")', "while True: pass"): "did not finish",
        "import sys\nsys.stdin.read()": "one line at a time",
    }.items():
        result = grade(wrong)
        example = first(result)["example"]
        assert result["score"] < 5 and told in example["expected"], wrong
        assert example["transcript"][-1]["typed"] is None
    turns = first(grade(GAME.replace('"lower"', '"?"').replace('"higher"', '"?"')))["example"]
    guess = turns["transcript"][0]["typed"]
    assert turns["transcript"] == [
        {"shown": "Guess: ", "typed": guess},
        {"shown": "?\nGuess: ", "typed": None},
    ]


def test_a_guess_that_makes_a_right_program_hang_costs_nothing(exercise):
    player = "def play(p, rng):\n    assert 'ok' in p.type(p.screen.split()[0]) and p.ended"
    keys = "limits: {cpu_seconds: 0.1, timeouts: 1}\n" + KEYS
    grade = exercise(keys, "input('a ')\nprint('ok')", {"player.py": player})
    assert grade("said = input('b ')\nwhile said != 'b': pass\nprint('ok')")["score"] == 10


def test_all_conversations_share_each_turns_process(exercise, monkeypatch):
    grade, launches, launch = exercise(KEYS, GAME, {"player.py": PLAYER}), [], Runner.launch
    monkeypatch.setattr(Runner, "launch", lambda *args: launches.append(1) or launch(*args))
    assert grade(GAME)["score"] == 10
    assert len(launches) <= 2


def test_a_function_can_be_talked_to_and_a_hidden_talk_is_not_shown(exercise):
    player = "def play(p, rng):\n    assert p.type('zebra').strip() == 'zebrazebra', 'Twice.'"
    reference = "def f(n):\n    print(input('Word? ') * n)"
    keys = "function: f\ncases: [{args: [2], talk: 'player.py:play', hidden: HIDDEN}]"
    grade = exercise(keys.replace("HIDDEN", "false"), reference, {"player.py": player})
    assert grade("def f(n):\n    print(n * input())\nf(3)")["score"] == 10
    example = first(grade("def f(n):\n    print(input())"))["example"]
    assert (example["call"], example["expected"]) == ("f(2)", "Twice.")
    assert first(grade(""))["kind"] == "missing_function"
    grade = exercise(keys.replace("HIDDEN", "true"), reference, {"player.py": player})
    result = grade("def f(n):\n    print(int(input()))")
    assert result["score"] == 0 and "zebra" not in str(result)


def test_an_error_in_the_hook_leaves_the_mark_pending_and_endless_asking_fails(exercise):
    player = (
        "def play(p, rng):\n    while not p.ended:\n        int(p.type(1))\n    assert p.screen"
    )
    grade = exercise(KEYS, "print(input())", {"player.py": player})
    result = grade("print(input(), 'it is')")
    assert result["score"] is None and "ValueError" in first(result)["for_instructor"]
    assert "still asking after 20" in first(grade("while True: print(input())"))["message"]


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("assert 'Hi' in program.screen, 'Greet.'", "(?s)the reference fails play. Greet.*Guess:"),
        ("program.type('x')", "the reference fails play. It stopped: ValueError on line 3"),
        ("while True: pass", "player.py:2: .* not ended after"),
        ("while True: program.type(0)", "still asking after 20"),
        ("program.press(1)", "player.py:2: .* AttributeError"),
        ("import random; program.type(random.randrange(21, 10**9))", "Draw only from rng"),
        ("pass", "accepts a program that does nothing"),
    ],
)
def test_an_unsound_hook_is_refused(exercise, body, told):
    with pytest.raises(UnusableError, match=told):
        exercise(KEYS, GAME, {"player.py": f"def play(program, rng):\n    {body}\n"})


@pytest.mark.parametrize(
    ("case", "told"),
    [
        ("times: 2", 'Give "talk"'),
        ("talk: 'player.py:play', stdin: a", 'cannot have "stdin"'),
        ("talk: 'player.py:play', times: 1000000", "at most 200"),
        ("talk: 'player.py:other'", "no function called other"),
    ],
)
def test_a_mistake_in_the_case_is_named(exercise, case, told):
    with pytest.raises(UnusableError, match=told):
        exercise(f"cases: [{{{case}}}]", GAME, {"player.py": PLAYER})
