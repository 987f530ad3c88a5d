"""A Gradescope export: numbered folders, and a file that says whose each one is."""

import re
from collections import defaultdict
from datetime import datetime, timezone
from typing import Any, NamedTuple

from grader.dates import time_or_none
from grader.intake import limits
from grader.intake.entries import Entry, UnreadableError, clean_name
from grader.intake.handins import Handin, Level, Upload, dated_upload, inside, is_folder
from grader.source.syntax_fixes import indent_of
from grader.text import text_of

METADATA = "submission_metadata.yml"
_METADATA_BYTES = 256 * limits.MB
_FOLDER = re.compile(r"submission_\d+")
_RECORD = re.compile(rf"^({_FOLDER.pattern}):.*\n((?:(?!{_FOLDER.pattern}:).*\n)*)", re.M)


class _Record(NamedTuple):
    created_at: str = ""
    submitters: tuple[dict[str, str], ...] = ()


def gradescope(level: Level) -> list[Upload]:
    folders = [name for name in level if _FOLDER.fullmatch(name) and is_folder(level[name])]
    if METADATA not in level or not folders:
        return []
    try:
        text = text_of(level[METADATA][0].read(_METADATA_BYTES)) + "\n"
        records = {folder: _record(body) for folder, body in _RECORD.findall(text)}
    except UnreadableError:
        records = {}
    emails = defaultdict(set)
    for record in records.values():
        for person in record.submitters:
            emails[person.get("sid")].add(person.get("email"))
    uploads = []
    for folder in sorted({*folders, *records}):
        created_at, submitters = records.get(folder, _Record())
        absent = Entry((folder,), trouble=f"is listed in {METADATA} but is not in the export")
        files = inside(level[folder]) if folder in level else [absent]
        notes: tuple[str, ...] = ()
        if not submitters:
            notes = (f"{METADATA} does not say whose {folder} is.",)
        elif submitters[1:]:
            notes = (f"{folder} is the work of a group of {len(submitters)}.",)
        for number, person in enumerate(submitters or [{}]):
            identity = {key: person[key] for key in ("sid", "email") if person.get(key)}
            # A placeholder such as "N/A" that several people share is nobody's id.
            if len(emails[person.get("sid")]) > 1:
                identity.pop("sid", None)
            unknown = folder.removeprefix("submission_") + (f"-{number + 1}" if number else "")
            student = identity.get("sid") or identity.get("email") or unknown
            identity["download_prefix"] = folder
            handin = Handin(student, person.get("name") or student, files, identity, notes=notes)
            uploads.append(dated_upload(folder, handin, _time(created_at), created_at))
    return uploads


def _record(body: str) -> _Record:
    """Real exports embed programs' output as invalid YAML, so only the keys we need are parsed."""
    submitters = _value(body, "submitters")
    people = [each for each in submitters if isinstance(each, dict)] if submitters else []
    return _Record(
        _text(_value(body, "created_at")),
        tuple({key.lstrip(":"): _text(value) for key, value in each.items()} for each in people),
    )


def _value(body: str, key: str) -> Any:
    import yaml  # The students' kit does not carry it.

    margin = " " * indent_of(body.lstrip("\n"))
    section = re.search(rf"^{margin}(:?{key}):.*\n(?:(?:{margin}[ -].*)?\n)*", body, re.M)
    try:
        # This loader leaves every value as text, so that the id 0001 keeps its zeros.
        return yaml.load(section[0], yaml.BaseLoader)[section[1]] if section else None
    except (yaml.YAMLError, RecursionError, TypeError):
        return None  # The submission is then listed as one whose owner or time is unknown.


def _text(value: object) -> str:
    if not isinstance(value, str) or value in ("~", "null"):
        return ""
    return clean_name(value.encode("utf-8", "replace").decode()).strip()


def _time(written: str) -> datetime | None:
    time = time_or_none(written)
    # YAML reads a time with no offset as UTC.
    return time and time.replace(tzinfo=time.tzinfo or timezone.utc)
