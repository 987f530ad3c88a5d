"""Hiding who a student is, so that marking is not swayed by it. It is no guard of a secret."""

import re
from typing import Any, cast

from grader.results import StudentResult

_HIDDEN = "[name]"
_SHORTEST = 3
# Where a student's own words, or their files' names, can stand.
_TEXTS = frozenset({"file", "source", "notes", "message", "text", "before", "after", "actual"})


def anonymous(student: StudentResult, label: str) -> StudentResult:
    identity = student["identity"]
    logins = [student["id"], *(identity.get(key, "") for key in ("username", "sid", "email"))]
    name = student["name"]
    words = {name, *logins, *re.findall(r"[^\W\d_]+", f"{name} {name.title()}")}
    longest_first = sorted((w for w in words if len(w) >= _SHORTEST), key=len, reverse=True)
    pattern = rf"(?<![^\W_])(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?![^\W_])"
    in_any_case = re.compile(pattern, re.IGNORECASE)

    def in_code(line: str) -> str:
        """A student called Max can still be seen to call max()."""
        code, sign, comment = line.partition("#")
        return re.sub(pattern, _HIDDEN, code) + sign + in_any_case.sub(_HIDDEN, comment)

    def masked(value: Any, key: str) -> Any:
        if isinstance(value, dict):
            return {name: masked(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [masked(each, key) for each in value]
        if not isinstance(value, str) or key not in _TEXTS:
            return value
        if key in ("source", "before", "after"):
            return "\n".join(map(in_code, value.split("\n")))
        return in_any_case.sub(_HIDDEN, value)

    return cast(StudentResult, masked(student, "") | {"name": label})
