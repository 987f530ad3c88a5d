"""Making findings."""

from typing import Any, cast

from grader.results import Finding


def finding(kind: str, title: str, message: str, **details: Any) -> Finding:
    blank: dict[str, Any] = {
        "kind": kind,
        "mistake": None,
        "costs_points": True,
        "title": title,
        "message": message,
        "hint": None,
        "line": None,
        "line_is_guess": False,
        "failures": 0,
        "example": None,
        "frames": [],
        "variables": {},
        "replay": None,
        "for_instructor": None,
    }
    return cast(Finding, blank | details)


def note(kind: str, title: str, message: str, **details: Any) -> Finding:
    return finding(kind, title, message, costs_points=False, **details)
