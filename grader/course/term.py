"""Goes through a course in the order of its due times, and adds up each student's term."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from statistics import mean
from typing import NamedTuple

from grader.course.folders import CourseFolder, CourseGrading
from grader.course.reading import Course, Coursework
from grader.course.summaries import Outcome, Summary, key_of
from grader.errors import UnusableError
from grader.export.columns import excused_from
from grader.marks.directory import Directory
from grader.results import Terms
from grader.roster.reading import read_roster

STOPPED_AFTER = 2  # assignments in a row with nothing handed in
SLIPPING_BY = 20  # percentage points


class TermRow(NamedTuple):
    id: str
    name: str
    outcomes: Mapping[str, Outcome]  # by assignment; absent where the student was not known
    # In the order of the due times. None if pending, and absent if the student is excused.
    percentages: Mapping[str, Fraction | None]
    dropped: frozenset[str]
    slip_days_left: int
    total: Fraction | None

    @property
    def missed(self) -> int:
        """How many of the latest assignments in a row have nothing handed in."""
        is_missed = [
            percentage is not None
            and not (name in self.outcomes and self.outcomes[name]["student"])
            for name, percentage in [*self.percentages.items()][::-1]
        ]
        return [*is_missed, False].index(False)

    @property
    def fall(self) -> tuple[Fraction, Fraction] | None:
        """The earlier marks' mean and the last two's, if that and the last mark are far lower."""
        marks = [each for each in self.percentages.values() if each is not None]
        if len(marks) < 2:
            return None
        split = max(len(marks) - 2, 1)
        earlier, lately = mean(marks[:split]), mean(marks[split:])
        return (earlier, lately) if earlier - max(lately, marks[-1]) >= SLIPPING_BY else None


class TermReport(NamedTuple):
    course: Course
    summaries: Mapping[str, Summary]  # of the assignments that count, by name
    rows: Mapping[str, TermRow]  # by the keys of the summaries' outcomes
    warnings: list[str]  # other than the assignments' own

    @property
    def counted(self) -> list[Coursework]:
        return [each for each in self.course.assignments if each.name in self.summaries]


def add_up(course: Course, grading: CourseGrading | None) -> TermReport:
    """Each folder is settled with the slip days that the earlier ones have left."""
    folders = sorted((CourseFolder(course, w) for w in course.assignments), key=CourseFolder.due)
    summaries: dict[str, Summary] = {}
    spent: Counter[str] = Counter()
    warnings: list[str] = []
    for folder in folders:
        name = folder.work.name
        shared: Terms = {
            "policy": folder.work.policy,
            "extension": "",
            "counts_best": course.counts_best,
            "slip_days": course.slip_days,
            "slip_days_left": course.slip_days,
        }
        try:
            summary = folder.up_to_date(partial(_terms, course, shared, spent), shared, grading)
        except UnusableError as error:
            raise UnusableError(f"{name}: {error}") from error
        warnings += (f"{name}: {each}" for each in folder.warnings)
        if summary:
            summaries[name] = summary
            spent.update({key: o["slip_days_spent"] for key, o in summary["outcomes"].items()})
    return term_of(course, summaries, warnings)


def term_of(
    course: Course, summaries: Mapping[str, Summary], warnings: Sequence[str]
) -> TermReport:
    """`summaries` are in the order of the due times."""
    people = {key: o for each in summaries.values() for key, o in each["outcomes"].items()}
    unused = _extensions(course, people)[1] if people else []
    in_order = sorted(people, key=lambda key: people[key]["id"])
    roster = course.roster and read_roster(course.roster)
    excused = {
        (key_of(person.ids, person.name), work.name)
        for work in course.assignments
        if roster and work.name in summaries
        for person in excused_from(
            [work.column or work.name, summaries[work.name]["title"]], roster
        )
    }
    rows = {
        key: _row(
            course,
            key,
            people[key],
            {n: s for n, s in summaries.items() if (key, n) not in excused},
        )
        for key in in_order
    }
    return TermReport(course, summaries, rows, [*warnings, *unused])


def _terms(
    course: Course, shared: Terms, spent: Counter[str], summary: Summary
) -> dict[str, Terms]:
    extensions = _extensions(course, summary["outcomes"])[0]
    return {
        outcome["student"]: shared
        | {"extension": extensions.get(key, ""), "slip_days_left": course.slip_days - spent[key]}
        for key, outcome in summary["outcomes"].items()
        if outcome["student"]
    }


def _extensions(course: Course, people: Mapping[str, Outcome]) -> tuple[dict[str, str], list[str]]:
    """Each one's length by the person's key, and a warning for each that is no one's."""
    keys = {each["id"]: key for key, each in people.items()}
    directory = Directory((each["id"], each["name"], each["ids"]) for each in people.values())
    keys = {each["student"] or "": key for key, each in people.items()} | keys
    lengths, warnings = {}, []
    for typed, length, place in course.extensions:
        try:
            lengths[keys[typed if typed in keys else directory.find(typed)]] = length
        except LookupError as error:
            warnings.append(f"{place}: {error} The extension was ignored.")
    return lengths, warnings


def _row(course: Course, key: str, person: Outcome, summaries: Mapping[str, Summary]) -> TermRow:
    outcomes = {name: s["outcomes"][key] for name, s in summaries.items() if key in s["outcomes"]}
    typed = {name: outcomes[name]["percentage"] if name in outcomes else "0" for name in summaries}
    percentages = {name: None if each is None else Fraction(each) for name, each in typed.items()}
    weights = {w.name: w.weight for w in course.assignments if w.name in summaries and w.weight}
    marks = {
        name: (mark, weights[name]) for name in weights if (mark := percentages[name]) is not None
    }
    total, dropped = None, frozenset[str]()
    if marks and None not in percentages.values():
        total, dropped = best_mean(marks, course.drop_lowest)
    left = course.slip_days - sum(each["slip_days_spent"] for each in outcomes.values())
    return TermRow(person["id"], person["name"], outcomes, percentages, dropped, left, total)


def best_mean(
    marks: Mapping[str, tuple[Fraction, Fraction]], drops: int
) -> tuple[Fraction, frozenset[str]]:
    """The highest weighted mean that leaving out `drops` marks can give, and those marks' names.

    `marks` has each mark and its weight. At least one is kept. With weights, the lowest mark is not
    always the one to drop. So this drops those that pull the mean down most, and does so again with
    the new mean, until the mean stops rising.
    """

    def mean_of(names: Sequence[str]) -> Fraction:
        weighted = sum((marks[name][0] * marks[name][1] for name in names), Fraction())
        return weighted / sum(marks[name][1] for name in names)

    drops, best = min(drops, len(marks) - 1), mean_of(list(marks))
    while True:
        pulls = {name: (mark - best) * weight for name, (mark, weight) in marks.items()}
        order = sorted(marks, key=pulls.__getitem__)
        if (new := mean_of(order[drops:])) == best:
            return best, frozenset(order[:drops])
        best = new
