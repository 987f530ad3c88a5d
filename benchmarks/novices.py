"""Beginners' programs with one mistake each, for exercises that have a one-line reference."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import yaml

from grader.kinds.loading import Assignment, load_assignment
from grader.source.changes import Changes

ANSWERS = Path(__file__).parent.parent / "tests" / "data" / "wrong_answers"


class Novice(NamedTuple):
    text: str
    lines: list[int]  # of the mistake


def exercises(scratch: Path) -> Iterator[tuple[Assignment, list[Novice]]]:
    """Each has one problem, `p`."""
    for name, given in yaml.safe_load((ANSWERS / "novices.yaml").read_text()).items():
        right, reference = given["program"], given["reference"]
        problem = {"id": "p", "random": {"count": 40, "values": given["values"]}}
        if right.startswith("def "):
            problem["function"] = name
            reference = f"{right.splitlines()[0]}\n    return {reference}\n"
        (scratch / name / "reference").mkdir(parents=True)
        (scratch / name / "reference" / "p.py").write_text(reference)
        spec = yaml.safe_dump({"format": 2, "problems": [problem]})
        (scratch / name / "assignment.yaml").write_text(spec)
        texts = (right.replace(old, new) for old, new in given["mistakes"])
        novices = [Novice(t, Changes(t.split("\n"), right.split("\n")).lines) for t in texts]
        yield load_assignment(str(scratch / name)), novices
