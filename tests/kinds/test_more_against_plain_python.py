"""Objects, tables, prompts, helper files and kept state get the verdict that plain Python gives.

Each family makes an exercise and a student's files from a seed, and has its own judge, which uses
nothing of the grader's. Set GRADER_PROGRAMS to try more than the few that every run tries.
"""
# ruff: noqa: RUF012

import json
import os
import re
import subprocess
import sys
from contextlib import closing
from random import Random
from string import Template

import pytest
from support import write

from grader.grading.examiner import Examiner, Task
from grader.intake.own_work import read_own_work
from grader.intake.whole_class import read_class
from grader.kinds.loading import load_assignment
from grader.run.policy import Sandbox

PROGRAMS = int(os.environ.get("GRADER_PROGRAMS", 8))


def filled(rng, text, **parts):
    """Each $name becomes one of its choices, which may hold further names."""
    chosen = {name: rng.choice(choices) for name, choices in parts.items()}
    while "$" in text:
        text = Template(text).substitute(chosen)
    return text + "\n"


def loaded(text):
    module = sys.modules["_program"] = type(sys)("_program")  # A dataclass looks its module up.
    try:
        exec(text, vars(module))
    finally:
        del sys.modules["_program"]
    return vars(module)


def printed(folder, stdin):
    command = [sys.executable, "-BS", "p.py"]
    run = subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=folder)
    return None if run.returncode else run.stdout


class Objects:
    keys = {"function": "f", "cases": [{"args": [n]} for n in (0, 1, 4)]}
    plain = "class Point:\n    def __init__(self, x, y):\n        self.x, self.y = x, y"
    reference = f"{plain}\ndef f(n):\n    return {{'all': [Point(n, [n / 10]), Point(1, [])]}}"
    classes = [
        plain,
        plain + "\n        self.size, self.me, self.made = abs(x), self, iter(y)",
        plain + "\n    def __eq__(self, other):\n        return True",
        plain + "\n    def __iter__(self):\n        return iter([self.x, self.y])",
        plain + "\n    def __getitem__(self, n):\n        return 0\n    def keys(self): pass",
        plain + "\n    def __repr__(self):\n        return 'a point'",
        plain + "\n    def __bool__(self):\n        return False",
        plain + "\n    @property\n    def slope(self):\n        return 1 / 0",
        plain + "\n    __slots__ = ('x', 'y', 'unset')",
        plain + "\n    x = y = 0",
        plain.replace("= x, y", "= x, y[:0]"),
        plain.replace("self.x, self.y", "Point.x, self.y"),
        plain.replace("Point", "Base") + "\nclass Point(Base):\n    pass",
        plain.replace("self.x", "self._x") + "\n    x = property(lambda self: self._x)",
        plain.replace("Point", "Point(dict)"),
        "import abc\n" + plain.replace("Point", "Point(abc.ABC)"),
        "from dataclasses import *\n@dataclass\nclass Point:\n    x: int\n    y: list",
        "from dataclasses import *\n@dataclass(frozen=True, slots=True)\n"
        "class Point:\n    x: int\n    y: list = field(default_factory=list)",
        "import collections\nPoint = collections.namedtuple('Point', 'x y')",
        "import typing\nclass Point(typing.NamedTuple):\n    x: int\n    y: list",
    ]

    def files(self, rng):
        text = filled(
            rng,
            "$cls\ndef f(n):\n    one = Point($x, $y)\n    return {'all': $all}",
            cls=self.classes,
            x=["n"] * 6 + ["float(n)", "n or 1", "str(n)"],
            y=["[n / 10]"] * 6 + ["[n * 0.1]", "[n / 10 + 1e-4]", "(n / 10,)"],
            all=["[one, Point(1, [])]"] * 6 + ["[one, one]", "[one]", "[one, (1, [])]"],
        )
        return {"p.py": text}

    def seen(self, point):
        return point.x, type(point.y), [round(each, 9) for each in point.y]

    def is_right(self, text, folder):
        ours, theirs = (loaded(each)["f"] for each in (text, self.reference))
        try:
            return all(
                [*map(self.seen, ours(n)["all"])] == [*map(self.seen, theirs(n)["all"])]
                for n in (0, 1, 4)
            )
        except AttributeError:
            return False


