"""A Gradescope export: numbered folders, and a file that says whose each one is."""

import re
from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from grader.intake import limits
from grader.intake.entries import Entry, UnreadableError, clean_name
from grader.intake.handins import Handin, Level, Upload, dated_upload, inside, is_folder
from grader.source.text import decode

METADATA = "submission_metadata.yml"
_METADATA_BYTES = 256 * limits.MB
_FOLDER = re.compile(r"submission_\d+")
_FIELD = re.compile(r"( *)(- +)?:?(\w+):(?: +(.*))?")
_TIME = re.compile(r"(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)(?:\.\d+)? ?(?:([+-]\d\d):?(\d\d))?")


class _Record(NamedTuple):
    fields: dict[str, str]
    submitters: list[dict[str, str]]


def gradescope(level: Level) -> list[Upload]:
    folders = [name for name in level if _FOLDER.fullmatch(name) and is_folder(level[name])]
    if METADATA not in level or not folders:
        return []
    try:
        records = _records(decode(level[METADATA][0].read(_METADATA_BYTES))[0])
    except UnreadableError:
        records = {}
    emails = defaultdict(set)
    for record in records.values():
        for person in record.submitters:
            emails[person.get("sid")].add(person.get("email"))
    uploads = []
    for folder in sorted({*folders, *records}):
        fields, submitters = records.get(folder, _Record({}, []))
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
            written = fields.get("created_at", "")
            uploads.append(dated_upload(folder, handin, _time(written), written))
    return uploads


def _records(text: str) -> dict[str, _Record]:
    """Read by indentation: the file embeds programs' output, and is not always valid YAML."""
    records = {}
    record = None
    section = ""
    margin = None
    for line in text.split("\n"):
        found = _FIELD.fullmatch(line.rstrip())
        if not found:
            continue
        indent, dash, key, value = len(found[1]), found[2], found[3], found[4] or ""
        if indent == 0 and _FOLDER.fullmatch(key):
            record = records[key] = _Record({}, [])
            margin, section = None, ""
        elif record is None or indent == 0:
            continue
        elif not dash and indent == (margin := margin or indent):
            section = key
            if key == "created_at":
                record.fields.setdefault(key, _scalar(value))
        elif section == "submitters":
            if dash:
                record.submitters.append({})
            if record.submitters:
                record.submitters[-1].setdefault(key, _scalar(value))
    return records


def _scalar(value: str) -> str:
    value = re.sub(r"^(?:[&!]\S* +)+", "", value)
    if value[:1] == "'":
        value = value[1:].removesuffix("'").replace("''", "'")
    elif value[:1] == '"':
        escaped = value[1:].removesuffix('"')
        value = re.sub(r"\\(x[\dA-Fa-f]{2}|u[\dA-Fa-f]{4}|U000[\dA-Fa-f]{5}|.)", _unescape, escaped)
    elif value in ("~", "null") or value.startswith(("*", "!")):
        return ""
    return clean_name(value.encode("utf-8", "replace").decode()).strip()


def _unescape(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code[1:], 16)) if code[1:] else code if code in '"\\/' else " "


def _time(written: str) -> datetime | None:
    found = _TIME.match(written)
    if not found:
        return None
    # YAML reads a time with no offset as UTC.
    offset = f"{found[3]}:{found[4]}" if found[3] else "+00:00"
    try:
        return datetime.fromisoformat(f"{found[1]}T{found[2]}{offset}")
    except ValueError:
        return None
