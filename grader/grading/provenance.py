"""Remembers where each student's work came from, so that no run replaces it with older work."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from grader.errors import UnusableError
from grader.grading.selection import Selection, known_as
from grader.intake.names import listing
from grader.intake.records import Intake, Submission
from grader.results import ANY_WORK, Provenance, Results, StudentResult


class Provenances:
    """Those of one results folder, during a run on `source`."""

    def __init__(self, earlier: Results | None, source: Path, layout: str):
        self._known = earlier["provenance"] if earlier else {}
        self._graded = {s["id"]: s["fingerprint"] for s in earlier["students"]} if earlier else {}
        self._source = str(source.resolve())
        # One LMS's times say nothing about another's numbers.
        self._orders_compare = bool(earlier and earlier["layout"] == layout)
        self._held: set[str] = set()  # whose earlier work outranks what the source has
        self._offered: Mapping[str, Submission] = {}

    def with_newest_work(
        self, selection: Selection, records: Sequence[StudentResult], read: Callable[[Path], Intake]
    ) -> Selection:
        """Work that is held is graded again if it is still where it was, and otherwise kept."""
        self._offered = {each.id: each for each in selection.to_grade}
        to_grade, kept = dict(self._offered), {each["id"]: each for each in selection.kept}

        @cache
        def work_in(source: str) -> dict[tuple[str, str], Submission]:
            try:
                return {(s.id, s.fingerprint): s for s in read(Path(source)).submissions}
            except UnusableError:  # It has been moved or deleted.
                return {}

        for record in records:
            key = record["id"]
            if key not in kept and key in self._known and self._outranks_the_source(key):
                self._held.add(key)
                to_grade.pop(key, None)
                if same := work_in(self._known[key]["source"]).get((key, record["fingerprint"])):
                    to_grade[key] = known_as(same, record)
                else:
                    kept[key] = record
        return selection._replace(to_grade=list(to_grade.values()), kept=list(kept.values()))

    def _outranks_the_source(self, key: str) -> bool:
        known, offered = self._known[key], self._offered.get(key)
        if offered is None:
            return known["is_apart"]
        if offered.fingerprint == self._graded[key]:
            return False
        # A source that goes back to what it held before, as a repository may, is taken at its word.
        was_seen = not {offered.fingerprint, ANY_WORK}.isdisjoint(known["replaced"])
        was_replaced = was_seen and known["source"] != self._source
        if self._orders_compare and offered.order is not None and known["order"] is not None:
            if offered.order > known["order"] and not known["is_apart"]:
                return False  # A student may hand in an earlier version again.
            return was_replaced or offered.order < known["order"]
        return was_replaced

    def sources_apart(self) -> list[str]:
        return sorted({each["source"] for each in self._known.values() if each["is_apart"]})

    def after(
        self, selection: Selection, is_apart: bool, assignment_digest: str
    ) -> tuple[dict[str, Provenance], list[str]]:
        """With warnings. `is_apart` says that the source is not the class's download."""
        now = {s["id"]: self._known[s["id"]] for s in selection.kept if s["id"] in self._known}
        displaced = []
        for each in selection.to_grade:
            known, last = self._known.get(each.id), self._graded.get(each.id, each.fingerprint)
            if known and each.id in self._held:
                now[each.id] = known | {"assignment_digest": assignment_digest}
                continue
            replaced = {last, *(known["replaced"] if known else ())} - {each.fingerprint}
            replaced -= set() if is_apart else {ANY_WORK}
            keeps_order = known and is_apart and not self._orders_compare
            now[each.id] = {
                "source": self._source,
                "is_apart": is_apart,
                "order": known["order"] if known and keeps_order else each.order,
                "replaced": sorted(replaced),
                "assignment_digest": assignment_digest,
            }
            is_other = known and known["source"] != self._source and last != each.fingerprint
            if known and known["is_apart"] and is_other:
                displaced.append(
                    f"The last mark of {each.id} was for the work in {known['source']}, and this "
                    f"one is for other work. To go back, grade that with --student {each.id}."
                )
        return now, [*displaced, *self._warnings(now, assignment_digest)]

    def _warnings(self, now: Mapping[str, Provenance], assignment_digest: str) -> Iterator[str]:
        if older := sorted(self._held & self._offered.keys()):
            held = (f"{key} (from {now[key]['source']})" for key in older)
            yield (
                f"The source has older work than was graded before, so the newer stands for "
                f"{listing(held, 20)}. To count the older, grade it with --student."
            )
        digests = ((key, each["assignment_digest"]) for key, each in sorted(now.items()))
        if behind := [key for key, each in digests if each not in ("", assignment_digest)]:
            yield (
                f"The assignment has changed since {listing(behind)} had their work graded. "
                "Grade it again, so that everyone is held to the same checks."
            )
