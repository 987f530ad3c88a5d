"""A student's results with their name hidden."""

import re
from typing import Any, cast

from grader.report.masking import ClassNames, Mask
from grader.results import Image, StudentResult

_CODE = frozenset({"source", "before", "after", "call", "code"})
# What the grader itself goes by. Any other text may hold a student's words, or a file's name.
_KEPT = frozenset({"id", "problem", "kind", "status", "decision", "gap", "mistake", "fingerprint"})
_KEPT |= {"exact_score", "exact_provisional_score", "evidence", "behaviour", "terms", "format"}
_WORDS_IN_SVG = re.compile(r"(?<=>)[^<]+")
# No word can be taken out of a PNG, so this stands in its place.
_WHY = "Charts are hidden, as this program may put a name on one."
_WITHHELD: Image = {
    "format": "svg",
    "content": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 480 60">'
    f'<text x="12" y="36" font-family="sans-serif" font-size="15">{_WHY}</text></svg>',
    "alt": _WHY,
}


def mask_for(student: StudentResult, classmates: ClassNames) -> Mask:
    logins = (student["identity"].get(key, "") for key in ("username", "sid", "email"))
    rivals = (each for files in student["candidates"].values() for each in files)
    problems = [*student["problems"], *rivals]
    modules = (module for each in problems for module in each["modules"])
    files: list[Any] = [*problems, *modules, *student["unmatched"]]
    programs = [f"# {each['file']}\n{each['source']}" for each in files if each["source"]]
    remarks = [f"# {note}" for note in student["notes"]]
    return Mask([student["name"]], [student["id"], *logins], [*remarks, *programs], classmates)


def anonymous(student: StudentResult, label: str, mask: Mask) -> StudentResult:
    def masked(value: Any, key: str) -> Any:
        if isinstance(value, str) and key == "content":  # A student may sign a drawing.
            return _WORDS_IN_SVG.sub(lambda words: mask.prose(words[0]), value)
        if isinstance(value, str):
            return mask.code(value) if key in _CODE else mask.prose(value)
        if isinstance(value, list):
            return [masked(each, key) for each in value]
        if isinstance(value, dict) and value.get("format") == "png" and mask.may_be_drawn():
            return _WITHHELD
        if isinstance(value, dict):
            return {k: each if k in _KEPT else masked(each, k) for k, each in value.items()}
        return value

    return cast(StudentResult, masked(student, "") | {"name": label})
