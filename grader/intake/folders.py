"""Plain folders and git clones, where only the shape says what is a student."""

import re
from collections import defaultdict
from collections.abc import Sequence

from grader.intake import names
from grader.intake.contents import CodeFile, is_code, is_document, is_paperwork, read_contents
from grader.intake.entries import Entry, UnreadableError
from grader.intake.handins import Handin, Layout, Level, inside, is_folder
from grader.intake.records import Wanted

_PROJECT_FOLDERS = frozenset(
    {"doc", "docs", "scripts", "tools", "tests", "testcases", "reports", "assets", "images"}
)
_NOBODYS = ("index.html", "setup.py", "__init__.py")
_CLONES = re.compile(r"(.+)[-_]submissions([-_][-\d_T]+)?")


def programs_in(entries: Sequence[Entry], wanted: Sequence[Wanted]) -> tuple[CodeFile, ...]:
    try:
        return read_contents(entries, wanted).programs
    except UnreadableError:
        return ()


def answered(entries: Sequence[Entry], wanted: Sequence[Wanted]) -> set[str]:
    """The problems that these files make a real attempt at."""
    return {
        problem.id
        for program in programs_in(entries, wanted)
        for problem in wanted
        if program.defines(problem)
        or problem.id in program.misspells
        or (
            problem.id in program.named
            and not program.is_starter(problem)
            and (not program.is_test or names.wants_tests(problem))
        )
    }


def owner_of(entry: Entry, wanted: Sequence[Wanted]) -> str:
    """Whose a loose file is, going by its name; "" if it does not say."""
    name = entry.path[-1]
    return "" if name.lower() in _NOBODYS else names.owner(names.stem(name), wanted)


def is_someones_work(entry: Entry, wanted: Sequence[Wanted]) -> bool:
    """Whether a loose file among students' folders is one more student's."""
    if not owner_of(entry, wanted):
        return False
    # Such an assignment's answer need not show a sign of what it is.
    takes_any_program = len({each.file_name for each in wanted}) == 1 or any(
        each.goes_by_name for each in wanted
    )
    return bool(answered([entry], wanted)) or (
        takes_any_program and is_code(entry) and not names.is_test(entry.name)
    )


def is_project_folder(name: str, entries: Sequence[Entry], wanted: Sequence[Wanted]) -> bool:
    """A repository's own folder, or an earlier run's results: no student's."""
    if {"results.json", "grades.csv"} <= {
        entry.path[-1] for entry in entries if not entry.path[2:]
    }:
        return not any(map(is_code, entries))
    return name.lower() in _PROJECT_FOLDERS and not answered(entries, wanted)


def clones(level: Level, parent: str) -> Layout | None:
    folders = [name for name, entries in level.items() if is_folder(entries)]
    cloned = [name for name in folders if any(e.path[1:] == (".git",) for e in level[name])]
    slug = _CLONES.fullmatch(parent)
    # student_submissions/student-01 has the shape too, so it takes a clone or a timestamp as well.
    prefix = f"{slug[1]}-" if slug and (cloned or slug[2]) else ""
    if not prefix or sum(name.startswith(prefix) for name in folders) * 2 <= len(folders):
        if len(cloned) < 2 or len(cloned) * 2 < len(folders):
            return None
        prefix = names.shared_prefix(cloned, "-")
        if all(name.removeprefix(prefix).isdecimal() for name in cloned):
            prefix = prefix[: prefix.rfind("-", 0, -1) + 1]  # Keep the "group" of group-1.
    handins = []
    for name in folders:
        login = name.removeprefix(prefix) or name
        identity = {"username": login, "download_prefix": name}
        handins.append(Handin(login, login, inside(level[name]), identity))
    return Layout("git", handins, left_out([name for name in level if name not in folders], level))


def student_folders(level: Level, wanted: Sequence[Wanted]) -> Layout:
    """Each folder is a student, and so is a loose zip or program that bears a name."""
    files: dict[str, list[Entry]] = defaultdict(list)
    prefixes: dict[str, str] = {}
    strays = []
    for name, entries in level.items():
        entry = entries[0]
        if is_folder(entries):
            student = name
            files[student] += inside(entries)
        elif entry.suffix == ".zip" or (entry.trouble and not entry.suffix):
            student = name[:-4] if entry.suffix else name
            files[student] += entries
        elif is_someones_work(entry, wanted):
            student = owner_of(entry, wanted)
            files[student] += entries
        else:
            strays.append(name)
            continue
        prefixes.setdefault(student, name)
    handins = [Handin(id, id, files[id], {"download_prefix": prefixes[id]}) for id in files]
    return Layout("folders", handins, left_out(strays, level))


def file_each(level: Level, wanted: Sequence[Wanted], fewest: int) -> Layout | None:
    """A class with no folder for each student: alice.py and bob.py, or alice_p1.py and so on.

    It is one if at least `fewest` names answer the same problem.
    """
    by_owner: dict[str, list[Entry]] = defaultdict(list)
    for entries in level.values():
        for entry in entries:
            if is_code(entry) or is_document(entry) or entry.suffix in (".zip", ".txt"):
                by_owner[owner_of(entry, wanted)].append(entry)
    unowned = by_owner.pop("", [])
    if len(by_owner) < fewest:
        return None
    imports = {
        student: {name for each in programs_in(entries, wanted) for name in each.outline.imports}
        for student, entries in (("", unowned), *by_owner.items())
    }
    imported = set().union(*imports.values())
    attempts: list[str] = []
    for student, entries in by_owner.items():
        problems = answered(entries, wanted)
        stands_alone = student not in imported and not imports[student] & by_owner.keys()
        if any(entry.suffix == ".zip" for entry in entries) and not problems:
            problems = {problem.id for problem in wanted}
        elif len(wanted) == 1 and any(map(is_code, entries)) and stands_alone:
            problems = {wanted[0].id}
        attempts += problems
    if all(attempts.count(problem.id) < fewest for problem in wanted):
        return None
    handins = [
        Handin(student, student, entries, {"download_prefix": entries[0].path[-1]})
        for student, entries in by_owner.items()
        if not all(map(is_paperwork, entries))
    ]
    taken = {entry.path for handin in handins for entry in handin.entries}
    files = {e.name: [e] for entries in level.values() for e in entries if e.kind == "file"}
    strays = [name for name, (entry,) in files.items() if entry.path not in taken]
    return Layout("folders", handins, left_out(strays, files))


def left_out(strays: Sequence[str], level: Level) -> tuple[str, ...]:
    """Warn of what belongs to no student, unless it plainly is no work."""
    shown = [
        name
        for name in strays
        if is_folder(level[name])
        or not (
            is_paperwork(level[name][0])
            or name.lower() == "index.html"
            or level[name][0].suffix in (".csv", ".xlsx", ".yml", ".yaml", ".json", ".md", ".toml")
        )
    ]
    if not shown:
        return ()
    return (f"Left out, as belonging to no student: {names.listing(shown, 20)}.",)
