"""Finding a student's own work, perhaps in a folder that is full of other things."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader.errors import UnusableError
from grader.intake import limits, names
from grader.intake.contents import Contents, Other, is_code, is_document, read_contents
from grader.intake.data import data_files
from grader.intake.entries import (
    Entry,
    Parts,
    UnreadableError,
    cannot_read,
    clean_name,
    file_entry,
    list_folder,
)
from grader.intake.matching import Matched, as_source, match
from grader.intake.modules import names_imported
from grader.intake.records import Source, Submission, Unclear, Wanted
from grader.source.outline import names_file, outline

_ADVICE = "Check just one of them, and hand in only that one."
_LEVELS = 4
_TOP_ENTRIES = 50_000
# For each level below the top.
_FOLDERS = 200
_ENTRIES_PER_FOLDER = 500
_FILES_READ = 300
_BYTES_READ = 4 * limits.MB


class _Found(NamedTuple):
    """What was found in one folder, in one zip, or in all the single files."""

    work: dict[str, Source | Unclear]
    # By a file's name, why it gave no answer. Each continues a sentence that begins with the name.
    faults: dict[str, str]


def read_own_work(
    paths: Sequence[Path], wanted: Sequence[Wanted]
) -> tuple[Submission, tuple[str, ...]]:
    """Reads one student's files, folders and zips, and says which problems to judge.

    The submission's notes name all that is left unchecked.
    """
    try:
        for path in paths:
            if not path.is_dir() and not path.is_file():
                fault = "is not an ordinary file" if path.exists() else "does not exist"
                raise UnusableError(
                    f"{path} {fault}. Check the spelling, and that you are in the right folder."
                )
        whole = [path for path in paths if path.is_dir() or path.suffix.lower() == ".zip"]
        files = [path for path in paths if path not in whole]
        found = [_from_files(files, wanted), *(_from_whole(path, wanted) for path in whole)]
    except OSError as error:
        raise UnusableError(f"{error.filename} {cannot_read(error)}.") from error
    except UnreadableError as error:
        raise UnusableError(f"What you gave {error}. Check just your Python files.") from error
    work, faults = _together(found, wanted)
    if not work:
        needed = names.listing((problem.description for problem in wanted), 20)
        said = "".join(f"{name} {fault}. " for name, fault in faults.items())
        raise UnusableError(f"{said}This assignment needs {needed}.")
    notes = [f"{name} {fault}, so it was not checked." for name, fault in faults.items()]
    for file in files:  # As in the instructor's run, p2.docx leaves p2 without a score.
        if (name := clean_name(file.name)) in faults and is_document(Entry((name,))):
            for id in names.named_problems((name,), wanted):
                work.setdefault(id, Unclear("No Python code was found for this."))
    is_whole = any(each.work for each in found[1:])
    judged = tuple(problem.id for problem in wanted if is_whole or problem.id in work)
    if absent := [problem.id for problem in wanted if problem.id not in judged]:
        notes.append(f"The score leaves out {names.listing(absent, 20)}, as no file was given.")
    work = {id: work[id] for id in judged if id in work}
    return Submission("you", "Your work", work, _digest(work), notes=tuple(notes)), judged


def _together(found: Sequence[_Found], wanted: Sequence[Wanted]) -> _Found:
    """The first answer to a problem counts. A file that an answer reads is not left unchecked."""
    work: dict[str, Source | Unclear] = {}
    faults: dict[str, str] = {}
    for each in found:
        faults |= each.faults
        for id, answer in each.work.items():
            first = work.setdefault(id, answer)
            if isinstance(answer, Source) and answer.text != getattr(first, "text", None):
                faults[answer.file_name] = f"is a second, different answer to {id}"
    used = names.supplied_files(wanted)
    for answer in work.values():
        for name, _ in answer.files if isinstance(answer, Source) else ():
            used.update(name.split("/"))
    faults = {n: fault for n, fault in faults.items() if not (work and names.is_copy(n, used))}
    return _Found(work, faults)


def _match(contents: Contents, wanted: Sequence[Wanted]) -> Matched:
    return match(contents, wanted, {}, _ADVICE, handed_in=False)


def _digest(work: dict[str, Source | Unclear]) -> str:
    import hashlib

    return hashlib.sha256(ascii(work).encode()).hexdigest()


def _from_whole(path: Path, wanted: Sequence[Wanted]) -> _Found:
    name = clean_name(path.resolve().name)
    if path.is_dir():
        work = _from_folder(path, wanted)
        return _Found(work, {} if work else {name: "is a folder with nothing to check in it"})
    contents = read_contents([file_entry(path, (name,))], wanted)
    for other in contents.others:
        if not other.entry.path[1:]:  # It is the zip itself.
            return _Found({}, {name: other.fault})
    has_code = contents.programs or any(other.kind == "broken" for other in contents.others)
    work = _match(contents, wanted).work if has_code else {}
    return _Found(work, {} if work else {name: "holds nothing to check"})


def _from_files(files: list[Path], wanted: Sequence[Wanted]) -> _Found:
    places = {file.resolve(): file for file in files}
    parents = {place.parent: file.parent for place, file in places.items()}
    # One folder's files go by their bare names; several folders' need telling apart.
    folders = {
        parent: tuple(map(clean_name, given.parts)) if len(parents) > 1 else ()
        for parent, given in parents.items()
    }
    given = [file_entry(each, (*folders[each.parent], clean_name(each.name))) for each in places]
    contents = read_contents(given, wanted)
    beside: list[Entry] = []
    for parent, path in folders.items():
        with suppress(OSError):
            listed, _ = list_folder(parent, path, _TOP_ENTRIES)
            beside += [entry for entry, place in listed if place not in places]
    # A damaged file answers the problem it is named for, or the only one.
    broken = tuple(
        other
        for other in contents.others
        if other.kind == "broken" and (other.named or len(wanted) == 1)
    )
    matched = _match(_with_imports(contents._replace(others=broken), beside, wanted), wanted)
    on_disk = {path: parent for parent, path in folders.items()}
    work = {
        problem.id: _with_data(matched, problem.id, on_disk.__getitem__)
        for problem in wanted
        if problem.id in matched.work
        and not _is_incidental(problem, matched, contents, beside, wanted)
    }
    faults = {other.entry.name: other.fault for other in contents.others if other not in broken}
    if not any(isinstance(found, Unclear) for found in work.values()):
        faults |= {each.name: "does not answer any problem" for each in matched.unused}
    return _Found(work, faults)


def _with_data(
    matched: Matched, problem_id: str, place: Callable[[Parts], Path]
) -> Source | Unclear:
    """Only the programs have been read so far, since a folder may hold too much to read whole."""
    work, program = matched.work[problem_id], matched.chosen.get(problem_id)
    if not (program and isinstance(work, Source)):
        return work
    outlines = [program.outline, *(outline(text) for _, text in work.modules)]
    strings = {text for each in outlines for text in each.strings}
    imported = set[str]().union(*map(names_imported, outlines))
    listed = [(Entry((), "folder"), place(program.folder))]
    for entry, path in listed:  # It grows as it goes.
        is_named = entry.kind == "folder" and all(names_file(strings, n) for n in entry.path)
        is_package = entry.kind == "folder" and not imported.isdisjoint(entry.path[:1])
        if (is_named or is_package) and len(entry.path) < _LEVELS:
            with suppress(OSError):
                listed += list_folder(path, entry.path, _ENTRIES_PER_FOLDER)[0]
    code = [e._replace(path=program.folder + e.path) for e, _ in listed[1:] if is_code(e)]
    if imported != program.outline.imports or any(e.path[len(program.folder) + 1 :] for e in code):
        with suppress(UnreadableError):  # What lies beside it and is plainly imported is known.
            more = as_source(program, read_contents(code[:_FILES_READ], ())).modules
            if not set(more) <= set(work.modules):  # They may name further folders.
                work = work._replace(modules=tuple(sorted({*more, *work.modules})))
                return _with_data(matched._replace(work={problem_id: work}), problem_id, place)
    files, left = data_files(outlines, (), (entry for entry, _ in listed))
    # A zip's were read while it was open.
    return work._replace(files=files or work.files, left_behind=left or work.left_behind)


def _is_incidental(
    problem: Wanted,
    matched: Matched,
    given: Contents,
    beside: list[Entry],
    wanted: Sequence[Wanted],
) -> bool:
    """Whether the given files only touch on a problem that the student did not ask about."""
    id = problem.id
    program = matched.chosen.get(id)
    if program is None:
        return len(wanted) > 1 and not (
            any(id in other.named for other in given.others)
            or any(
                each.defines(problem) or id in each.named | each.misspells
                for each in given.programs
            )
        )
    # p3.py may hold a copy of p2's function, but p2.py beside it is what would be graded.
    return (
        id not in program.named
        and any(matched.chosen.get(other) is program for other in program.named)
        and any(is_code(each) and id in names.named_problems(each.path, wanted) for each in beside)
    )


def _with_imports(contents: Contents, beside: list[Entry], wanted: Sequence[Wanted]) -> Contents:
    """Add the neighbours that the programs import, as modules and never as answers."""
    unread = {entry.path: entry for entry in beside}
    programs, others = list(contents.programs), list(contents.others)
    for program in programs:  # Grows as it goes.
        for name in sorted(program.outline.imports):
            if entry := unread.pop((*program.folder, f"{name}.py"), None):
                module = read_contents([entry._replace(superseded=True)], wanted)
                programs += module.programs
                others += module.others
    return Contents(tuple(programs), tuple(others))


def _from_folder(folder: Path, wanted: Sequence[Wanted]) -> dict[str, Source | Unclear]:
    """The level nearest the top that has a real answer to a problem gives it."""
    answers: dict[str, Source | Unclear] = {}
    fallbacks: dict[str, Source | Unclear] = {}
    damaged: list[Other] = []
    for depth, entries in enumerate(_levels(folder)):
        contents = _read_likely(entries, wanted, at_top=depth == 0)
        if depth == 0 and not contents.programs:
            damaged = [other for other in contents.others if is_code(other.entry)]
        others = tuple(other for other in contents.others if _is_meant(other, wanted, depth))
        matched = _match(contents._replace(others=others), wanted)
        for problem in wanted:
            found = problem.id in matched.work and _with_data(
                matched, problem.id, lambda path: folder.joinpath(*path)
            )
            program = matched.chosen.get(problem.id)
            is_real = any(
                each.defines(problem) or (problem.id in each.named and not each.is_starter(problem))
                for each in ([program] if program else contents.programs)
            )
            if found and is_real:
                answers.setdefault(problem.id, found)
            elif found and (program or any(problem.id in other.named for other in others)):
                fallbacks.setdefault(problem.id, found)
        if len(answers) == len(wanted):
            break
    if not answers and not fallbacks and damaged:
        return _match(Contents(others=tuple(damaged)), wanted).work
    return fallbacks | answers


def _is_meant(other: Other, wanted: Sequence[Wanted], depth: int) -> bool:
    """Among a Desktop's files, only code named for a problem is surely part of the work."""
    is_near = depth == 0 or not names.owner(other.entry.path[0], wanted)
    return is_code(other.entry) and bool(other.named) and is_near


