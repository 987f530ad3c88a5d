"""The overrides file that an instructor starts from."""

from pathlib import Path

from grader.errors import UnusableError
from grader.marks.records import FORMAT
from grader.sheets import Style, sheet_bytes

_ROWS = (
    ("action", "student", "problem", "value", "comment"),
    ("format", "", "", str(FORMAT), ""),
    ("# `grader review` writes your decisions here. You can also add rows at the end by hand.",),
    ("# A row that starts with # is ignored. Students see the comment column.",),
    ("# Give the student's id from the class page or the word all. No problem means the total.",),
    ("# set", "s001", "p2", "7.5", "Marked from your PDF."),
    ("# set", "s001", "", "24", ""),
    ("# adjust", "s001", "", "-2", "No comments in the code."),
    ("# accept", "all", "", "", "Marked as if the syntax error were mended."),
    ("# decline", "s001", "p2", "", ""),
    ("# mark", "s001", "p1 style", "2", ""),
    ("# pick", "s001", "p1", "p1 final.py", ""),
    ("# comment", "s001", "p3", "", "A neat use of slices."),
    ("# comment", "s001", "p3 line 12", "", "This loop can stop sooner."),
    ("# save", "", "names", "-0.5", "Choose names that say what they hold."),
    ("# use", "s001", "p1 line 4", "names", ""),
    ("# extend", "s001", "", "2 days", ""),
    ("# The late policy. Each day started costs the penalty. The cap limits the cost.",),
    ("# due", "", "", "2026-01-31 23:59 America/Toronto", ""),
    ("# grace", "", "", "15 minutes", ""),
    ("# penalty", "", "", "10%", ""),
    ("# cap", "", "", "50%", ""),
)


def template(with_examples: bool) -> bytes:
    width = len(_ROWS[0])
    rows = _ROWS if with_examples else _ROWS[:2]
    # With the mark, Excel keeps the file in UTF-8, so a comment can be in any script.
    return sheet_bytes(
        ((*row, *[""] * (width - len(row))) for row in rows), Style(byte_order_mark=True)
    )


def write_template(path: Path) -> None:
    """Create the file, unless something is already there."""
    if path.exists():
        return
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(template(with_examples=True))
    except OSError as error:
        # Another run may have just made it.
        if not path.is_file():
            raise UnusableError(f"Cannot write {path}: {error.strerror}.") from error
