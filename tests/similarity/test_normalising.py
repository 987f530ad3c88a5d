"""Two spellings of the same code come out the same, and different code does not."""

import random

import pytest
from support import samples

from benchmarks.similarity_disguises import COPIERS
from grader.similarity.features import ORDER, features_of, sort_of
from grader.similarity.normalising import Given, normalised
from grader.similarity.normalising.trees import walk
from grader.source.salvaging import TooDeepError

GRADED = Given(functions=frozenset({"f"}))


def features(text):
    found = set().union(*features_of(normalised(text, GRADED).body).values())
    return {feature for feature in found if sort_of(feature) != ORDER}


def function(body):
    """A `|` stands for a new line."""
    return "def f(xs, a, b):\n" + "".join(f" {line}\n" for line in body.split("|"))


LOOP = "for i in range(a):| print(i, b)"
EACH = "for x in xs:| print(x, x * b)"
BRANCH = "if a < b:| print(xs)|else:| print(a + b)"
SAME = [
    (BRANCH, "if b > a:| print(xs)|else:| print(b + a)"),
    (BRANCH, "if a >= b:| print(a + b)|else:| print(xs)"),
    (BRANCH, "if not a <= b - 1:| print(a + b)| return|print(xs)"),
    ("return a == 1 or b == 2", "return not (2 != b and a != 1)"),
    ("return 0 <= a < b", "return a > -1 and b > a"),
    ("if a:| if b:|  print(xs)", "if b and a == True:| print(xs)"),
    ("if a or b:| print(xs)", "if a:| print(xs)|elif b:| print(xs)"),
    ("if a or b:| return 1|print(xs)", "if b:| return 1|if a:| return 1|print(xs)"),
    (
        "if a and b:| print(xs)|else:| print(a)",
        "if not a:| print(a)|elif b:| print(xs)|else:| print(a)",
    ),
    ("while xs[a]:| a = f(a)", "while True:| if not xs[a]:|  break| a = f(a)"),
    (LOOP, "i = -1|while True:| i += 1| if i >= a:|  break| print(i, b)"),
    (
        EACH,
        "it = iter([*xs])|while True:| x = next(it, None)| if x is None: break| print(x, x * b)",
    ),
    ("if len(xs) == 0:| print(a)", "if not xs:| print(a)"),
    ("return a if xs else b * 2", "if not xs:| return 2 * b|return a"),
    ("a += b|print(a, a)", "a = b + a|print(a, a)"),
    ("xs.append(a)", "xs += [a]"),
    ("c, d = [a], [b]|print(c, c, d, d)", "d = [b]|c = [a]|print(c, c, d, d)"),
    ("print(a * b)|print(a - b)", "t = a * b|print(t)|t = a - b|print(t)"),
    ("print(len(xs), len(xs) * 7)", "n = len(xs)|DAYS = 7|print(n, n * DAYS)"),
    ("import math|return math.sqrt(a)", "from math import sqrt as root|return root(a)"),
    (LOOP, "i = 0|while i < a:| print(i, b)| i += 1"),
    (LOOP, "i = 0|while a - 1 >= i:| print(i, b)| i = 1 + i"),
    (LOOP, "i = -1|while i + 1 < a:| i += 1| print(i, b)"),
    (LOOP, "k = 0|end = a|while k != end:| i = k| k += 1| print(i, b)"),
    ("for i in range(a, -1, -1):| print(i)", "i = a|while i >= 0:| print(i)| i -= 1"),
    (EACH, "ys = list(xs)|i = 0|while i < len(ys):| x = ys[i]| print(x, x * b)| i += 1"),
    (EACH, "for i in range(len(xs)):| print(xs[i], xs[i] * b)"),
    (EACH, "ys = list(xs)|while ys:| x = ys.pop(0)| print(x, x * b)"),
    (
        EACH,
        "it = iter(xs)|while 1:| try: x = next(it)| except StopIteration: break| print(x, x * b)",
    ),
    ("for x in xs:| if x:|  print(x)", "for x in xs:| if not x:|  continue| print(x)"),
    (
        "for i, x in enumerate(xs):| print(i, x)",
        "for i in range(len(xs)):| print(i, xs[i])",
    ),
]
IDLE = [
    "pass",
    "'''A docstring.'''",
    "spare = len(xs) + 1",
    "spare = str(a).zfill(2)",
    "try:| spare = 1|except Exception:| pass",
    "a = a",
    "b += 0",
    "len(xs)",
    "assert 1 == 1",
    "print('', end='')",
    "if 1 > 2:| print(a)",
    "if len(xs) < 0:| return 5",
    "debug = False|if debug:| print(a)",
    "n = 0|for x in xs:| if x:|  n += 1",
    "kept = []|kept.append(a)",
    "for _ in range(0):| print(a)",
    "def never(y):| print(y)",
]
DIFFERENT = [
    ("return a < b", "return a <= b"),
    ("return a - len(xs)", "return len(xs) - a"),
    ("return a and b", "return a or b"),
    (BRANCH, "if a < b:| print(a + b)|else:| print(xs)"),
    (LOOP, "i = 0|while i < a:| print(i, b)| if b:|  i += 1"),
    ("print(a)", "xs.append(b)|print(a)"),
    ("print(a)", "xs[0] = b|print(a)"),
    ("print(a)", "spare = input()|print(a)"),
    ("try:| pass|except ValueError:| print(a)", "try:| int(b)|except ValueError:| print(a)"),
]


