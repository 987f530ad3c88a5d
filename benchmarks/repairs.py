"""How many real wrong programs get a proved repair, at what cost, and how well the kit agrees.

    python -m benchmarks.repairs data.zip [SAMPLE]

data.zip is from the repository githubhuyang/refactory. Only questions 1, 3 and 4 are read.
SAMPLE is how many of each question's wrong programs to draw. Without it, all are graded.
"""

import ast
import os
import random
import re
import sys
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from grader.grading.attempt import failures_of
from grader.grading.examiner import Examiner, Task
from grader.grading.grade import Settings, grade
from grader.intake.records import Source, Submission
from grader.kinds.loading import Assignment, load_assignment
from grader.kit.student import public_part
from grader.results import FindingResult, ProblemResult
from grader.run.policy import Sandbox
from grader.run.runner import Runner
from grader.source.changes import Changes
from grader.suite.guide import Gradable

_NUMBER = {"int": [-5, 12]}
_PERSON = {"tuple": [{"choice": ["M", "F"]}, {"int": [15, 60]}]}
# Each question's function, and what is drawn beside the course's own tests.
QUESTIONS: dict[int, tuple[str, list[Any]]] = {
    1: ("search", [_NUMBER, {"list": _NUMBER, "length": [0, 6], "sorted": True}]),
    3: ("remove_extras", [{"list": {"int": [0, 4]}, "length": [0, 7]}]),
    4: ("sort_age", [{"list": _PERSON, "length": [0, 6]}]),
}
# One line, as an instructor would write it. It lends the least, and is the likeliest to be pasted.
REFERENCES = {
    1: "def search(x, seq):\n    return sum(item < x for item in seq)\n",
    3: "def remove_extras(lst):\n    return list(dict.fromkeys(lst))\n",
    4: "def sort_age(lst):\n    return sorted(lst, key=lambda person: person[1], reverse=True)\n",
}
_AGES_DIFFER = "def valid(people):\n    return len({age for _, age in people}) == len(people)\n"
CLASS_SIZE = 30
_DOES_IT_ALL = re.compile(r"\b(sum|fromkeys|sort|sorted)\(")
_SHOULD_BE_NONE = (
    "repairs that fail",
    "repairs that bypass the student's work",
    "errors in Python's words only",
)


class Question(NamedTuple):
    assignment: Assignment
    right: list[str]  # by the course's labels
    wrong: list[str]


def read_question(data: zipfile.ZipFile, number: int, folder: Path) -> Question:
    def texts(part: str) -> list[str]:
        names = sorted(n for n in data.namelist() if f"question_{number}/{part}" in n)
        return [data.read(name).decode() for name in names if not name.endswith("/")]

    function, values = QUESTIONS[number]
    problem = {
        "id": "p",
        "function": function,
        "arguments": "either",
        "prelude": "".join(texts("code/global.py")) or "pass",
        "cases": [{"call": call} for call in dict.fromkeys(map(str.strip, texts("ans/input_")))],
        "random": {"count": 60, "values": values},
    } | ({"valid": "ages.py:valid"} if number == 4 else {})
    (folder / "reference").mkdir(parents=True)
    (folder / "reference" / "p.py").write_text(REFERENCES[number])
    (folder / "ages.py").write_text(_AGES_DIFFER)
    (folder / "assignment.yaml").write_text(yaml.safe_dump({"format": 2, "problems": [problem]}))
    return Question(load_assignment(str(folder)), texts("code/correct/"), texts("code/wrong/"))


def graded(assignment: Gradable, texts: Sequence[str]) -> tuple[list[ProblemResult], float]:
    """As one class. With the seconds of CPU that it took, in all processes."""
    students = [Submission(str(n), "", {"p": Source("p.py", t)}) for n, t in enumerate(texts)]
    before = sum(os.times()[:4])
    results = grade(assignment, students, Settings(Sandbox(), layout="folders")).results
    return [each["problems"][0] for each in results["students"]], sum(os.times()[:4]) - before


def _tally(question: Question, results: Sequence[ProblemResult]) -> Counter[str]:
    wrong = [each for each in results if each["status"] != "passed"]
    repairs = [each["repair"] for each in wrong if each["repair"]]
    again, _ = graded(question.assignment, [each["source"] for each in repairs])
    with closing(Runner(Sandbox())) as runner:
        bypassed = [each for each in wrong if _bypasses(runner, question, each)]
    true = [each for each in wrong if each["repair"] and each not in bypassed]
    errors = [f for each in wrong for f in each["findings"] if f["kind"] == "exception"]
    return Counter(
        {
            "errors": len(errors),
            "errors in Python's words only": sum(
                f["message"].startswith("Python says") for f in errors
            ),
            "wrong": len(wrong),
            "repaired": len(true),
            "within three lines": sum(map(_is_small, true)),
            "repairs that bypass the student's work": len(bypassed),
            "repairs that fail": sum(each["status"] != "passed" for each in again),
        }
    )


