"""What one row of decisions means. Each reader raises ValueError, worded for the user."""

import re
from difflib import get_close_matches
from functools import lru_cache

from grader.dates import read_deadline
from grader.marks import values
from grader.marks.records import Amount, CodeLine, Override, SavedComment, TypedRow

STUDENT_ACTIONS = (
    *("set", "adjust", "accept", "decline", "pick", "mark"),
    *("comment", "use", "extend", "received", "overrule"),
)
POLICY_ACTIONS = ("due", "grace", "penalty", "cap")
ACTIONS = (*STUDENT_ACTIONS, "save", "saw", *POLICY_ACTIONS)
EVERYONE = ("all", "everyone", "*")

_AT_A_LINE = re.compile(
    r"(\S+?),?(?:\s+cell\s*(\d{1,6}),?|\s+(\S+\.py),?)?\s+line\s*(\d{1,6})", re.IGNORECASE
)


def override(line: int, entry: TypedRow, marker: str | None) -> Override:
    return Override(line, *_meaning(entry, marker)[1:])


# The review page reads a file again after each decision, and nearly every row is as it was.
@lru_cache(maxsize=50_000)
def _meaning(entry: TypedRow, marker: str | None) -> Override:
    action = entry.action
    if action not in STUDENT_ACTIONS:
        close = get_close_matches(action, ACTIONS, n=1)
        advice = f'Did you mean "{close[0]}"?' if close else f"Use one of: {', '.join(ACTIONS)}."
        raise ValueError((f'unknown action "{action}". ' if action else "no action. ") + advice)
    if not entry.student:
        raise ValueError(f'"{action}" needs a student\'s id, or "all", in the student column.')
    if re.fullmatch(r"\d[.,]\d+E\+\d+", entry.student):
        raise ValueError(
            f'a spreadsheet has shortened an id to "{entry.student}". '
            "Format the student column as text, and type the id again."
        )
    student = None if entry.student.lower() in EVERYONE else entry.student
    row = _placed(Override(0, action, student, None, None, entry.comment, marker=marker), entry)

    if action == "comment":
        if not (entry.value or entry.comment):
            raise ValueError('"comment" needs some text in the comment column.')
        return row._replace(comment=f"{entry.value} {entry.comment}".strip())
    if action in ("accept", "decline"):
        if entry.value:
            raise ValueError(f'"{action}" takes no value. To give another mark, use "set".')
        return row
    if not entry.value:
        raise ValueError(f'"{action}" needs something in the value column.')
    if action in ("use", "overrule"):
        return row._replace(value=entry.value)
    if action == "pick":
        if student is None or row.problem is None:
            raise ValueError('"pick" needs one student and one problem.')
        return row._replace(value=entry.value.replace("\\", "/").removeprefix("./"))
    if action == "extend":
        if entry.problem.lower() not in ("", "total"):
            raise ValueError("an extension covers the whole assignment. Leave the problem empty.")
        return row._replace(problem=None, value=values.read_extension(entry.value))
    if action == "received":
        if student is None or entry.problem.lower() not in ("", "total"):
            raise ValueError('"received" needs one student, and no problem.')
        return row._replace(problem=None, value=read_deadline(entry.value))
    amount = _points(entry)
    if action != "adjust" and amount.number < 0:
        raise ValueError('a mark cannot be below 0. To take points off, use "adjust".')
    if action == "set" and student is None and row.problem is None:
        raise ValueError("this would give everyone the same total. Name a student or a problem.")
    return row._replace(value=amount)


def _placed(row: Override, entry: TypedRow) -> Override:
    """The problem column holds a problem, and perhaps one of its rubric items or lines."""
    if at_a_line := _AT_A_LINE.fullmatch(entry.problem):
        if row.action not in ("comment", "adjust", "use"):
            raise ValueError(f'"{row.action}" cannot be about one line. Give only the problem.')
        problem, cell, module, number = at_a_line.groups()
        line = CodeLine(int(number), int(cell) if cell else None, module)
        return row._replace(problem=problem, code_line=line)
    words = entry.problem.split(maxsplit=1)
    if row.action in ("mark", "overrule") and len(words) == 2:
        return row._replace(problem=words[0], item=words[1])
    if row.action == "mark":
        raise ValueError('"mark" needs a problem and its rubric item, such as "p1 style".')
    return row._replace(problem=entry.problem or None)


def _points(entry: TypedRow) -> Amount:
    amount = values.read_amount(entry.value)
    if re.fullmatch(r"[+-]?\d+,\d+%?", f"{entry.value},{entry.comment}"):
        raise ValueError(
            f"a decimal comma seems to have split the value in two. "
            f"Write {entry.value}.{entry.comment}, or use words in the comment."
        )
    return amount


def saved_comment(line: int, entry: TypedRow, marker: str | None) -> SavedComment:
    if entry.student or not entry.problem:
        raise ValueError(
            '"save" needs a name for the comment in the problem column, and no student.'
        )
    if not entry.comment:
        raise ValueError('"save" needs some text in the comment column.')
    points = _points(entry) if entry.value else None
    return SavedComment(line, entry.problem, points, entry.comment, marker)


def check_policy(entry: TypedRow) -> None:
    if entry.student.lower() not in ("", *EVERYONE) or entry.problem.lower() not in ("", "total"):
        raise ValueError(
            f'"{entry.action}" is for the whole class and assignment: leave the student and the '
            'problem empty. To give one student more time, use "extend".'
        )
    if not entry.value:
        raise ValueError(f'"{entry.action}" needs something in the value column.')
