"""How good the feedback is, on wrong answers written without sight of the known mistakes."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import product
from pathlib import Path
from typing import Any

import yaml

from benchmarks.novices import ANSWERS, exercises
from benchmarks.repairs import agreement
from grader.assignment.bundle import shipped_names
from grader.explain.shrinking import cases_for
from grader.grading.examiner import Examiner, Task
from grader.inquiry import Inquiry
from grader.intake.records import Source
from grader.judge.judging import Judge
from grader.kinds.loading import load_assignment
from grader.kit.student import public_part
from grader.results import FindingResult, ProblemResult
from grader.run.policy import Sandbox
from grader.run.session import Session
from grader.suite.records import Problem


def _size(args: list[Any]) -> tuple[int, int]:
    return len(args[0]) * len(args[0][0]), len(args[1])


def smaller_inputs(problem: Problem, example: list[Any]) -> Iterator[list[Any]]:
    """Every two-letter input with fewer cells, or with as many and a shorter word."""
    cells, length = _size(example)
    letters = "ab" if example[1].islower() else "AB"
    marks = letters + "." * (len(example) > 2)
    square = problem.grid is not None and problem.grid.square
    for height, width in product(range(1, cells + 1), repeat=2):
        if height * width > cells or (square and height != width):
            continue
        longest = length - 1 if height * width == cells else max(length, height * width + 1)
        words = [
            "".join(w) for n in range(1, min(longest, 6) + 1) for w in product(letters, repeat=n)
        ]
        places = list(product(range(height), range(width))) if len(example) > 2 else [()]
        for content, word, place in product(product(marks, repeat=height * width), words, places):
            yield [
                [list(content[r * width : (r + 1) * width]) for r in range(height)],
                word,
                *place,
            ]


def _fails_alike(inquiry: Inquiry, finding: FindingResult, inputs: list[list[Any]]) -> list[bool]:
    cases = cases_for(inquiry.kind, inquiry.guide, inquiry.problem.generated[0], inputs)
    verdicts = inquiry.ask(inquiry.guide.solve(inquiry.session.runner, cases), None)
    if finding["kind"] == "wrong_type":
        return ["wrong_type" in verdict.faults for verdict in verdicts]
    return [bool(set(verdict.faults) - {"wrong_type"}) for verdict in verdicts]


def _placing(result: ProblemResult, faults: list[int]) -> dict[str, bool]:
    def is_near(line: int | None) -> bool:
        return line is not None and any(abs(line - fault) <= 1 for fault in faults)

    first, repair = result["findings"][0], result["repair"]
    return {
        "with a proved repair": bool(repair),
        "repaired at the fault": bool(repair and all(map(is_near, repair["lines"]))),
        "located within one line": is_near(first["line"]),
        "sent elsewhere by a repair, as sure": bool(
            repair and repair["is_sure"] and not any(map(is_near, first["lines"]))
        ),
    }


def _measure(
    examiner: Examiner, kit: Examiner, problem: Problem, text: str, label: dict[str, Any]
) -> dict[str, int]:
    task = Task(problem.id, Source("answer.py", text))
    result = examiner.examine(task).result
    findings = result["findings"]
    shown = [(f, f["example"]["args"]) for f in findings if f["example"] and f["example"]["args"]]
    names = {finding["mistake"] for finding in findings} - {None}
    guide = examiner.assignment.guides[problem.id]
    program = next(problem.kind.readings(Source("answer.py", text))).program
    session = Session(examiner.runner, program, problem.limits)
    inquiry = Inquiry(problem, guide, session, Judge(problem))
    # Where two mistakes are mixed, an input that is smaller than one's example may show the other.
    finding, smallest = min(
        shown, key=lambda pair: (pair[0]["kind"] == "wrong_type", _size(pair[1]))
    )
    return {
        "programs": 1,
        **dict.fromkeys(agreement(result, kit.examine(task).result), 1),
        "with a true name": bool(names.intersection(label["mistakes"])),
        "with a false name": bool(names.difference(label["mistakes"])),
        **_placing(result, label["lines"]),
        "whose every example fails": all(
            _fails_alike(inquiry, f, [args]) == [True] for f, args in shown
        ),
        "with a minimal example": not any(
            _fails_alike(inquiry, finding, list(smaller_inputs(problem, smallest)))
        ),
    }


def measure(every: int = 1) -> Counter[str]:
    """On one in `every` of the answers."""
    labels = yaml.safe_load((ANSWERS / "labels.yaml").read_text())
    totals: Counter[str] = Counter()
    for assignment in map(load_assignment, shipped_names()):
        examiner, kit = (
            Examiner(each, Sandbox()) for each in (assignment, public_part(assignment))
        )
        with closing(examiner), closing(kit):
            for problem in assignment.suite.problems:
                for path in sorted((ANSWERS / problem.id).glob("*.py"))[::every]:
                    label = labels[f"{problem.id}/{path.name}"]
                    totals.update(_measure(examiner, kit, problem, path.read_text(), label))
    return totals


def measure_novices() -> Counter[str]:
    totals: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for assignment, novices in exercises(Path(scratch)):
            with closing(Examiner(assignment, Sandbox())) as examiner:
                for text, lines in novices:
                    result = examiner.examine(Task("p", Source("p.py", text))).result
                    totals.update({"novices' programs": 1, **_placing(result, lines)})
    return totals


if __name__ == "__main__":
    for way in (measure, measure_novices):
        print(*(f"{int(count):3} {what}" for what, count in way().items()), "", sep="\n")