class _WithoutLoops(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST:
        return ast.Pass() if isinstance(node, ast.For | ast.While) else self.generic_visit(node)


def _bypasses(runner: Runner, question: Question, result: ProblemResult) -> bool:
    """Whether the student wrote a loop, and the repair brings in a call that does the whole job,
    or gets full marks with no loop at all.
    """
    repair, source = result["repair"], result["source"] or ""
    if not (repair and re.search(r"(?m)^\s*(for|while)\b", source)):
        return False
    if _DOES_IT_ALL.search(repair["source"]) and not _DOES_IT_ALL.search(source):
        return True
    stripped = ast.unparse(_WithoutLoops().visit(ast.parse(repair["source"])))
    problem = question.assignment.suite.problems[0]
    guide = partial(question.assignment.guides.__getitem__, "p")
    return failures_of(runner, problem, guide, Source("p.py", stripped)) is None


def _is_small(result: ProblemResult) -> bool:
    """Lines that are put in count too."""
    if not (repair := result["repair"]):
        return False
    changes = Changes((result["source"] or "").split("\n"), repair["source"].split("\n"))
    return changes.count + len({*repair["lines"]} - {*changes.lines}) <= 3


def whole_class(question: Question) -> Counter[str]:
    results, seconds = graded(question.assignment, question.wrong + question.right)
    tally = _tally(question, results[: len(question.wrong)])
    # The others cost something too, and a few of those labelled right are wrong.
    _, others = graded(
        question.assignment, [r["source"] or "" for r in results if r["status"] == "passed"]
    )
    tally["failing"] = sum(each["status"] != "passed" for each in results)
    return tally + Counter(milliseconds=int(1000 * (seconds - others)))


def small_classes(question: Question) -> Counter[str]:
    """Each has 12 programs labelled wrong and 18 labelled right, as the whole data has."""
    drawn, results = random.Random(0), []
    for first in range(0, len(question.wrong), 12):
        wrong = question.wrong[first : first + 12]
        right = drawn.sample(question.right, CLASS_SIZE - len(wrong))
        results += graded(question.assignment, wrong + right)[0][: len(wrong)]
    return _tally(question, results)


def alone(question: Question) -> Counter[str]:
    """With no classmates, and beside the kit."""
    runs = []
    for assignment in (question.assignment, public_part(question.assignment)):
        with closing(Examiner(assignment, Sandbox())) as examiner:
            runs.append(
                [examiner.examine(Task("p", Source("p.py", t))).result for t in question.wrong]
            )
    tally = _tally(question, runs[0])
    for staff, kit in zip(*runs, strict=True):
        tally.update(agreement(staff, kit))
    return tally


def agreement(staff: ProblemResult, kit: ProblemResult) -> Iterator[str]:
    ours, theirs = (next(iter(each["findings"]), None) for each in (staff, kit))
    if ours and theirs and staff["status"] != "passed":
        if all(ours.get(key) == theirs.get(key) for key in ("kind", "mistake", "title")):
            yield "whose kit names the same mistake"
        if _size(theirs) <= _size(ours):
            yield "whose kit's example is as small"


def _size(finding: FindingResult) -> int:
    """How many numbers and letters its example has."""

    def leaves(value: Any) -> int:
        if isinstance(value, list):
            return sum(map(leaves, value))
        return len(value) if isinstance(value, str) else 1

    return leaves((finding["example"] and finding["example"]["args"]) or [])


def main(path: str, sample: int | None) -> None:
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(path) as data:
        questions = [read_question(data, n, Path(scratch, str(n))) for n in QUESTIONS]
        for question in questions:  # The files come in the order in which students tried them.
            random.Random(0).shuffle(question.wrong)
        drawn = [question._replace(wrong=question.wrong[:sample]) for question in questions]
        for way in (whole_class, small_classes, alone):
            tally = sum(map(way, drawn), Counter[str]())
            wrong = tally.pop("wrong")
            print(f"{way.__name__.replace('_', ' ').capitalize()}: {wrong} wrong programs")
            if milliseconds := tally.pop("milliseconds", 0):
                print(f"  {milliseconds / 1000 / tally.pop('failing'):.3f} s of CPU for each")
            for what, count in (dict.fromkeys(_SHOULD_BE_NONE, 0) | tally).items():
                print(f"  {count:5} {count / wrong:6.1%} {what}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else None)
