"""Zipping the students' pages, named so that the LMS hands each to its owner."""

import re
import zipfile
from pathlib import Path, PurePosixPath

from grader.errors import UnusableError
from grader.export.accounting import listed, pending_text, student_label
from grader.files import replacing
from grader.results import Results, StudentResult

_ZIP_COMMENT = b"grader feedback, format 1"
_PAGE_NAME = "feedback.html"
_LAYOUTS_THAT_TAKE_FEEDBACK = ("canvas", "moodle", "brightspace")


def write_feedback(results: Results, folder: Path, destination: Path) -> tuple[str, list[str]]:
    """Return a summary and warnings. Pages go straight to disk, since a class's are large."""
    _refuse_foreign_file(destination)
    layout = results["layout"]
    goes_back = layout in _LAYOUTS_THAT_TAKE_FEEDBACK
    by_hand: list[str] = []
    names: set[str] = set()
    with replacing(destination) as file, zipfile.ZipFile(file, "w") as archive:
        archive.comment = _ZIP_COMMENT
        for student in results["students"]:
            name = _name_for_lms(student, layout) if goes_back else None
            if name is None or name.casefold() in names:
                name = PurePosixPath(student["report"]).name
                if goes_back:
                    # Without underscores, no LMS reads someone else's id into the name.
                    name = f"by-hand/{len(by_hand) + 1}-{name.replace('_', '-')}"
                    by_hand.append(f"{student_label(student)}: {name}")
            names.add(name.casefold())
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, _page(student, folder), zipfile.ZIP_DEFLATED)
    pending = [pending_text(each) for each in results["students"] if each["score"] is None]
    warnings = [
        *listed(f"{layout.title()} cannot place these pages, so hand them back yourself", by_hand),
        *listed("These pages show a pending mark", pending),
    ]
    naming = f"named for {layout.title()}'s feedback upload" if goes_back else "named by student"
    if layout == "moodle":
        # Feedback counts as an edit of the grade, and Moodle skips a grade that was edited.
        naming += ". Upload the marks first, or Moodle will skip them"
    return f"{len(names)} of {len(results['students'])} pages, {naming}", warnings


def _name_for_lms(student: StudentResult, layout: str) -> str | None:
    prefix = student["identity"].get("download_prefix", "")
    if layout == "canvas":
        if anonymous := re.match(r"(?:LATE_)?(anon_[A-Za-z0-9]{5}_\d+)_", prefix):
            return f"{anonymous[1]}_{_PAGE_NAME}"
        # Canvas takes the first two numbers as the student and a file that they handed in.
        user_id = re.escape(student["identity"].get("canvas_id", student["id"]))
        ids = re.match(rf"(.*?)_({user_id}_\d+)_", prefix.rsplit("/", 1)[-1])
        if ids is None:
            return None
        name = "student" if any(word.isdigit() for word in ids[1].split("_")) else ids[1]
        return f"{_safe(name)}_{ids[2]}_{_PAGE_NAME}"
    # Moodle's default group has no number to go by.
    has_id = re.search(r"_\d+_assignsubmission_" if layout == "moodle" else r"^\d+-\d+", prefix)
    return f"{_safe(prefix)}/{_PAGE_NAME}" if has_id else None


def _safe(name: str) -> str:
    """One step of a path, whatever the name holds."""
    return re.sub(r"[/\\:\x00-\x1f\ud800-\udfff]", "-", name)


def _page(student: StudentResult, folder: Path) -> bytes:
    path = folder / student["report"]
    try:
        if not path.resolve().is_relative_to(folder.resolve()):
            raise UnusableError(f"{path} is outside {folder}. Run `grader grade` again.")
        return path.read_bytes()
    except OSError as error:
        raise UnusableError(
            f"Cannot read {path}: {error.strerror}. Run `grader grade` again."
        ) from error


def _refuse_foreign_file(destination: Path) -> None:
    """A wrong completion by the shell must not cost the class's download."""
    if not destination.is_file() or destination.stat().st_size == 0:
        return
    try:
        with zipfile.ZipFile(destination) as archive:
            if archive.comment == _ZIP_COMMENT:
                return
    except (OSError, zipfile.BadZipFile):
        pass
    raise UnusableError(
        f"{destination} exists and is not an earlier feedback zip. Give --to another name."
    )
