"""The harness does not know how it is reached: here, with no descriptor, file or thread."""

import marshal
import subprocess
import sys

from support import SEARCH, script, shipped

from grader.grading.examiner import Examiner, Task
from grader.intake.records import Source
from grader.run.launcher import Ending, Launched
from grader.run.policy import Sandbox
from grader.run.runner import Runner

# It runs in an interpreter of its own only so that it cannot disturb pytest's.
WORKER = """
import io, marshal, os, sys
from grader.run.inside.jobs import run_job

class Host:
    folder, lines, taken = "/nowhere", [], 0
    def emit(self, line): self.lines.append(line + "\\n")
    def begin(self, stdin): sys.stdin, sys.stdout = io.StringIO(stdin), io.StringIO()
    def printed_bytes(self): return self.taken + sys.stdout.tell()
    def finish_script(self): pass
    def cpu_seconds(self): return 0.0
    def take_output(self):
        text, sys.stdout = sys.stdout.getvalue(), io.StringIO()
        self.taken += len(text)
        return text, False
    def leave(self):
        print(*self.lines, sep="", end="", file=sys.__stdout__, flush=True)
        os._exit(0)

run_job(marshal.load(sys.stdin.buffer), Host())
"""


class InMemory:
    layers, scratch = (), "/nowhere"

    def __init__(self, standing, limits, preload):
        pass

    def close(self):
        pass

    def launch(self, job, files, allowance):
        done = subprocess.run(
            [sys.executable, "-c", WORKER], input=marshal.dumps(job), capture_output=True
        )
        return Launched(Ending("", done.returncode, 0.0), done.stdout, "")


def test_it_gives_the_same_result(grade):
    text = script("p2", SEARCH.replace("return None", "print('no')"))
    examiner = Examiner(shipped("csci1105-a4"), Sandbox())
    examiner.runner = Runner(Sandbox(), InMemory)
    result = examiner.examine(Task("p2", Source("answer.py", text))).result
    assert result["score"] == 9.5
    assert result == grade("p2", text)
