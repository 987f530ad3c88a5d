"""Pairing graded students with a roster's people. A doubtful pair is never made."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from grader.results import StudentResult
from grader.roster.records import Gradebook, RosterFile
from grader.sheets import Sheet, loose_id

# Only here did a person choose the id. An LMS's inner numbers can equal someone else's SIS id.
_LAYOUTS_WITH_FREE_IDS = ("folders", "git")
_LOGINS = ("username", "sid", "email")


class RosterEntry(NamedTuple):
    """Someone on the roster."""

    rows: tuple[int, ...]  # more than one if the roster repeats them
    ids: Mapping[str, str]
    name: str
    group: str
    is_a_student: bool = True  # or else the row is passed over if no submission fits it

    @property
    def label(self) -> str:
        first_id = next(iter(self.ids.values()), "")
        return f"{self.name} ({first_id})" if self.name and first_id else self.name or first_id


class Match(NamedTuple):
    student: StudentResult
    people: tuple[RosterEntry, ...]  # a whole group, one person, or no one
    by_name: bool = False
    doubt: str = ""  # why there is no one, or may be someone more
    suspects: tuple[RosterEntry, ...] = ()  # those who came close


def people_on(roster: RosterFile, from_moodle: Sequence[StudentResult] = ()) -> list[RosterEntry]:
    """The submissions of a Moodle download show which column of a worksheet has the groups."""
    sheet = roster.sheet
    gradebook = _with_group_column(sheet, roster.gradebook, from_moodle)
    people: dict[object, RosterEntry] = {}
    for index, row in enumerate(sheet.rows):
        cells = [cell.strip() for cell in row.cells]
        ids = {kind: cells[n] for kind, n in gradebook.id_positions.items() if cells[n]}
        if "moodle_participant" in ids:
            ids["moodle_participant"] = re.sub(r"^\D+(?=\d)", "", ids["moodle_participant"])
        name = ", ".join(cells[n] for n in gradebook.name_positions if cells[n])
        if index in gradebook.other_rows or not (ids or name):
            continue
        group = "" if gradebook.group_position is None else cells[gradebook.group_position]
        key = (name, *ids.items()) if ids else index
        earlier = people[key].rows if key in people else ()
        # Canvas puts the instructor's own view of the course into every gradebook.
        is_a_student = name != "Student, Test" or "sid" in ids
        people[key] = RosterEntry((*earlier, index), ids, name, group, is_a_student)
    # Where most have an id and a name, a row with only a word, such as "Total", is no one.
    is_bare = {key: len(each.ids) + bool(each.name) == 1 for key, each in people.items()}
    if 2 * sum(is_bare.values()) < len(people):
        people |= {k: people[k]._replace(is_a_student=False) for k in people if is_bare[k]}
    return list(people.values())


def _with_group_column(
    sheet: Sheet, gradebook: Gradebook, students: Sequence[StudentResult]
) -> Gradebook:
    """In any language, a Moodle worksheet's groups are in the column that names the submissions."""
    if gradebook.group_position is not None or not gradebook.is_worksheet:
        return gradebook
    names = {_group_key(student["name"]) for student in students} - {""}
    taken = {*gradebook.id_positions.values(), *gradebook.name_positions}
    # The participant comes first, then at least a status, then the group, and then the mark.
    end = max((column.position for column in gradebook.columns), default=0)
    fits = {
        position: len(names.intersection(_group_key(row.cells[position]) for row in sheet.rows))
        for position in range(2, end)
        if position not in taken
    }
    best = max(fits, key=fits.__getitem__, default=None)
    return gradebook._replace(group_position=best) if best and fits[best] else gradebook


