"""From a download to a submission for each student."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from grader.errors import UnusableError
from grader.intake import limits, names
from grader.intake.archives import list_zip
from grader.intake.contents import is_document, read_contents
from grader.intake.entries import (
    Entry,
    UnreadableError,
    cannot_read,
    clean_name,
    file_entry,
    walk,
)
from grader.intake.fingerprints import fingerprint
from grader.intake.handins import Handin
from grader.intake.layouts import find_layout
from grader.intake.matching import as_source, match
from grader.intake.records import Intake, Submission, Unclear, Wanted

_WAY_OUT = "Give an LMS download, or a folder or zip with a subfolder for each student."


def read_class(
    source: Path,
    wanted: Sequence[Wanted],
    picks: Mapping[tuple[str, str], str] = {},
    skip: Sequence[Path] = (),
    with_attempts: bool = False,
    people_called: Callable[[str], int] | None = None,
) -> Intake:
    """`picks` names a file by student and problem, and `skip` the folders to leave out.

    `people_called` says how many on the roster have a name.
    Raises UnusableError for the source as a whole, and never for one student.
    """
    with ExitStack() as opened:
        try:
            entries = _list(source, skip, opened)
            name = source.resolve().name if source.is_dir() else source.stem
            layout = find_layout(entries, clean_name(name), wanted, opened)
        except OSError as error:
            raise UnusableError(f"{source} {cannot_read(error)}. {_WAY_OUT}") from error
        except UnreadableError as error:
            raise UnusableError(f"{source} {error}. {_WAY_OUT}") from error
        if not layout.handins:
            raise UnusableError(f"{source} holds no submissions. {_WAY_OUT}")
        handouts = _handouts(layout.handins)
        warnings = list(layout.warnings)
        submissions: dict[str, Submission] = {}
        for handin in _namesakes_apart(layout.handins, people_called, warnings):
            while handin.id in submissions:
                warnings.append(f"Two submissions have the id {handin.id}; one is {handin.id}+.")
                handin = handin._replace(id=f"{handin.id}+")
            own_picks = {
                problem.id: picks[handin.id, problem.id]
                for problem in wanted
                if (handin.id, problem.id) in picks
            }
            times = handin.times[:-1] if with_attempts else []
            earlier = (handin.between(times[0], time) for time in times)
            attempts = tuple(_submission(each, wanted, {}, handouts) for each in earlier)
            submission = _submission(handin, wanted, own_picks, handouts)
            submissions[handin.id] = submission._replace(attempts=attempts)
    return Intake(
        layout.name, tuple(submissions[id] for id in sorted(submissions)), tuple(warnings)
    )


def _namesakes_apart(
    handins: Sequence[Handin], people_called: Callable[[str], int] | None, warnings: list[str]
) -> Iterator[Handin]:
    """Where a download has only names, two uploads are one student's or two namesakes'."""
    unsure = []
    for handin in handins:
        is_in_doubt = handin.times[1:] and handin.identity.keys() == {"download_prefix"}
        if is_in_doubt and people_called and people_called(handin.name) > 1:
            for time in handin.times:
                yield handin.between(time, time)._replace(id=f"{handin.id} {time:%Y-%m-%d %H.%M}")
            continue
        if is_in_doubt and not people_called:
            unsure.append(handin.name)
        yield handin
    if unsure:
        warnings.append(
            f"This download has no ids, and several uploads each by {names.listing(unsure, 20)}. "
            "Each name was taken for one student. Give --roster, so that namesakes are kept apart."
        )


def _list(source: Path, skip: Sequence[Path], opened: ExitStack) -> list[Entry]:
    if source.is_dir():
        found = walk(source.resolve(), [folder.resolve() for folder in skip])
        entries = list(islice(found, limits.SOURCE_ENTRIES + 1))
        if len(entries) > limits.SOURCE_ENTRIES:
            raise UnreadableError(f"holds more than the limit of {limits.SOURCE_ENTRIES:,} files")
        return entries
    if not source.is_file():
        raise UnreadableError(
            "is neither a folder nor a zip" if source.exists() else "does not exist"
        )
    archive = file_entry(source, (source.name,))
    if archive.suffix in (".py", ".ipynb"):
        raise UnreadableError("is one program, which `grader check` judges, and not a class")
    return list_zip(archive, limits.SOURCE_ENTRIES, opened)


def _handouts(handins: Sequence[Handin]) -> set[tuple[str, int]]:
    """Documents that most of a class hands back, such as the statement in a template repository."""
    counts = Counter(
        (entry.name, entry.size)
        for handin in handins
        for entry in handin.entries
        if is_document(entry)
    )
    return {document for document, count in counts.items() if count > max(4, len(handins) / 2)}


def _submission(
    handin: Handin,
    wanted: Sequence[Wanted],
    picks: Mapping[str, str],
    handouts: set[tuple[str, int]],
) -> Submission:
    submission = Submission(
        handin.id,
        handin.name,
        {},
        flagged_late=handin.flagged_late,
        identity=handin.identity,
        notes=handin.notes,
        # Canvas's text entries have no number, and so have the order 0.
        order=max((each.order or 0 for each in handin.uploads), default=0) or None,
    )
    try:
        contents = read_contents(handin.entries, wanted)
        others = tuple(
            other._replace(kind="extra")
            if (other.entry.name, other.entry.size) in handouts
            else other
            for other in contents.others
        )
        advice = "The overrides file can pick one."
        matched = match(contents._replace(others=others), wanted, picks, advice)
        digest = fingerprint(contents)
    except UnreadableError as error:
        reason = f"The submission {error}."
    except Exception as error:  # Whatever one student's files do, the others are graded.
        reason = f"The submission could not be read ({type(error).__name__}: {error})."
    else:
        notes = handin.notes
        if matched.unused and len(matched.work) < len(wanted):
            unused = names.listing(each.name for each in matched.unused)
            notes += (f"Not matched to any problem: {unused}.",)
        likeliest = sorted(
            (each for each in matched.unused if each.outline.code),
            key=lambda each: (each.is_test, not each.outline.written),
        )
        return submission._replace(
            work=matched.work,
            fingerprint=digest,
            submitted_at=matched.when.isoformat() if matched.when else None,
            notes=notes,
            unmatched=tuple(as_source(each, contents) for each in likeliest[: limits.UNMATCHED]),
        )
    newest = max((entry.when for entry in handin.entries if entry.when), default=None)
    return submission._replace(
        work={problem.id: Unclear(reason) for problem in wanted},
        submitted_at=newest.isoformat() if newest else None,
    )