@pytest.mark.parametrize(("one", "other"), SAME)
def test_two_spellings_come_out_the_same(one, other):
    assert features(function(one)) == features(function(other)) != set()


@pytest.mark.parametrize("idle", IDLE)
def test_code_that_does_nothing_is_taken_out(idle):
    assert features(function(f"{idle}|{BRANCH}")) == features(function(BRANCH))


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_different_code_stays_different(one, other):
    assert features(function(one)) != features(function(other))


def test_a_function_that_nothing_calls_goes_unless_it_may_be_the_answer():
    spare = "def spare(y):\n    return y * y\n"
    assert features(spare + function(BRANCH)) == features(function(BRANCH))
    renamed = function(BRANCH).replace("def f", "def g")
    assert features(renamed + "def f():\n    pass\n") == features(function(BRANCH))
    tests = function(BRANCH) + spare.replace("spare", "test_it")
    assert features(tests) > features(function(BRANCH))


def test_attributes_may_be_renamed_and_comments_change_nothing():
    text = "class A:\n    def go(self, b):\n        self.size = b.left\n        return self.size\n"
    assert features(text) == features(text.replace("size", "n").replace("go", "run"))
    assert features(text) == features("# self.left = None\n" + text)


def test_a_name_of_pythons_is_a_variable_only_where_it_is_set():
    one = "def g(list):\n    return list[0]\ndef f(a):\n    return g(list(a))\n"
    assert features(one) == features(one.replace("(list)", "(xs)").replace("list[", "xs["))


WHOLE = """\
def f(xs, a):
    for x in xs:
        try:
            if x == a:
                print("same", [x,
                               a])
            elif x > a:
                print(x - a)
            else:
                return x
        except TypeError:
            print(a * 2)
"""


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("def f", "Here is my answer\ndef f"),
        ("in xs:", "in xs"),
        ("x == a", "x = a"),
        ("else:", "else"),
        ("print(x - a)", "print x - a"),
        ("print(x - a)", "print(x - a"),
        ('"same"', "“same”"),
        ("            print(a * 2)", "\t\t\tprint(a * 2)\n\0"),
    ],
)
def test_a_file_that_does_not_compile_is_read_all_the_same(right, wrong):
    assert features(WHOLE) <= features(WHOLE.replace(right, wrong))


def test_a_line_that_cannot_be_read_matches_itself_under_other_names():
    assert features("print(a +* b[0])") == features("print(x +* y[0])") != features("a +* b")


@pytest.mark.parametrize(
    "text", ["x = " + "1 + " * 5000 + "1", "x = " + "[" * 250 + "]" * 250, "a" + ".b" * 200]
)
def test_too_deep(text):
    with pytest.raises(TooDeepError):
        normalised(text, GRADED)


def test_damaged_programs_keep_their_line_numbers_in_the_file():
    chance = random.Random(1)
    scraps = ["", "\n", ":", "(", '"""', "\\", "\0", "\t", "\nelse:", "\nexcept ", "²", "\ud800"]
    for path in samples("right"):
        letters = list(path.read_text())
        for _ in range(chance.choice((1, 20))):
            letters[chance.randrange(len(letters))] = chance.choice(scraps)
        text = "".join(letters)
        program = normalised(text, GRADED)
        for statement in walk(program.body + program.unused):
            assert set(statement.lines) <= set(range(1, text.count("\n") + 2)), text


def test_the_benchmarks_disguises_hide_little_of_the_sample_solutions():
    chance = random.Random(1)
    for path in samples("right"):
        text = path.read_text()
        ours, theirs = features(text), features(COPIERS["all of these"](text, chance))
        assert len(ours & theirs) >= 0.8 * len(ours | theirs), path
