"""Telling from its names alone what kind of download this is, and whose each file is."""

import re
from collections.abc import Sequence
from contextlib import ExitStack

from grader.intake import folders, limits, lms, names
from grader.intake.archives import list_zip
from grader.intake.brightspace import brightspace
from grader.intake.canvas import canvas
from grader.intake.contents import is_code, is_document
from grader.intake.entries import Entry, Parts, UnreadableError
from grader.intake.gradescope import gradescope
from grader.intake.handins import (
    Handin,
    Layout,
    Level,
    by_top_name,
    inside,
    is_folder,
    merge_uploads,
)
from grader.intake.records import Wanted

# Canvas is last because its pattern is the loosest.
_PLATFORMS = (
    ("gradescope", gradescope),
    ("moodle", lms.moodle),
    ("blackboard", lms.blackboard),
    ("brightspace", brightspace),
    ("canvas", canvas),
)
_CLASS_FOLDER = re.compile(r"(?i)(?:.*[ _-])?(?:submissions|students)")
_WRAPPER_WORDS = re.compile(
    r"\b(?:submissions|students|class|course|section|downloads?|export|archive|wrapper"
    r"|fall|winter|spring|autumn|term|assignment|homework|(?:a|hw|lab) \d\d?)\b"
)


def find_layout(
    entries: Sequence[Entry], source_name: str, wanted: Sequence[Wanted], opened: ExitStack
) -> Layout:
    """Look through lone folders and zips until there is a class, or one student's work."""
    trail: Parts = (source_name,)
    warnings: tuple[str, ...] = ()
    set_aside: list[Entry] = []
    zips_opened = 0
    while True:
        level = by_top_name(entry for entry in entries if entry.path != (".git",))
        layout = _platform(level, wanted)
        if layout:
            break
        level = {
            name: own
            for name, own in level.items()
            if not (is_folder(own) and folders.is_project_folder(name, own, wanted))
        }
        if layout := folders.clones(level, trail[-1]):
            break
        wrapper = _wrapper(level, wanted)
        if wrapper is None:
            layout = _plain(level, trail, wanted)
            break
        if is_folder(level[wrapper]):
            entries = inside(level[wrapper])
            trail = (*trail, wrapper)
        else:
            try:
                if (zips_opened := zips_opened + 1) > limits.ZIP_NESTING:
                    raise UnreadableError("is nested too deeply")
                entries = list_zip(level[wrapper][0], limits.SOURCE_ENTRIES, opened)
            except UnreadableError as error:
                if _CLASS_FOLDER.fullmatch(wrapper[:-4]):
                    raise UnreadableError(f"holds {wrapper}, which {error}") from error
                layout = _one_student(level[wrapper], (*trail, wrapper[:-4]), wanted)
                break
            trail = (*trail, wrapper[:-4])
        beside = [name for name in level if name not in (wrapper, f"{wrapper}.zip")]
        warnings += folders.left_out(beside, level)
        if trail[2:]:
            set_aside += [level[name][0] for name in beside if is_document(level[name][0])]
    if layout is None:
        layout = _one_student([*entries, *set_aside], trail, wanted)
        warnings = () if set_aside else warnings
    return layout._replace(warnings=warnings + layout.warnings)


def _platform(level: Level, wanted: Sequence[Wanted]) -> Layout | None:
    for name, read in _PLATFORMS:
        uploads = read(level)
        known = {upload.top_name for upload in uploads}
        rest = {top: entries for top, entries in level.items() if top not in known}
        rivals = sum(is_folder(entries) or is_code(entries[0]) for entries in rest.values())
        if not known or len(known) < rivals:
            continue
        # An instructor may add a folder for work that came by e-mail.
        added = folders.student_folders(
            {
                top: entries
                for top, entries in rest.items()
                if not folders.is_project_folder(top, entries, wanted)
            },
            wanted,
        )
        warnings = list(added.warnings)
        if added.handins:
            warnings.append(
                f"Not named as {name.title()} names its downloads, and so graded under "
                f"their own names: {names.listing((each.id for each in added.handins), 20)}."
            )
        undated = [upload.top_name for upload in uploads if upload.order is None]
        if undated and name != "moodle":
            warnings.append(
                f"The time of handing in could not be read for {names.listing(undated)}. "
                "Lateness, and which of two copies is newer, are unknown for them."
            )
        return Layout(name, [*merge_uploads(uploads), *added.handins], tuple(warnings))
    return None


