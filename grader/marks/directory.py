"""Finding the student, the problem and the saved comment that a row names."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from grader.marks.records import Override, SavedComment
from grader.results import StudentResult
from grader.sheets import loose_id


class Directory:
    """Finds a student by id, else by the id as a spreadsheet leaves it, else by a login or name."""

    def __init__(self, people: Iterable[tuple[str, str, dict[str, str]]]):
        """Each person is an id, a name and an identity."""
        self._ids: set[str] = set()
        self._by_loose_id: defaultdict[str, list[str]] = defaultdict(list)
        self._by_alias: defaultdict[str, list[str]] = defaultdict(list)
        for student_id, name, identity in people:
            self._ids.add(student_id)
            self._by_loose_id[loose_id(student_id)].append(student_id)
            logins = (identity.get(key, "") for key in ("username", "sid", "email"))
            for alias in {loose_id(alias) for alias in (name, *logins) if alias}:
                self._by_alias[alias].append(student_id)

    def find(self, typed: str) -> str:
        """The student's id. Raises LookupError, worded for the user."""
        # The apostrophe tells a student whose id is "all" from everyone, and 7 from 007.
        for exact in typed, typed.removeprefix("'"):
            if exact in self._ids and not (exact == typed and self.may_have_lost_zeros(typed)):
                return exact
        ids = self._by_loose_id.get(loose_id(typed)) or self._by_alias.get(loose_id(typed))
        if not ids:
            raise LookupError(f'"{typed}" matches no one. Use an id from the class page.')
        if len(ids) > 1:
            advice = f"'{ids[0]} or '{ids[1]}, with the apostrophe" if typed in ids else "these ids"
            raise LookupError(f'"{typed}" could be {" or ".join(ids)}. Use one of {advice}.')
        return ids[0]

    def may_have_lost_zeros(self, typed: str) -> bool:
        """Whether a spreadsheet makes this of someone else's id."""
        alike = self._by_loose_id.get(typed, ()) if typed.isdecimal() else ()
        return any(each != typed for each in alike)


class Rubric:
    """The class's problems, and each one's items that a person marks."""

    def __init__(self, students: Sequence[StudentResult]):
        self._manual_items: dict[str, dict[str, None]] = {}
        for student in students:
            others = (each for files in student["candidates"].values() for each in files)
            for problem in (*student["problems"], *others):
                self._manual_items.setdefault(problem["id"], {}).update(
                    (row["id"], None) for row in problem["rubric"] if row["manual"]
                )

    def with_ids(self, row: Override) -> Override:
        """The row with its problem and item spelt as the results spell them."""
        if row.problem is None or not self._manual_items:
            return row
        problem = _spelt_as(row.problem, self._manual_items)
        # "total" means the whole mark, unless that is a problem's id.
        if problem is None and row.problem.lower() == "total" and _can_be_about_the_total(row):
            return row._replace(problem=None)
        if problem is None:
            known = ", ".join(self._manual_items)
            raise LookupError(f'there is no problem "{row.problem}". Use one of: {known}.')
        items = self._manual_items[problem]
        item = row.item and _spelt_as(row.item, items)
        if row.item and item is None:
            advice = f" Use one of: {', '.join(items)}." if items else ""
            raise LookupError(f'{problem} has no item "{row.item}" to mark by hand.{advice}')
        if (problem, item) == (row.problem, row.item):
            return row
        return row._replace(problem=problem, item=item)


def _can_be_about_the_total(row: Override) -> bool:
    sets_everyones = row.action == "set" and row.student is None
    return not (sets_everyones or row.action == "pick" or row.item or row.code_line)


def _spelt_as(typed: str, known: dict[str, None] | dict[str, dict[str, None]]) -> str | None:
    if typed in known:
        return typed
    return next((name for name in known if name.casefold() == typed.casefold()), None)


class SavedComments:
    """A marker's own comes before the instructor's of the same name, unless that is MARKER/NAME."""

    def __init__(self, saved: Iterable[SavedComment]):
        self._by_name = {(each.marker, loose_id(each.name)): each for each in saved}

    def get(self, name: str, marker: str | None) -> SavedComment | None:
        key = loose_id(name)
        own = self._by_name.get((marker, key))
        reworded = own and marker and self._by_name.get((None, loose_id(f"{marker}/{name}")))
        return reworded or own or self._by_name.get((None, key))

    def written_out(self, row: Override) -> Override:
        """A "use" row as the comment or the adjustment that it stands for."""
        if row.action != "use":
            return row
        saved = self.get(str(row.value), row.marker)
        if saved is None:
            raise LookupError(f'there is no saved comment "{row.value}". Add a "save" row for it.')
        return row._replace(
            action="adjust" if saved.points else "comment",
            value=saved.points,
            comment=f"{saved.text} {row.comment}".strip(),
            saved_as=saved.name.removeprefix(f"{row.marker}/"),
        )
