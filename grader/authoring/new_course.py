"""`grader new --kind course`: a small term, with downloads as Blackboard would give them."""

import zipfile
from datetime import datetime, timedelta
from pathlib import Path

from grader.authoring.scaffold import new_assignment, require_empty
from grader.course.reading import SCHEMA_FILE, schema_text
from grader.files import replacing, write_atomically

_FIRST_DUE_DAY = datetime(2026, 1, 16, 18)
# For each lab, its kind. Then for each student, which sample solution came in how many days late.
_LABS: tuple[tuple[str, list[tuple[str, int]]], ...] = (
    ("function", [("right", 0), ("right", 1), ("right", 0), ("right", 2), ("wrong", 0)]),
    ("script", [("right", 0), ("right", 2), ("wrong", 0), ("wrong", 0)]),
    ("class", [("right", 0), ("right", 0), ("wrong", 0), ("right", 1)]),
    ("files", []),
)


def new_course(target: Path) -> None:
    require_empty(target)
    for path in Path(__file__).with_name("sample_course").iterdir():
        write_atomically(target / path.name, path.read_bytes())
    write_atomically(target / SCHEMA_FILE, schema_text())
    for number, (kind, handed_in) in enumerate(_LABS, 1):
        lab = target / "labs" / str(number)
        new_assignment(lab, None, kind, f"lab{number}")
        if not handed_in:
            continue
        download = target / "downloads" / f"lab{number}.zip"
        with replacing(download) as file, zipfile.ZipFile(file, "w") as archive:
            for student, (verdict, days_late) in enumerate(handed_in, 1):
                solution = min(lab.glob(f"solutions/{verdict}/*/*.py"))
                when = _FIRST_DUE_DAY + timedelta(weeks=number - 1, days=days_late)
                start = f"Lab {number}_s{student:03}_attempt_{when:%Y-%m-%d-%H-%M-%S}"
                archive.writestr(f"{start}_{solution.parent.name}.py", solution.read_bytes())
