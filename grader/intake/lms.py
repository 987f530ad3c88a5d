"""Canvas, Moodle, Brightspace and Blackboard: the student is in each top-level name."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from grader.intake import limits
from grader.intake.dates import parse_time
from grader.intake.entries import Entry, UnreadableError, clean_name
from grader.intake.handins import Handin, Level, Upload, dated_upload, is_folder, renamed
from grader.intake.names import shared_prefix
from grader.source.text import decode

_CANVAS = re.compile(
    r"(?:(?P<late_anon>LATE_)?anon_(?P<anon>[A-Za-z0-9]{5})"
    r"|(?P<name>.*?)(?P<late>_LATE|[_-]late)?_(?P<id>[1-9]\d*))"
    r"_(?:(?P<attachment>[1-9]\d{0,18})_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
)
_MOODLE = re.compile(
    r"(?P<prefix>(?P<name>.*?)_(?:(?P<id>\d*)_)?assignsubmission_(?P<plugin>[a-z0-9]+))"
    r"(?:_(?P<file>.*))?"
)
_BRIGHTSPACE = [
    re.compile(
        rf"(?P<prefix>(?P<id>\d+)-\d+ ?- (?P<name>.+?) ?- (?P<time>{time}))(?: - (?P<file>.+))?"
    )
    # With a year if it can, so that a dash within a name does not end the name.
    for time in (r"(?:(?! - ).)*?\b(?:19|20)\d\d\b.*?", r".+?")
]
# "attempt" is translated in some installations.
_BLACKBOARD = re.compile(
    r"(?P<prefix>(?P<head>.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5}))(?:_(?P<file>.+)|\.txt)"
)


def canvas(level: Level) -> list[Upload]:
    uploads = []
    for top_name, entries in level.items():
        found = _CANVAS.fullmatch(top_name)
        if not found:
            continue
        student = found["id"] or f"anon_{found['anon']}"
        name = found["name"] or student
        identity = {"canvas_id": student} if found["id"] else {}
        handin = Handin(
            student,
            name,
            renamed(entries, found["file"] or found["entry"]),
            identity | {"download_prefix": top_name},
            flagged_late=bool(found["late"] or found["late_anon"]),
        )
        attachment = int(found["attachment"] or 0)
        uploads.append(Upload(top_name, handin, None, f"upload {attachment}", attachment))
    if all(is_folder(level[upload.top_name]) for upload in uploads):
        return []
    first_identity = {upload.handin.id: upload.handin.identity for upload in reversed(uploads)}
    # Canvas gives no two people one id: alice_2026_12_p1.py and bob_2026_12_p1.py are not its.
    if len({upload.handin[:2] for upload in uploads}) >= 2 * len(first_identity):
        return []
    return [
        upload._replace(handin=upload.handin._replace(identity=first_identity[upload.handin.id]))
        for upload in uploads
    ]


def moodle(level: Level) -> list[Upload]:
    uploads = []
    for top_name, entries in level.items():
        if found := _MOODLE.fullmatch(top_name):
            identity = {"moodle_participant": found["id"]} if found["id"] else {}
            identity["download_prefix"] = found["prefix"] if found["file"] else top_name
            files = renamed(entries, found["file"])
            handin = Handin(found["id"] or found["name"], found["name"], files, identity)
            uploads.append(Upload(top_name, handin, attempt=found["plugin"]))
    # A student's last upload gives the identity, and feedback goes back under the file plugin's.
    return sorted(uploads, key=lambda upload: upload.attempt == "file")


def brightspace(level: Level) -> list[Upload]:
    uploads = []
    for top_name, entries in level.items():
        found = _BRIGHTSPACE[0].fullmatch(top_name) or _BRIGHTSPACE[1].fullmatch(top_name)
        if not found:
            continue
        identity = {"brightspace_user": found["id"], "download_prefix": found["prefix"]}
        name = found["name"]
        first, _, rest = name.partition(" ")
        if rest and re.search(r"\d", first):
            is_number = re.fullmatch(r"[A-Z]?\d+", first)
            identity["sid" if is_number else "username"] = first
            name = rest.removeprefix("- ")
        handin = Handin(found["id"], name, renamed(entries, found["file"]), identity)
        uploads.append(dated_upload(top_name, handin, parse_time(found["time"]), found["time"]))
    # A wrapper folder can be called "2026-01 - Programming - Fall 2026".
    has_times = any(len(re.findall(r"\d+", upload.attempt)) >= 3 for upload in uploads)
    return uploads if has_times else []


class _Receipt(NamedTuple):
    name: str
    username: str
    # The student's own name for each file, by its name in the download.
    originals: dict[str, str]


def blackboard(level: Level) -> list[Upload]:
    matches = [found for top_name in level if (found := _BLACKBOARD.fullmatch(top_name))]
    matches = [found for found in matches if "_" in found["head"]]
    receipts = {
        found["prefix"]: receipt
        for found in matches
        if not found["file"] and (receipt := _receipt(level[found[0]][0], found["head"]))
    }
    people = {found["head"]: receipts[p] for found in matches if (p := found["prefix"]) in receipts}
    titles = [head.removesuffix(receipt.username) for head, receipt in people.items()]
    # Titles and usernames can both hold underscores; the title is what all the names share.
    title = titles[0] if titles else shared_prefix([found["head"] for found in matches], "_")
    with_files = {found["head"] for found in matches if found["file"]}
    uploads = []
    for found in matches:
        head, top_name = found["head"], found[0]
        guess = head[len(title) :] if title and head.startswith(title) else head.rpartition("_")[2]
        name, username, _ = people.get(head, (guess, guess, {}))
        files: Sequence[Entry] = ()
        if found["file"]:
            originals = receipts[found["prefix"]].originals if found["prefix"] in receipts else {}
            files = renamed(level[top_name], originals.get(top_name) or found["file"])
        elif head not in with_files:
            files = [Entry((top_name,), trouble="is only a receipt, which may hold a typed answer")]
        identity = {"username": username, "download_prefix": found["prefix"]}
        try:
            when = datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S")
        except ValueError:
            when = None
        handin = Handin(username, name, files, identity)
        uploads.append(dated_upload(top_name, handin, when, found["time"]))
    return uploads


def _receipt(entry: Entry, head: str) -> _Receipt | None:
    """The labels are translated, so go by the values."""
    try:
        text = clean_name(decode(entry.read(limits.PROGRAM_BYTES))[0])
    except UnreadableError:
        return None
    values = [line.partition(":")[2].strip() for line in text.split("\n") if line.strip()]
    for value in values[:3]:
        name, _, username = value.removesuffix(")").rpartition("(")
        if value.endswith(")") and username and head.endswith(f"_{username}"):
            originals = {
                stored: re.split(r"[/\\]", original)[-1]
                for original, stored in pairwise(values)
                if stored.startswith(head) and "." in original
            }
            return _Receipt(name.strip() or username, username, originals)
    return None
