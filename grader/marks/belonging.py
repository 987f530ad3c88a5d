"""A decision belongs to the work that it was made about.

A *version* stands for that work. That of a comment on a line ends with a slash and the line's
*anchor*, by which the same line is found again in other code.
"""

import hashlib
import json
from collections.abc import Iterable

from grader.marks.automatic import lines_of, source_line
from grader.marks.records import Override, Overrides
from grader.results import ProblemResult, StudentResult
from grader.sheets import loose_id


def is_about_the_work(row: Override) -> bool:
    """New work is what an extension is for."""
    return row.student is not None and row.action not in ("extend", "overrule")


def decision_key(row: Override, student_id: str) -> str:
    """Made from the row's meaning, so that moving it or saving it in a spreadsheet is no edit."""
    value = [str(part) for part in row.value] if isinstance(row.value, tuple) else str(row.value)
    meaning = [row.action, student_id, (row.problem or "").lower(), value, row.comment.split()]
    if row.saved_as:  # Editing a saved comment says nothing about one student's new work.
        meaning = ["use", *meaning[1:3], row.saved_as]
    if line := row.code_line:  # Stored keys were made from this spelling.
        meaning.append(f"None CodeLine(number={line.number}, cell={line.cell}){line.module or ''}")
    elif row.item:
        meaning.append(f"{row.item} None")
    return _digest(meaning)[:32]


class Belonging:
    """Holds a student's decisions against the code that counts now, after any picks."""

    def __init__(self, student: StudentResult, overrides: Overrides):
        self._student, self._overrides = student, overrides
        self._problems = {problem["id"]: problem for problem in student["problems"]}

    def is_outdated(self, row: Override) -> bool:
        if not is_about_the_work(row):
            return False
        known = {each.partition("/")[0] for each in self._known(row)}
        return self._student["fingerprint"] not in known and self.version(row) not in known

    def is_as_made(self, row: Override) -> bool:
        """Whether it was made about this very code, and not just confirmed for it."""
        if not is_about_the_work(row):
            return True
        known = self._known(row)
        return self._student["fingerprint"] in known or self.version_as_made(row) in known

    def line(self, row: Override) -> int | None:
        """Where a comment stands now, in the problem's source or in the module that it names."""
        problem = self._problems.get(row.problem or "")
        if not (problem and row.code_line):
            return None
        if self.is_as_made(row):
            return source_line(problem, row.code_line)
        anchors = {each.partition("/")[2] for each in self._known(row)}
        lines = enumerate(lines_of(problem, row.code_line.module), 1)
        found = [number for number, text in lines if _anchor(text) in anchors]
        return found[0] if len(found) == 1 else None

    def version(self, row: Override) -> str:
        fingerprint = self._student["fingerprint"]
        if row.action in ("pick", "received"):  # Any new file puts these in doubt.
            return fingerprint
        problems = [each for key, each in self._problems.items() if row.problem in (None, key)]
        code = [(each["source"], each["modules"]) for each in problems]
        # A mark that was set may rest on any of the files, such as a PDF.
        is_wide = row.action == "set" or not row.problem or not all(source for source, _ in code)
        return "code-" + _digest([code, fingerprint if is_wide else None])[:12]

    def version_as_made(self, row: Override) -> str:
        """For a decision that is made now. One that is only confirmed keeps its first anchor."""
        problem = self._problems.get(row.problem or "")
        if not (problem and row.code_line):
            return self.version(row)
        return f"{self.version(row)}/{_anchor_of(row, problem)}"

    def first_seen(self, rows: Iterable[Override]) -> dict[str, str]:
        """By key, the versions that have to be remembered, since nothing else holds them."""
        fingerprint, versions = self._student["fingerprint"], {}
        for row in filter(is_about_the_work, rows):
            key, known = decision_key(row, self._student["id"]), self._known(row)
            # A fingerprint alone would stay the same when another file is picked.
            version = self.version_as_made(row) if known[-1] == fingerprint else known[-1]
            if version not in self._overrides.versions(key):
                versions[key] = version
        return versions

    def _known(self, row: Override) -> tuple[str, ...]:
        """A row of which nothing is known is about the work that its marker was last shown."""
        student = self._student
        shown = self._overrides.shown.get((row.marker, loose_id(student["id"])))
        known = self._overrides.versions(decision_key(row, student["id"]))
        return known or (shown or student["fingerprint"],)


def _anchor_of(row: Override, problem: ProblemResult) -> str:
    """Empty for a line that its text does not single out."""
    assert row.code_line
    lines = [text.strip() for text in lines_of(problem, row.code_line.module)]
    number = source_line(problem, row.code_line)
    text = lines[number - 1] if number else ""
    return _anchor(text) if text and lines.count(text) == 1 else ""


def _anchor(line: str) -> str:
    return _digest(line.strip())[:8]


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
