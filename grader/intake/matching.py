"""From one student's files, and the instructor's picks, to the work for each problem."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from grader.intake import limits, names
from grader.intake.choosing import Choice, Chooser, Doubt
from grader.intake.contents import CodeFile, Contents, Other
from grader.intake.entries import clean_name
from grader.intake.modules import imported_modules, name_clash
from grader.intake.records import Source, Unclear, Wanted


class Matched(NamedTuple):
    work: dict[str, Source | Unclear]
    # The program behind each Source in work.
    chosen: dict[str, CodeFile]
    # The student's own programs that are no answer or candidate, and that none of those imports.
    unused: tuple[CodeFile, ...]
    # When the newest of the files that count was handed in.
    when: datetime | None


def match(
    contents: Contents,
    wanted: Sequence[Wanted],
    picks: Mapping[str, str],
    advice: str,
    handed_in: bool = True,
) -> Matched:
    """`picks` is by problem id; `advice` tells the reader how to choose between rival files.

    Files that were not `handed_in` only lie in a student's folder, and may be any other work.
    """
    picked = {id: _picked(pick, contents) for id, pick in picks.items()}
    settled = {id: each for id, each in picked.items() if isinstance(each, Choice)}
    spoken_for = [each.program for each in settled.values()]
    work: dict[str, Source | Unclear] = {}
    chosen = {}
    offered: list[CodeFile] = []
    for problem in wanted:
        outcome = Chooser(contents, wanted, problem, spoken_for, handed_in).choose(advice)
        if not isinstance(outcome, Choice):  # One pick settles every problem that shares the file.
            sharing = (each.id for each in wanted if each.file_name == problem.file_name)
            outcome = next((settled[id] for id in sharing if id in settled), outcome)
        if problem.id in picked:
            outcome = _overruled(outcome, picked[problem.id])
        if isinstance(outcome, Doubt):
            offered += outcome.candidates
            shown = outcome.candidates[: limits.CANDIDATES]
            work[problem.id] = Unclear(outcome.reason, tuple(as_source(p, contents) for p in shown))
        elif outcome:
            chosen[problem.id] = outcome.program
            work[problem.id] = as_source(outcome.program, contents, outcome.notes)
    counted = _with_helpers(list(chosen.values()), contents)
    used = {program.name for program in counted + _with_helpers(offered, contents)}
    supplied = names.supplied_files(wanted)
    current = [each for each in contents.programs if not each.superseded]
    unused = (p for p in current if p.name not in used and not names.is_copy(p.name, supplied))
    times = [program.when for program in counted]
    if not chosen or len(chosen) < len(work):
        times += [program.when for program in current]
        times += [other.entry.when for other in contents.others if not other.entry.superseded]
    return Matched(work, chosen, tuple(unused), max(filter(None, times), default=None))


def as_source(program: CodeFile, contents: Contents, notes: tuple[str, ...] = ()) -> Source:
    """A program with all that it needs to run."""
    modules = imported_modules(program, contents)
    told = filter(None, (*notes, name_clash(program)))
    return program.source._replace(
        modules=tuple((name, modules[name].source.text) for name in sorted(modules)),
        notes=program.source.notes + tuple(("file", note) for note in told),
    )


def _with_helpers(programs: list[CodeFile], contents: Contents) -> list[CodeFile]:
    return programs + [each for p in programs for each in imported_modules(p, contents).values()]


def _overruled(found: Choice | Doubt | None, pick: Choice | Doubt) -> Choice | Doubt:
    """A pick that names no program leaves on offer whatever would have been found without it."""
    if isinstance(pick, Choice) or found is None:
        return pick
    return Doubt(pick.reason, found.candidates if isinstance(found, Doubt) else [found.program])


def _picked(pick: str, contents: Contents) -> Choice | Doubt:
    files: dict[str, CodeFile | Other] = {each.name: each for each in contents.programs}
    files |= {other.entry.name: other for other in contents.others}
    spelt = clean_name(pick).strip().replace("\\", "/").removeprefix("./")
    found = (
        [name for name in files if name in (pick, spelt)][:1]
        or [name for name in files if name.casefold() == spelt.casefold()]
        or [name for name in files if name.casefold().endswith(f"/{spelt.casefold()}")]
    )
    if len(found) != 1:
        return Doubt(
            f'The overrides file picks "{pick}", which matches '
            f"{'several' if found else 'none'} of this student's files: "
            f"{names.listing(sorted(found or files), 20) or 'there are none'}."
        )
    file = files[found[0]]
    if isinstance(file, Other):
        return Doubt(f'The overrides file picks "{pick}", but {file.description}.')
    return Choice(file)