def match(
    students: Sequence[StudentResult], people: Sequence[RosterEntry], layout: str
) -> list[Match]:
    """One Match for each student. The surest kind of evidence is tried first, for everyone."""
    pairs = _Pairs(students, people)
    if layout == "moodle":
        pairs.join_groups()
        pairs.refuse_group_numbers()
    kinds = list(dict.fromkeys(kind for person in people for kind in person.ids))
    # A folder that was added to an LMS's download, or graded beside it, has a free id too.
    free_ids = [
        each["id"]
        if layout in _LAYOUTS_WITH_FREE_IDS or each["identity"] == {"download_prefix": each["id"]}
        else ""
        for each in students
    ]
    for spell in (str.strip, loose_id):
        for kind in kinds:
            pairs.join(
                [{spell(student["identity"].get(kind, ""))} for student in students],
                [{spell(person.ids.get(kind, ""))} for person in people],
            )
        _join_free_ids(pairs, free_ids, people, kinds, spell)
    # One site's username is another's student number or email address.
    pairs.join(
        [_logins(student["identity"]) for student in students],
        [_logins(person.ids) for person in people],
    )
    if layout == "brightspace":
        _join_leading_logins(pairs, students, people)
    pairs.join(
        [_name_keys(student["name"]) for student in students],
        [_name_keys(person.name) for person in people],
        by_name=True,
    )
    found = pairs.matches()
    taken = {person.rows for each in found for person in each.people}
    absent = tuple(person for person in people if person.rows not in taken)
    return [
        each._replace(doubt="it may be a group's", suspects=absent) if _is_a_groups(each) else each
        for each in found
    ]


def _is_a_groups(found: Match) -> bool:
    """Canvas names a group's work after the group, with one member's id, and lists no other."""
    identity = found.student["identity"]
    start, id, _ = identity.get("download_prefix", "").partition(f"_{identity.get('canvas_id')}_")
    called = "".join(name_words(start.removesuffix("_LATE")))
    words = [word for person in found.people for word in name_words(person.name)]
    return bool(id and called and words) and not any(word in called for word in words if word[1:])


