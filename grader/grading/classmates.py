"""The stage in which programs with full marks lend their lines. It changes no score."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from grader.grading.examiner import Task
from grader.grading.workers import Done
from grader.repair.donors import Donors
from grader.repair.lines import with_repair
from grader.results import ProblemResult
from grader.store.cache import Cache

FEW_ENOUGH = 2  # changed lines, in a repair that is not worth another search
Key = TypeVar("Key")


def repaired_by_classmates(
    graded: Mapping[Key, tuple[Task, str, ProblemResult]],
    others: Sequence[ProblemResult],
    work: Callable[[Sequence[Task]], Done],
    cache: Cache | None,
) -> Iterator[tuple[Key, ProblemResult]]:
    """`graded` has each program's task, cache key and result. Gives those that are now better."""
    wrong = {key: entry for key, entry in graded.items() if _is_worth_a_search(entry[2])}
    everyone = [*others, *(result for _, _, result in graded.values())]
    donors = {
        problem: Donors(
            r["source"] or "" for r in everyone if r["id"] == problem and r["status"] == "passed"
        )
        for problem in {task.problem for task, _, _ in wrong.values()}
    }
    waiting = []
    for key, (task, stamp, result) in wrong.items():
        if classmates := donors[task.problem].nearest(task.source.text):
            stamp = cache.key(stamp, classmates) if cache else ""
            if not (kept := cache and cache.get(stamp)):
                waiting.append((key, stamp, task._replace(classmates=classmates, result=result)))
            elif kept["repair"]:
                yield key, with_repair(result, kept["repair"], task.source.text)
    for index, examined in work([task for _, _, task in waiting]) if waiting else ():
        key, stamp, task = waiting[index]
        if examined:
            repair = examined.result["repair"]
            if cache and examined.containment:
                cache.put(stamp, {"repair": None if repair == wrong[key][2]["repair"] else repair})
            yield key, examined.result


def _is_worth_a_search(result: ProblemResult) -> bool:
    repair = result["repair"]
    is_as_written = result["status"] == "failed" and not result["provisional_edits"]
    return (
        is_as_written
        and bool(result["evidence"])
        and not (repair and len(repair["lines"]) <= FEW_ENOUGH)
    )