def _levels(folder: Path) -> Iterator[list[Entry]]:
    """The top level, then each level of subfolders, then the zips at the top."""
    top, _ = list_folder(folder, (), _TOP_ENTRIES)
    listed = top
    for _ in range(_LEVELS):
        yield [entry for entry, _ in listed if entry.suffix != ".zip"]
        subfolders = [(entry, place) for entry, place in listed if entry.kind == "folder"]
        listed = []
        for entry, place in subfolders[:_FOLDERS]:
            with suppress(OSError):
                listed += list_folder(place, entry.path, _ENTRIES_PER_FOLDER)[0]
    yield [entry for entry, _ in top if entry.suffix == ".zip"][:20]


def _read_likely(entries: list[Entry], wanted: Sequence[Wanted], at_top: bool) -> Contents:
    """Read the likeliest files of a level, within a budget, and keep those of the work."""
    ranked = sorted(
        (not is_code(entry), not names.named_problems(entry.path, wanted), entry.size, index)
        for index, entry in enumerate(entries)
        if entry.kind == "file" and (is_code(entry) or entry.suffix in (".txt", ".zip"))
    )
    contents = Contents()
    spent = 0
    for not_code, not_named, size, index in ranked[:_FILES_READ]:
        is_likely = not not_code and (not not_named or (at_top and len(ranked) < 20))
        if is_likely or spent + size <= _BYTES_READ:
            spent += 0 if is_likely else size
            with suppress(UnreadableError):
                more = read_contents([entries[index]], wanted)
                contents = Contents(
                    contents.programs + more.programs, contents.others + more.others
                )
    # Away from the top, a p1.py is more likely another week's, unless this week's is beside it.
    active: set[Parts] = {
        program.folder
        for program in contents.programs
        if program.misspells
        or any(program.defines(each) or program.is_starter(each) for each in wanted)
    }
    programs = tuple(
        program
        for program in contents.programs
        if program.folder in active
        or at_top
        or (program.named and not any(names.owner(name, wanted) for name in program.folder))
    )
    folders = {program.folder for program in programs}
    imported = {(p.folder, n) for p in contents.programs for n in p.outline.imports}
    programs += tuple(
        helper
        for helper in contents.programs
        if helper.folder in folders and (helper.folder, helper.module) in imported
        if helper not in programs
    )
    return Contents(programs, contents.others)
