"""Brightspace: each institution chooses how its downloads name the student and spell the time."""

import re

from grader.dates import ends_with_a_time, time_or_none
from grader.intake.handins import Handin, Level, Upload, dated_upload, renamed

_IDS = r"(?P<id>\d+)-\d+ ?- "
_YEAR = r"\b(?:19|20)\d\d\b"
# With a year if it can, so that a dash within a name does not end the name.
_DATED = rf"(?:(?! - ).)*?{_YEAR}.*?"
_SHAPES = [
    re.compile(rf"(?P<prefix>{start}(?P<time>{time}))(?:{before_the_file}(?P<file>.+))?")
    for start, time, before_the_file in (
        (rf"{_IDS}(?P<name>.+?) ?- ", _DATED, " - "),
        (rf"{_IDS}(?P<name>.+?)_", rf"[^_]*?{_YEAR}[^_]*?\d(?:_\d\d\b)?[^_]*", "_"),
        (rf"{_IDS}(?P<name>.+?) ?- ", r".+?", " - "),
        # With no ids, only a date may follow the name: the whole download's name has one too.
        (r"(?P<id>)(?P<name>.+?) ?- (?=(?:\w+, )?(?:[^\W\d]+\.? )?\d)", _DATED, " - "),
    )
]


def brightspace(level: Level) -> list[Upload]:
    uploads = []
    for top_name, entries in level.items():
        shapes = [found for shape in _SHAPES if (found := shape.fullmatch(top_name))]
        timed = [found for found in shapes if ends_with_a_time(found["time"])]
        found = next((each for each in timed + shapes if each["id"]), None) or next(
            iter(timed), None
        )
        if not found:
            continue
        name, identity = _person(found)
        student = found["id"] or identity.get("sid") or identity.get("username") or name
        handin = Handin(student, name, renamed(entries, found["file"]), identity)
        uploads.append(dated_upload(top_name, handin, time_or_none(found["time"]), found["time"]))
    # A wrapper folder can be called "2026-01 - Programming - Fall 2026".
    has_times = any(len(re.findall(r"\d+", upload.attempt)) >= 3 for upload in uploads)
    return uploads if has_times else []


def _person(found: re.Match[str]) -> tuple[str, dict[str, str]]:
    """The name may begin with a username or a student number."""
    identity = {"brightspace_user": found["id"]} if found["id"] else {}
    identity["download_prefix"] = found["prefix"]
    name = found["name"]
    if found.string[found.end("name")] == "_":
        name = name.replace("_", " ")
    first, _, rest = name.partition(" ")
    if rest and re.search(r"\d", first):
        identity["sid" if re.fullmatch(r"[A-Z]?\d+", first) else "username"] = first
        name = rest.removeprefix("- ")
    return name, identity
