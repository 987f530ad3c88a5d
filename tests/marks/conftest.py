from fractions import Fraction

import pytest
from support import write

from grader.marks import settling
from grader.marks.reading import read_overrides
from grader.results import rounded
from grader.store.decisions import read_decisions
from grader.store.seen import remember

HEADER = "action,student,problem,value,comment\n"


@pytest.fixture
def student():
    """Makes an automatic result. A mark is exact, None (pending) or (mark, provisional).

    `by_hand` gives the points of p1's manual items, which are named style, style2 and so on.
    """

    def make(student_id="s1", marks=(10, 10, 10), by_hand=(), **fields):
        problems = []
        for number, mark in enumerate(marks, 1):
            exact, provisional = mark if isinstance(mark, tuple) else (mark, None)
            problems.append(
                {
                    "id": f"p{number}",
                    "score": None if exact is None else rounded(Fraction(exact), Fraction(10)),
                    "exact_score": None if exact is None else str(exact),
                    "exact_provisional_score": None if provisional is None else str(provisional),
                    "max_score": 10,
                    "file": f"p{number}.py",
                    "provisional_score": provisional and float(Fraction(provisional)),
                    "status": "needs_review" if exact is None else "failed",
                    "source": "first = 1\nsecond = 2\n",
                    **{
                        key: []
                        for key in ("cells", "modules", "rubric", "findings", "provisional_edits")
                    },
                    "decision": None,
                }
            )
        for number, points in enumerate(by_hand, 1):
            item = f"style{number if number > 1 else ''}"
            row = {"id": item, "title": item.title(), "max_score": points, "manual": True}
            row |= {"marked": False, "how": ""}
            problems[0]["rubric"].append(row | {"score": 0.0, "passed": 0, "total": 0})
        exacts = [problem["exact_score"] for problem in problems]
        score = None if None in exacts else rounded(sum(map(Fraction, exacts)), Fraction(30))
        return {
            "id": student_id,
            "name": f"Student {student_id}",
            "score": score,
            "automatic_score": score,
            "max_score": 30,
            "problems": problems,
            "adjustments": [],
            "fingerprint": "first",
            "submitted_at": None,
            "flagged_late": False,
            "identity": {},
            "candidates": {},
            **{key: [] for key in ("notes", "unmatched", "matchings", "clashes", "attempts")},
            "terms": None,
            "slip_days_spent": 0,
            **fields,
        }

    return make


@pytest.fixture
def read(tmp_path):
    def read_rows(rows, header=HEADER, encoding="utf-8"):
        path = tmp_path / "overrides.csv"
        path.write_bytes((header + rows).encode(encoding))
        return read_overrides(path)

    return read_rows


@pytest.fixture
def settle(read, tmp_path):
    def settle_and_remember(rows, *students, **markers):
        read(rows)
        write(tmp_path, {f"markers/{name}.csv": HEADER + text for name, text in markers.items()})
        overrides = read_decisions(tmp_path)
        final, warnings, first_seen = settling.settle(students, overrides)
        return final, warnings + remember(tmp_path, first_seen, overrides.seen)

    return settle_and_remember