class ObjectsWithText(Objects):
    shows = "\n    def __str__(self):\n        return f'({self.x}, {len(self.y)})'"
    reference = Objects.reference.replace("\ndef f", shows + "\ndef f")

    def files(self, rng):
        text = super().files(rng)["p.py"]
        show = rng.choice(["__str__", "__repr__"])
        body = rng.choice(["f'({p.x}, {len(p.y)})'"] * 4 + ["f'({p.x}, 1)'", "print(p.x)"])
        return {"p.py": text.replace("\ndef f", f"\nPoint.{show} = lambda p: {body}\ndef f")}

    def seen(self, point):
        try:
            return type(point).__name__, str(point)
        except TypeError:
            return None


class Tables:
    rows = [[["a", 1], ["b", None], ["a", 2.5]], [["c", 0], ["b", 7]], [["a", -1]]]
    keys = {"function": "f", "cases": [{"args": [each]} for each in rows]}
    start = "import pandas as pd\ndef f(rows):\n    t = pd.DataFrame(rows, columns=['k', 'v'])\n"
    reference = start + "    return t.assign(w=t.v / 10)"
    steps = [
        *("t.copy()", "t.convert_dtypes()", "t.astype(object)", "t.astype({'k': 'category'})"),
        *("t.astype({'v': 'Float64'})", "t.iloc[::-1].sort_index()", "t.rename_axis('row')"),
        *("t.assign(w=t.v * 0.1)", "t.set_index('k').reset_index()", "t.T.T", "t.round(5)"),
        *("t.set_axis(list(t.index))", "t.dropna()", "t.fillna({'w': 0})", "t[['k', 'w', 'v']]"),
        *("t.sort_values('k')", "t.set_axis(t.index + 1)", "t.assign(w=t.w.round(1))", "t[:0]"),
        *("t.astype({'w': str})", "t.assign(x=1)", "t.assign(w=t.w.notna())"),
    ]

    def files(self, rng):
        steps = ["t.assign(w=t.v / 10)", *rng.sample(self.steps, rng.randint(1, 2))]
        end = rng.choice(["t"] * 9 + ["t.w", "t.to_dict()", "t.values"])
        return {"p.py": self.start + "".join(f"    t = {s}\n" for s in steps) + f"    return {end}"}

    def seen(self, table):
        cells = table.astype(object).where(table.notna(), None).values.tolist()
        rounded = [
            [repr(round(c + 0.0, 9) if type(c) in (int, float) else c) for c in r] for r in cells
        ]
        return list(table.columns), list(table.index), rounded

    def is_right(self, text, folder):
        pytest.importorskip("pandas")
        ours, theirs = (loaded(each)["f"] for each in (text, self.reference))
        try:
            return all(self.seen(ours(each)) == self.seen(theirs(each)) for each in self.rows)
        except (AttributeError, TypeError, ValueError):
            return False


