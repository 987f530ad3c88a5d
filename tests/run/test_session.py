"""Which cases share a process, and what each finds there."""

import sys
from contextlib import closing

import pytest

from grader.cases import Case, Limits, Setting, Step, call_case, script_case
from grader.intake.records import Source
from grader.kinds.function import Function
from grader.kinds.script import Script
from grader.run.policy import Sandbox
from grader.run.portable import PortableLauncher
from grader.run.runner import Runner, start_launcher
from grader.run.session import Session
from grader.values import pack, untag


class CountingRunner(Runner):
    def launch(self, program, job, *rest):
        self.jobs = [*getattr(self, "jobs", []), job]
        return super().launch(program, job, *rest)


@pytest.fixture(params=[start_launcher, PortableLauncher], ids=["warm", "portable"])
def runner(request):
    with closing(CountingRunner(Sandbox(), request.param)) as made:
        yield made


def session(runner, kind, text, **more):
    program = next(kind.readings(Source("a.py", text, **more))).program
    return Session(runner, program, Limits())


LEAVING = {
    "a global": ("try: seen\nexcept NameError: print('new')\nseen = 1", 1),
    "a helper's variable": ("import helper\nprint(helper.seen.pop())", 1),
    "arguments": ("import sys\nprint('new' * len(sys.argv))\nsys.argv.append('x')", 1),
    "unread input": ("print(input())", 1),
    "a closed input": ("print(input())\nexit()", 1),
    "the recursion limit": (
        "import sys\nf = lambda n: n and f(n - 1)\nf(500)\nprint('new')\nsys.setrecursionlimit(99)",
        1,
    ),
    "a pattern": ("import re\nprint(re.compile('n.w').findall('new')[0])", 1),
    "a file": ("import os\nprint(os.listdir() or 'new')\nopen('note', 'w').close()", 3),
    "sys": ("import sys\nprint('old' if hasattr(sys, 'seen') else 'new')\nsys.seen = 1", 3),
    "another module": ("import math\nm = math\nprint('new' if m.pi > 3 else 'old')\nm.pi = 3", 3),
    "builtins": ("import builtins\nprint('new')\nbuiltins.print = len", 3),
    "a context": (
        "from decimal import *\nc = getcontext()\nprint('new' * (c.prec > 2))\nc.prec = 2",
        3,
    ),
    "atexit": ("import atexit\natexit.register(print, 'new')", 3),
}


@pytest.mark.parametrize("what", LEAVING)
def test_nothing_passes_from_one_clean_case_to_the_next(runner, what):
    text, processes = LEAVING[what]
    running = session(runner, Script("a.py"), text, modules=(("helper", "seen = ['old', 'new']"),))
    runs = running.run([script_case("new\nold\n", "")] * 3)
    assert [run[0].output for run in runs] == ["new\n"] * 3
    assert len(runner.jobs) == processes


def test_a_hidden_case_shares_no_process_with_a_public_one(runner):
    cases = [script_case(word, "")._replace(hidden=word.isupper()) for word in "aBcD"]
    runs = session(runner, Script("a.py"), "print(input())").run(cases)
    assert [run[0].output for run in runs] == ["a\n", "B\n", "c\n", "D\n"]
    assert [[case["stdin"] for case in job["cases"]] for job in runner.jobs] == [
        ["a", "c"],
        ["B", "D"],
    ]


def test_calls_cross_in_bulk_and_each_finds_what_it_would_alone(runner):
    text = "import random, time\ndef f(n):\n    if n == 3: exit()\n    if n == 5: print(input())\n"
    text += "    return n, random.random(), time.time()\n"
    cases = [call_case("f", pack([n]), "", "refreshed") for n in range(9)]
    running = session(runner, Function("a.py", "f"), text)
    together = running.run(cases)
    assert running.program.only_defines and len(runner.jobs[0]["cases"]) == 1
    assert together == [running.run([case])[0] for case in cases]


def test_a_case_has_a_setting_and_any_steps(runner):
    text = "import sys\nseen = []\ndef f(n):\n    seen.append(n)\n    return sys.argv[1] + input()"
    steps = [("call", "f", pack([1])), ("statement", "1 / 0"), ("statement", "x = seen * 2")]
    steps += [("statement", "x"), ("statement", "open('in/a.txt').read()")]
    setting = Setting("typed", ("given ",), (("in/a.txt", b"laid"),))
    (run,) = session(runner, Function("a.py", "f"), text).run(
        [Case("", setting, tuple(Step(*step) for step in steps))]
    )
    values = [seen.stop or untag(seen.value) for seen in run]
    assert values == ["given typed", "exception", None, [1, 1], "laid"]


def calls(count):
    return [call_case("f", pack([n]), "", "as_left") for n in range(count)]


def test_a_statement_that_fills_the_memory_is_run_only_once(runner):
    running = session(runner, Function("a.py", "f"), "HOARD = bytes(900 << 20)\nf = abs")
    running.run([case._replace(start="reloaded") for case in calls(3)])
    running.run(calls(3))
    assert running.left_out == {("", 0): "memory"}
    assert [len(job["load"][0]["units"]) for job in runner.jobs] == [2, 1, 1]


def test_a_huge_answer_counts_as_a_hang_does(runner):
    running = session(runner, Function("a.py", "f"), "f = lambda n: list(range(10**6))")
    runs = running.run_all(calls(100))
    assert sum(run[0].stop != "unrun" for run in runs) == Limits().timeouts


def test_more_to_report_than_the_channel_holds_takes_several_processes(runner):
    runs = session(runner, Function("a.py", "f"), "f = lambda n: 'x' * 90_000").run(calls(200))
    assert {len(run[0].value) for run in runs} == {90_002}
    assert len(runner.jobs) > 1


def test_macos_gets_the_portable_launcher(monkeypatch):
    with Runner(Sandbox()) as linuxs:
        linuxs.containment(Limits())  # The library folders are found, and kept, as on Linux.
    monkeypatch.setattr(sys, "platform", "darwin")
    with closing(start_launcher(Sandbox(), Limits(), ())) as started:
        assert (type(started), started.layers) == (PortableLauncher, ())


def test_a_failure_in_a_shared_process_has_to_show_in_a_new_one(exercise):
    examine = exercise("cases: [{stdin: '1'}, {stdin: '2'}, {stdin: '3'}]", "print(input() * 2)")
    # Reading the program does not show that this changes a module.
    text = "import json\njson.decoder.BACKSLASH.pop('n')\nprint(input() * 2)\n"
    assert next(Script("p.py").readings(Source("p.py", text))).program.is_self_contained
    assert examine(text)["score"] == 10
    assert examine(text.replace("* 2", "* 3"))["score"] == 0


@pytest.mark.parametrize("text", ["found = {0}\nf = abs", "f = lambda n: {0}"])
def test_without_the_kernels_layers_a_program_may_not_look_up_a_system_function(text):
    text = "import ctypes\n" + text.format("ctypes.CDLL(None).getpid")
    with Runner(Sandbox(portable=True)) as runner:
        running = session(runner, Function("a.py", "f"), text)
        ((seen,),) = running.run(calls(1))
    (error,) = running.passed_over.values() or [seen.error]
    assert "call the system directly" in error.message
