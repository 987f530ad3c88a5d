"""Canvas: a name, a user's id and an attachment's id stand before each file's own name."""

import re
from collections import defaultdict
from collections.abc import Sequence
from math import log
from statistics import median
from typing import NamedTuple

from grader.intake.handins import Handin, Level, Upload, is_folder, renamed

_AFTER_THE_ID = r"_(?:(?P<attachment>[1-9]\d{0,18})_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
_AFTER_THE_NAME = re.compile(rf"(?P<late>_LATE|[_-]late)?_(?P<id>[1-9]\d*){_AFTER_THE_ID}")
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]{{5}}){_AFTER_THE_ID}")
# A quiz runs the id into the name. A name that holds two ids is an assignment's.
_QUIZ = re.compile(
    r"(?P<name>(?:(?!_\d+_\d+_).)*?)(?P<id>[1-9]\d*)"
    r"_question_(?P<question>\d+)_\d+_(?P<file>.+)"
)


class _Reading(NamedTuple):
    name: str
    id: str
    attachment: int  # 0 for a text entry or a link
    file: str
    late: bool = False
    question: str = ""


def canvas(level: Level) -> list[Upload]:
    readings = _settled({top: found for top in level if (found := _readings(top))})
    if all(is_folder(level[top]) for top in readings):
        return []
    # Canvas gives no two people one id: alice_2026_12_p1.py and bob_2026_12_p1.py are not its.
    first_files = {reading.id: top for top, reading in reversed(readings.items())}
    if len({(reading.name, reading.id) for reading in readings.values()}) >= 2 * len(first_files):
        return []
    uploads = []
    for top, (name, id, attachment, file, late, question) in readings.items():
        identity = {"canvas_id": id} if id.isdecimal() else {}
        identity["download_prefix"] = first_files[id]
        handin = Handin(id, name or id, renamed(level[top], file), identity, flagged_late=late)
        # Answers to two questions rank alike, so that neither replaces the other.
        attempt = f"question {question}" if question else f"upload {attachment}"
        uploads.append(Upload(top, handin, None, attempt, attachment))
    return uploads


def _readings(top: str) -> list[_Reading]:
    """There are two if three numbers follow the name, as in team_1_1001_50001_p1.py."""
    if found := _ANONYMOUS.fullmatch(top):
        return [_reading("", found)]
    if found := _QUIZ.fullmatch(top):
        return [_Reading(found["name"], found["id"], 0, found["file"], False, found["question"])]
    tails = (_AFTER_THE_NAME.fullmatch(top, mark.start()) for mark in re.finditer("[_-]", top))
    if not (first := next(filter(None, tails), None)):
        return []
    second = None if first["late"] else _AFTER_THE_NAME.fullmatch(top, first.end("id"))
    return [_reading(top[: each.start()], each) for each in (first, second) if each]


def _reading(name: str, found: re.Match[str]) -> _Reading:
    attachment, file = int(found["attachment"] or 0), found["file"] or found["entry"]
    return _Reading(name, found["id"], attachment, file, bool(found["late"]))


def _settled(readings: dict[str, list[_Reading]]) -> dict[str, _Reading]:
    """A group's name may end in a number, and a file's name may start with one."""
    by_start = defaultdict(list)
    for found in readings.values():
        by_start[found[0][:2]].append(found)
    sure = [each.attachment for each, *other in readings.values() if each.attachment and not other]
    usual = median(sure) if sure else None
    is_group = {start: _is_group(files, usual) for start, files in by_start.items()}
    return {top: found[is_group[found[0][:2]]] for top, found in readings.items()}


def _is_group(files: Sequence[list[_Reading]], usual_attachment: float | None) -> bool:
    """Whether the first number belongs to the name. `files` all start with the same one."""
    if any(len(found) == 1 for found in files):
        return False
    if files[1:]:  # They share a user's id, and no two files share an attachment's.
        return len({as_group.id for _, as_group in files}) == 1
    ((as_student, as_group),) = files
    if not as_group.attachment:
        return True
    if usual_attachment:  # One assignment's attachments are numbered close together.
        distances = [abs(log(each.attachment / usual_attachment)) for each in files[0]]
        return distances[1] < distances[0]
    return int(as_student.id) < min(1000, as_student.attachment, as_group.attachment)
