"""similar.json."""

import json
from collections.abc import Iterator
from pathlib import Path

from grader.errors import UnusableError
from grader.files import write_atomically
from grader.results import Results
from grader.similarity.comparing import Comparison
from grader.similarity.page import render_similar_page
from grader.similarity.records import Pair, Work
from grader.store import paths, results_file
from grader.store.locking import locked
from grader.store.pages import write_class_page
from grader.store.publishing import snapshot_of

FORMAT = 1
WORTH_LISTING = 0.2


def listed(comparison: Comparison) -> list[Pair]:
    """Every pair with a fair score or an odd wrong answer, and each program's closest match."""
    seen: set[Work] = set()
    pairs = []
    for pair in comparison.pairs:
        if pair.score >= WORTH_LISTING or pair.has_odd_answer or not {pair.a, pair.b} <= seen:
            seen |= {pair.a, pair.b}
            pairs.append(pair)
    return pairs


def refuse_newer(folder: Path) -> None:
    try:
        version = json.loads((folder / paths.SIMILAR).read_bytes())["format"]
    except (OSError, ValueError, LookupError, TypeError):
        return  # There is none, or it is damaged, and it can always be made again.
    if isinstance(version, int) and version > FORMAT:
        raise UnusableError(
            f"{folder / paths.SIMILAR} has format {version}, and this grader writes "
            f"format {FORMAT}. Upgrade grader, or delete that file."
        )


def save_similar(comparison: Comparison, compared: Results, folder: Path) -> None:
    """Writes the report, with one pair a line in its data, and links the class page to it."""
    heading = {
        "format": FORMAT,
        "warnings": comparison.material.warnings,
        "skipped": [
            {"student": person.id, "problem": work.problem, "file": work.file, "reason": reason}
            for work, reason, _ in comparison.skipped
            for person in work.author.people
        ],
    }
    pairs = ",\n".join(json.dumps(each) for pair in listed(comparison) for each in _entries(pair))
    text = f'{json.dumps(heading)[:-1]}, "pairs": [\n{pairs}\n]}}\n'
    page = render_similar_page(comparison, compared["title"])
    with locked(folder, "results"):
        results = results_file.load(folder).results
        if snapshot_of(results, "").programs != snapshot_of(compared, "").programs:
            raise UnusableError(f"{folder} has just been graded again. Run this again.")
        write_atomically(folder / paths.SIMILAR, text)
        write_atomically(folder / paths.SIMILAR_PAGE, page)
        write_class_page(results, folder)


def _entries(pair: Pair) -> Iterator[dict[str, object]]:
    """A group submission has an entry for each of its members."""
    for a in pair.a.author.people:
        for b in pair.b.author.people:
            yield {
                "a": a.id,
                "b": b.id,
                "problem": pair.problem,
                "score": round(pair.score, 6),
                "flagged": pair.flagged,
                "evidence": ["code", *(each.kind for each in pair.support)],
                "also": pair.b.author.origin,
            }