def _wrapper(level: Level, wanted: Sequence[Wanted]) -> str | None:
    """The one folder or zip at this level that holds all the work, if there is one."""
    subfolders = [name for name, entries in level.items() if is_folder(entries)]
    loose = [entries[0] for name, entries in level.items() if name not in subfolders]
    # A zip beside a folder of its name has been unpacked there.
    zips = [
        entry.name
        for entry in loose
        if (entry.suffix == ".zip" and not inside(level.get(entry.name[:-4], ())))
        or (entry.trouble and not entry.suffix)
    ]
    holders = subfolders + zips
    named = [name for name in subfolders if _CLASS_FOLDER.fullmatch(name)]
    if len(named) == 1 and len(holders) > 1:
        rest = (name for name in holders if name not in named)
        if not any(folders.answered(level[name], wanted) for name in rest):
            return named[0]
    if len(holders) != 1 or (zips and level[zips[0]][0].suffix != ".zip"):
        return None
    if named:
        return holders[0]
    if folders.answered([entry for entry in loose if entry.suffix != ".zip"], wanted):
        return None
    # Beside one student's own files, a program under another name is a classmate's.
    top = [entry for entry in inside(level[holders[0]]) if is_code(entry) and not entry.path[1:]]
    is_student = len(top) == 1 or any(not folders.owner_of(entry, wanted) for entry in top)
    if is_student and any(folders.is_someones_work(entry, wanted) for entry in loose):
        return None
    return holders[0]


def _plain(level: Level, trail: Parts, wanted: Sequence[Wanted]) -> Layout | None:
    """The class at this level, or None if it is one student's work."""
    subfolders = [name for name, entries in level.items() if is_folder(entries)]
    loose = [entries[0] for name, entries in level.items() if name not in subfolders]
    people = [name for name in subfolders if names.owner(name, wanted)]
    # Inside what may be a student's folder, it takes more to show that this is a class.
    in_student = any(_could_be_student(name, trail[0], wanted) for name in trail[1:])
    own = [each for each in loose if in_student or not folders.owner_of(each, wanted)]
    has_own_work = bool(folders.answered(own, wanted))
    if people:
        working = (name for name in people if folders.answered(level[name], wanted))
        # Inside a student's folder, one more folder with answers is a backup and not a classmate.
        needed = 2 if trail[1:] else 1
        if not has_own_work or all(next(working, None) for _ in range(needed)):
            return folders.student_folders(level, wanted)
        return None
    if subfolders[1:] and not has_own_work and _are_classmates(subfolders, level, trail, wanted):
        return folders.student_folders(level, wanted)
    return folders.file_each(level, wanted, fewest=3 if in_student else 2)


def _are_classmates(
    subfolders: list[str], level: Level, trail: Parts, wanted: Sequence[Wanted]
) -> bool:
    """Folders with names such as q1, a2 or old may yet be students, if they answer alike."""
    for_problems = [names.named_problems((name,), wanted) for name in subfolders]
    if not any(for_problems):
        return not trail[1:] or not _could_be_student(trail[-1], trail[0], wanted)
    return any(
        named and names.named_problems(entry.path, wanted) - named
        for name, named in zip(subfolders, for_problems, strict=True)
        for entry in level[name]
        if is_code(entry)
    ) and all(len(folders.answered(level[name], wanted)) > 1 for name in subfolders[:2])


def _could_be_student(name: str, source_name: str, wanted: Sequence[Wanted]) -> bool:
    return (
        name != source_name
        and bool(names.owner(name, wanted))
        and not _WRAPPER_WORDS.search(names.words(name))
    )


def _one_student(entries: Sequence[Entry], trail: Parts, wanted: Sequence[Wanted]) -> Layout:
    source_name, *inner = trail
    likely = [name for name in inner if _could_be_student(name, source_name, wanted)]
    if (
        not likely
        and not any(
            is_code(entry) or is_document(entry) or entry.trouble or entry.suffix == ".zip"
            for entry in entries
        )
        and not folders.answered(entries, wanted)
    ):
        return Layout("folders", ())
    # Failing that, the innermost name that says anything, and then any but "q1" or "src".
    likely += [name for name in inner[::-1] if names.owner(name, wanted)]
    likely += [
        name
        for name in inner
        if name.lower() not in ("src", "code") and not names.named_problems((name,), wanted)
    ]
    student = likely[0] if likely else source_name
    # Keep the folders below the student's own in the paths: q2/main.py is named by its folder.
    below = tuple(inner[inner.index(student) + 1 :] if student in inner else inner)
    files = [entry._replace(path=below + entry.path) for entry in entries]
    return Layout("folders", [Handin(student, student, files, {"download_prefix": student})])
