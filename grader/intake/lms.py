"""Moodle and Blackboard: the student is in each top-level name."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from grader.intake import limits
from grader.intake.entries import Entry, UnreadableError, clean_name
from grader.intake.handins import Handin, Level, Upload, dated_upload, renamed
from grader.intake.names import shared_prefix
from grader.text import text_of

_MOODLE = re.compile(
    r"(?P<prefix>(?P<name>.*?)_(?:(?P<id>\d*)_)?assignsubmission_(?P<plugin>[a-z0-9]+))"
    r"(?:_(?P<file>.*))?"
)
# "attempt" is translated in some installations.
_BLACKBOARD = re.compile(
    r"(?P<prefix>(?P<head>.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5}))(?:_(?P<file>.+)|\.txt)"
)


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
        text = clean_name(text_of(entry.read(limits.PROGRAM_BYTES)))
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
