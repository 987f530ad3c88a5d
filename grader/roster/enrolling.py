"""Gives a class the roster's names and ids, and finds who handed in nothing."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from grader.intake.names import listing
from grader.marks.directory import Directory
from grader.marks.records import Overrides
from grader.results import Enrolled, StudentResult
from grader.roster.matching import Match, RosterEntry, match, name_words, people_on
from grader.roster.records import RosterFile
from grader.sheets import loose_id

_PARTICIPANT = "moodle_participant"


class Enrolment(NamedTuple):
    students: list[StudentResult]
    enrolled: list[Enrolled]
    warnings: list[str]


def people_called(roster: RosterFile) -> Callable[[str], int]:
    """Gives the number of people on the roster who have a name."""
    counts = Counter(frozenset(name_words(person.name)) for person in people_on(roster))
    return lambda name: counts[frozenset(name_words(name))]


def absent_with_a_mark(enrolment: Enrolment, decisions: Overrides) -> list[Enrolled]:
    """Those who handed in nothing, and for whom there is a "set" row."""
    present = {s["id"]: (s["id"], s["name"], s["identity"]) for s in enrolment.students}
    absent = {p["id"]: p for p in enrolment.enrolled if not (p["student"] or p["id"] in present)}
    everyone = [*present.values(), *((p["id"], p["name"], p["ids"]) for p in absent.values())]
    directory, named = Directory(everyone), set()
    for row in decisions.rows:
        if row.action == "set" and row.student is not None:
            with suppress(LookupError):  # Settling reports it.
                named.add(directory.find(row.student))
    return [person for key, person in absent.items() if key in named]


def enrol(students: Sequence[StudentResult], roster: RosterFile, layout: str) -> Enrolment:
    listed = people_on(roster, students if layout == "moodle" else ())
    numbers = {student["identity"].get(_PARTICIPANT) for student in students} - {None}
    people = listed
    if numbers.isdisjoint(person.ids.get(_PARTICIPANT) for person in listed):
        # Moodle numbers participants anew for each assignment, and these are another's numbers.
        people = [
            person._replace(ids={k: v for k, v in person.ids.items() if k != _PARTICIPANT})
            for person in listed
        ]
    matches = match(students, people, layout)
    owners = {person.rows: each.student["id"] for each in matches for person in each.people}
    doubts = {
        person.rows: f"The submission {each.student['id']} may be theirs: {each.doubt}."
        for each in matches
        for person in each.suspects
    }
    kind = _kind_of_id(students, people)
    enrolled: list[Enrolled] = [
        {
            "id": (person.ids.get(kind) or next(iter(person.ids.values()), person.name)).strip("#"),
            "name": person.name,
            "ids": dict(person.ids),
            "student": owners.get(person.rows),
            "doubt": "" if person.rows in owners else doubts.get(person.rows, ""),
        }
        for person in listed
        if person.rows in owners or person.is_a_student
    ]
    return Enrolment(list(map(_as_on_the_roster, matches)), enrolled, _warnings(matches))


def _kind_of_id(students: Sequence[StudentResult], people: Sequence[RosterEntry]) -> str:
    """The roster's column that the submissions' ids are from, or else its fullest one."""
    ours = {loose_id(student["id"]) for student in students}
    ids = [each for person in people for each in person.ids.items() if each[0] != _PARTICIPANT]
    fitting = [kind for kind, value in ids if loose_id(value) in ours]
    counts = Counter(fitting or (kind for kind, _ in ids))
    return max(counts, key=counts.__getitem__, default="")


def _as_on_the_roster(found: Match) -> StudentResult:
    """A group keeps its own name."""
    if len(found.people) != 1:
        return found.student
    student, (person,) = found.student, found.people
    ids = {kind: value.strip("#") for kind, value in person.ids.items()}
    return student | {"name": person.name or student["name"], "identity": ids | student["identity"]}


def _warnings(matches: Sequence[Match]) -> list[str]:
    strangers = [
        each.student["id"] + (f" ({each.doubt})" if each.doubt else "")
        for each in matches
        if not each.people
    ]
    by_name = [each.student["id"] for each in matches if each.by_name]
    told = (
        ("Not matched on the roster, so their marks cannot be exported", strangers, 20),
        ("Matched on the roster by name, for want of a shared id", by_name, 6),
    )
    return [f"{heading}: {listing(ids, most)}." for heading, ids, most in told if ids]