class Prompts:
    """Every prompt is in angle brackets, by which this judge knows it. The grader does not."""

    inputs = ["2\n3\n4\n0\n", "5\n0\n", "1\n0\n", "3\n-1\n7\n7\n0\n"]
    keys = {"cases": [{"stdin": each} for each in inputs]}
    reference = (
        "by, total = int(input('By: ')), 0\nwhile n := int(input('N: ')):\n"
        "    if n < 0:\n        print('Too small')\n        continue\n"
        "    total += n\n    print('Product', n * by)\nprint('Total', total)"
    )
    ways_to_ask = [
        "input(TEXT)",
        "input(TEXT + '\\n')",
        "print(TEXT) or input()",
        "print(TEXT, end='') or input()",
        "print(TEXT, end='', flush=True) or input('<more>')",
        "print(TEXT, TEXT, sep='\\n') or sys.stdin.readline()",
        "sys.stdout.write(TEXT) and next(sys.stdin)",
        "print(TEXT, file=sys.stderr) or input()",
        "print(f'<so far {total}>', end='') or input()",
        "ask(TEXT)",
        "next(map(ask, [TEXT]))",
        "input()",
    ]
    loops = [
        "while n := int($again):\n    show(n)",
        "n = int($first)\nwhile n:\n    show(n)\n    n = int($again)",
        "def loop():\n    if n := int($again):\n        show(n)\n        loop()\nloop()",
        "for n in iter(lambda: int($again), 0):\n    show(n)",
        "print('<Type numbers>')\nwhile n := int($again):\n    show(n)",
        "print('<Type numbers>')\nfor n in map(int, sys.stdin):\n    n and show(n)",
    ]

    def files(self, rng):
        text = filled(
            rng,
            "import sys\ntotal = 0\ndef ask(text):\n    print(text)\n    return input()\n"
            "def show(n):\n    global total\n    total += max(n, 0)\n"
            "    if $low:\n        $small\n    if n > 0:\n        print('Product', $product)\n"
            "$greeting\nby = int($by)\n$loop\nprint('Total', total)\n$end",
            by=[each.replace("TEXT", "'<By?>'") for each in self.ways_to_ask],
            first=[each.replace("TEXT", "'<First?>'") for each in self.ways_to_ask],
            again=[each.replace("TEXT", "'<Next?>'") for each in self.ways_to_ask],
            loop=self.loops,
            greeting=["", "print('<Welcome>')"],
            low=["n < 0"] * 5 + ["n"],
            small=["print('Too small')"] * 6 + ["pass", "print('Too large')"],
            product=["n * by"] * 6 + ["n + by", "n * by, n"],
            end=[""] * 6 + ["print(total)"],
        )
        return {"p.py": text}

    def is_right(self, text, folder):
        theirs = write(folder.parent.with_name("reference"), {"p.py": self.reference})
        return all(
            re.sub("<.*?>\n?", "", printed(folder, each) or "")
            == re.sub("(By|N): ", "", printed(theirs, each))
            for each in self.inputs
        )


class Helpers:
    keys = {"cases": [{"stdin": "2"}, {"stdin": "5"}]}
    reference = "print(3 * int(input()))"
    imports = [
        "import $name as h",
        "from $name import *\nimport types\nh = types.SimpleNamespace(times=times)",
        "import importlib\nh = importlib.import_module('$name')",
        "def load():\n    import $name as h\n    return h\nh = load()",
        "try:\n    import $name as h\nexcept ImportError:\n    h = None",
        "exec('import $name as h')",
        "import runpy, types\nh = types.SimpleNamespace(**runpy.run_path('$path.py'))",
        "import types\nh = types.ModuleType('h')\nexec(open('$path.py').read(), vars(h))",
        "from importlib.util import *\nspec = spec_from_file_location('h', '$path.py')\n"
        "h = module_from_spec(spec)\nspec.loader.exec_module(h)",
        "import importlib, $name as h\nimportlib.reload(h)",
    ]
    factors = [
        "BY = $by",
        "from settings import BY",
        "import settings\nsettings.BY += 0\nBY = settings.BY",
        "BY = int(open('by.txt').read())",
        "BY = int(open('data/' + 'by.cfg').read())",
        "import os\nBY = int(open(os.path.join('data', 'by.%s' % 'cfg')).read())",
        "BY = $by\nif __name__ == '__main__':\n    BY = 0",
        "BY = $by\nassert BY == 0",
    ]

    def files(self, rng):
        name, by = rng.choice(["helper", "tools.helper", "my.own.tools", "utils", "test"]), "3332"
        path, by = name.replace(".", "/"), rng.choice(by)
        main = "$load\nprint(h.times(int(input())))"
        helper = "$factor\ndef times(n):\n    return BY * n"
        return {
            "p.py": filled(rng, main, load=self.imports, name=[name], path=[path]),
            f"{path}.py": filled(rng, helper, factor=self.factors, by=[by]),
            "settings.py": f"BY = {by}",
            "by.txt": by,
            "data/by.cfg": by,
        }

    def is_right(self, text, folder):
        return [printed(folder, each) for each in "25"] == ["6\n", "15\n"]


