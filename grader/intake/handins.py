"""One student's files as a layout finds them, before any is read."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timezone
from typing import NamedTuple

from grader.intake.entries import Entry

# The entries at one level of a download, under the name of the file or folder that holds them.
Level = Mapping[str, Sequence[Entry]]


class Handin(NamedTuple):
    id: str
    name: str
    # With paths relative to the student's folder.
    entries: Sequence[Entry]
    identity: Mapping[str, str]
    flagged_late: bool = False
    notes: tuple[str, ...] = ()
    uploads: Sequence["Upload"] = ()  # that it is made of, oldest first; none if that is unknown

    @property
    def times(self) -> list[datetime]:
        return sorted({upload.when for upload in self.uploads if upload.when})

    def between(self, first: datetime, last: datetime) -> "Handin":
        return _merged([each for each in self.uploads if each.when and first <= each.when <= last])


class Layout(NamedTuple):
    name: str
    handins: Sequence[Handin]
    warnings: tuple[str, ...] = ()


class Upload(NamedTuple):
    """One top-level file or folder of an LMS download."""

    top_name: str
    handin: Handin
    when: datetime | None = None
    # Tells apart the copies of one file: the attempt's time, or Canvas's attachment id.
    attempt: str = ""
    # Larger is newer; None where the download does not say.
    order: float | None = None


def by_top_name(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    level = defaultdict(list)
    for entry in entries:
        level[entry.path[0]].append(entry)
    return dict(sorted(level.items()))


def is_folder(entries: Sequence[Entry]) -> bool:
    return any(entry.kind == "folder" or entry.path[1:] for entry in entries)


def inside(entries: Iterable[Entry]) -> list[Entry]:
    """A folder's entries, relative to it."""
    return [entry._replace(path=entry.path[1:]) for entry in entries if entry.path[1:]]


def renamed(entries: Sequence[Entry], name: str) -> list[Entry]:
    """Give a top-level file or folder the student's own name for it; with none, look inside."""
    if name:
        return [entry._replace(path=(name, *entry.path[1:])) for entry in entries]
    return inside(entries) if is_folder(entries) else list(entries)


def merge_uploads(uploads: Iterable[Upload]) -> list[Handin]:
    by_student = defaultdict(list)
    for upload in uploads:
        by_student[upload.handin.id].append(upload)
    return [_merged(own) for own in by_student.values()]


def _merged(uploads: list[Upload]) -> Handin:
    """The newest copy of each file counts; the others move to a folder named for their attempt."""
    ordered = all(upload.order is not None for upload in uploads)
    if ordered:
        uploads = sorted(uploads, key=lambda upload: upload.order or 0)
    entries = []
    copies = defaultdict(list)
    for upload in uploads:
        for entry in upload.handin.entries:
            if entry.kind == "file":
                dated = entry._replace(when=upload.when if ordered else None)
                copies[entry.name.casefold()].append((upload, dated))
            else:
                entries.append(entry)
    notes = [note for upload in uploads for note in upload.handin.notes]
    for versions in copies.values():
        newest, counted = versions[-1]
        earlier = []
        for upload, entry in versions:
            if upload.attempt != newest.attempt:
                superseded = ordered and upload.order != newest.order
                entry = entry._replace(path=(upload.attempt, *entry.path), superseded=superseded)
                earlier += [entry.name] if superseded else []
            entries.append(entry)
        if earlier:
            notes.append(
                f"The newest copy of {counted.name} counts ({newest.attempt}), "
                f"not {', '.join(earlier)}."
            )
    return uploads[-1].handin._replace(
        entries=entries,
        flagged_late=any(upload.handin.flagged_late for upload in uploads),
        notes=tuple(dict.fromkeys(notes)),
        uploads=uploads if ordered else (),
    )


def dated_upload(top_name: str, handin: Handin, when: datetime | None, written: str) -> Upload:
    """`written` is the time as the download spells it, for when it could not be understood."""
    if when is None:
        return Upload(top_name, handin, attempt=written)
    # Not timestamp(): a time with no zone must not depend on this machine's.
    order = (when - datetime(2000, 1, 1, tzinfo=when.tzinfo and timezone.utc)).total_seconds()
    return Upload(top_name, handin, when, f"{when:%Y-%m-%d %H.%M.%S}", order)