def name_words(name: str) -> list[str]:
    unaccented = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", re.sub(r"['’]", "", "".join(unaccented).casefold()))


def _group_key(name: str) -> str:
    """Moodle drops these characters where it names a file after a group."""
    return " ".join(name_words(re.sub(r'&?amp;|[&<>"`|:\\/]', "", name)))


class _Pairs:
    def __init__(self, students: Sequence[StudentResult], people: Sequence[RosterEntry]):
        self._students = students
        self._people = people
        self._settled: dict[int, Match] = {}
        self._taken: set[int] = set()

    def join(
        self, ours: Sequence[set[str]], theirs: Sequence[set[str]], by_name: bool = False
    ) -> None:
        """Pair a student and a person who share a key that fits no one else on either side."""
        holders: defaultdict[str, set[int]] = defaultdict(set)
        for index, keys in enumerate(theirs):
            for key in keys - {""}:
                holders[key].add(index)
        fits = [sorted({index for key in keys for index in holders[key]}) for keys in ours]
        claims = Counter(
            index
            for number, indexes in enumerate(fits)
            for index in indexes
            if by_name or number not in self._settled
        )
        for number, (student, indexes) in enumerate(zip(self._students, fits, strict=True)):
            if number in self._settled or not indexes:
                continue
            person = self._people[indexes[0]]
            if len(indexes) > 1:
                doubt = "could be " + " or ".join(self._people[index].label for index in indexes)
            elif indexes[0] in self._taken or claims[indexes[0]] > 1:
                doubt = f"another submission also fits {person.label}"
            elif _contradicts(student, person, by_name):
                doubt = f"resembles {person.label}, whose id differs"
            else:
                self._settled[number] = Match(student, (person,), by_name)
                self._taken.add(indexes[0])
                continue
            suspects = tuple(self._people[index] for index in indexes)
            self._settled[number] = Match(student, (), doubt=doubt, suspects=suspects)

    def join_groups(self) -> None:
        """Moodle names a group's work after the group, with a number that is no participant's."""
        members: defaultdict[str, list[int]] = defaultdict(list)
        for index, person in enumerate(self._people):
            members[_group_key(person.group)].append(index)
        names = [_group_key(student["name"]) for student in self._students]
        for number, (student, name) in enumerate(zip(self._students, names, strict=True)):
            if not name or name not in members:
                continue
            if names.count(name) > 1 or len({self._people[n].group for n in members[name]}) > 1:
                self._settled[number] = Match(student, (), doubt="two groups have this name")
                continue
            self._settled[number] = Match(student, tuple(self._people[n] for n in members[name]))
            self._taken.update(members[name])

    def refuse_group_numbers(self) -> None:
        """A number that comes with someone else's name is a group's, and not that participant's."""
        numbered = {person.ids.get("moodle_participant"): person for person in self._people}
        has_groups = any(person.group for person in self._people)
        # Under blind marking every submission is called "Participant", in some language.
        names = [student["name"] for student in self._students]
        is_blind = set(names) == {"Participant"} or len(set(names)) == 1 < len(names)
        for number, student in enumerate(self._students):
            person = numbered.get(student["identity"].get("moodle_participant", ""))
            if number in self._settled or person is None or (is_blind and not has_groups):
                continue
            ours, theirs = set(name_words(student["name"])), set(name_words(person.name))
            # Older releases give each member a folder, named for the group and the member.
            theirs = theirs or set(name_words(person.group))
            if theirs and not (theirs <= ours if has_groups else theirs & ours):
                doubt = f"its number is that of {person.label}, but it may be a group's"
                self._settled[number] = Match(student, (), doubt=doubt, suspects=(person,))

    def matches(self) -> list[Match]:
        return [self._settled.get(n, Match(each, ())) for n, each in enumerate(self._students)]


def _contradicts(student: StudentResult, person: RosterEntry, by_name: bool) -> bool:
    """The LMS's own id outranks a login, and any id outranks a name."""
    ours = student["identity"]
    return any(
        loose_id(ours[kind]) != loose_id(theirs)
        for kind, theirs in person.ids.items()
        if ours.get(kind) and (by_name or kind not in _LOGINS)
    )


def _join_free_ids(
    pairs: _Pairs,
    free_ids: Sequence[str],
    people: Sequence[RosterEntry],
    kinds: Iterable[str],
    spell: Callable[[str], str],
) -> None:
    """Folders are named from one column, so the column that fits the most of them goes first."""
    ours = list(map(spell, free_ids))
    columns = [[spell(person.ids.get(kind, "")) for person in people] for kind in kinds]
    if spell is loose_id:
        columns.append([spell(person.ids.get("email", "").split("@")[0]) for person in people])
    by_fit: defaultdict[int, list[list[str]]] = defaultdict(list)
    for column in columns:
        by_fit[len(set(ours).intersection(column) - {""})].append(column)
    for fit in sorted(by_fit, reverse=True):
        pairs.join([{key} for key in ours], [set(keys) for keys in zip(*by_fit[fit], strict=True)])


def _join_leading_logins(
    pairs: _Pairs, students: Sequence[StudentResult], people: Sequence[RosterEntry]
) -> None:
    """Some Brightspace sites put a username before the name, where it looks like a given name."""

    def with_name(login: str, name: str) -> set[str]:
        return {f"{login} {key}" for key in _name_keys(name)}

    ours = []
    for student in students:
        first, _, rest = student["name"].partition(" ")
        ours.append(with_name(loose_id(first), rest))
    theirs = [
        {key for login in _logins(person.ids) for key in with_name(login, person.name)}
        for person in people
    ]
    pairs.join(ours, theirs)


def _logins(ids: Mapping[str, str]) -> set[str]:
    return {loose_id(ids[kind]) for kind in _LOGINS if ids.get(kind)}


def _name_keys(name: str) -> set[str]:
    """The words in any order, and run together as Canvas's file names have them."""
    words = name_words(name)
    family, _, given = name.partition(",")
    return {" ".join(sorted(words)), "".join(words), "".join(name_words(f"{given} {family}"))}