class State:
    steps = [
        ["a = Bag(2)", "a.add('x')", "a.add('y')", "a.told()"],
        ["a = Bag(5)", "a.told()", "a.add('z')", "a.told()"],
        ["pair(1)"],
        ["pair(2)"],
    ]
    keys = {"cases": [{"steps": each} for each in steps]}
    text = (
        "import functools\nkept, made = [], {}\nclass Bag:\n    shared = []\n"
        "    def __init__(self, size, items=[]):\n        $size = size\n        $items\n"
        "    def add(self, item):\n        $add\n"
        "    def told(self):\n        return self.size, list(self.items)\n$pair"
    )
    parts = {
        "size": ["self.size"] * 6 + ["Bag.size"],
        "items": [
            *["self.items = []", "self.items = list(items)", "self.items = kept[:]"] * 2,
            *("self.items = items", "self.items = kept", "self.items = self.shared"),
            "self.items = kept; kept.clear()",
            "self.items = made.setdefault(size, [])",
            "self.items = []; kept.append(self)",
        ],
        "add": [
            "self.items.append(item)",
            "self.items += [item]",
            "self.items = self.items + [item]",
        ],
        "pair": [
            *["def pair(n):\n    return [n, n]"] * 4,
            "@functools.cache\ndef pair(n):\n    return [n, n]",
            "def pair(n, known={}):\n    return known.setdefault(n, [n, n])",
            "def pair(n, found=[]):\n    found[:] = n, n\n    return found",
            "def pair(n, found=[]):\n    found += n, n\n    return found",
            "def pair(n, known={}):\n    return known.setdefault(0, [n, n])",
            "def pair(n, two=iter('ab')):\n    return [n for _ in two]",
            "def pair(n):\n    pair.sum = getattr(pair, 'sum', 0) + n\n    return [n, pair.sum]",
            "def pair(n):\n    return [n, vars(functools).setdefault('n', n)]",
        ],
    }
    reference = Template(text).substitute({name: each[0] for name, each in parts.items()})
    # Two bags of each size live side by side, and then each call is made twice.
    trial = """
bags, seen = [], []
for size in 2, 5, 2:
    bags.append(Bag(size))
    for bag in bags:
        bag.add('x')
        seen.append(repr(bag.told()))
print(seen, [repr(pair(n)) for n in (1, 1, 2, 1)])
"""

    def files(self, rng):
        return {"p.py": filled(rng, self.text, **self.parts)}

    def is_right(self, text, folder):
        ours, theirs = (
            printed(write(folder.parent.with_name("trial"), {"p.py": each + self.trial}), "")
            for each in (text, self.reference)
        )
        return ours == theirs


@pytest.mark.parametrize("family", [Objects, ObjectsWithText, Tables, Prompts, Helpers, State])
def test_the_verdict_is_plain_pythons(tmp_path, family):
    exercise, complaints, verdicts = family(), [], set()
    spec = json.dumps({"format": 2, "problems": [{"id": "p", **exercise.keys}]})
    files = {"assignment.yaml": spec, "reference/p.py": exercise.reference}
    assignment = load_assignment(str(write(tmp_path / "assignment", files)))
    wanted = assignment.suite.wanted
    with closing(Examiner(assignment, Sandbox())) as examiner:
        for seed in range(PROGRAMS):
            files = exercise.files(Random(f"{family.__name__} {seed}"))
            folder = write(tmp_path / str(seed) / "student", files)
            is_right = exercise.is_right(files["p.py"], folder)
            if seed % 2:
                source = read_own_work([folder], wanted)[0].work["p"]
            else:
                source = read_class(folder.parent, wanted).submissions[0].work["p"]
            result = examiner.examine(Task("p", source)).result
            verdicts.add(is_right)
            if result["score"] is None or (result["score"] == 10) != is_right:
                said = [f["for_instructor"] or f["message"] for f in result["findings"]]
                complaints.append(f"Seed {seed}: {result['score']}, {is_right=}, {said}\n{files}")
    assert not complaints, "\n".join(complaints)
    assert verdicts == {True, False}
