"""similar.json."""

import json
from collections.abc import Iterator
from pathlib import Path

from grader.analysis.similarity.comparing import Comparison
from grader.analysis.similarity.records import Pair, Work
from grader.errors import UnusableError
from grader.files import write_atomically

FORMAT = 1
FILE_NAME = "similar.json"
WORTH_LISTING = 0.2


def listed(comparison: Comparison) -> list[Pair]:
    """Every pair with a fair score, and each program's closest match."""
    seen: set[Work] = set()
    pairs = []
    for pair in comparison.pairs:
        if pair.score >= WORTH_LISTING or not {pair.a, pair.b} <= seen:
            seen |= {pair.a, pair.b}
            pairs.append(pair)
    return pairs


def refuse_newer(folder: Path) -> None:
    try:
        version = json.loads((folder / FILE_NAME).read_bytes())["format"]
    except (OSError, ValueError, LookupError, TypeError):
        return  # There is none, or it is damaged, and it can always be made again.
    if isinstance(version, int) and version > FORMAT:
        raise UnusableError(
            f"{folder / FILE_NAME} has format {version}, and this grader writes format {FORMAT}. "
            "Upgrade grader, or delete that file."
        )


def save_similar(comparison: Comparison, folder: Path) -> None:
    """One pair a line."""
    heading = {
        "format": FORMAT,
        "warnings": comparison.material.warnings,
        "skipped": [
            {"student": person.id, "problem": work.problem, "file": work.file, "reason": reason}
            for work, reason in comparison.skipped
            for person in work.author.people
        ],
    }
    pairs = ",\n".join(json.dumps(each) for pair in listed(comparison) for each in _entries(pair))
    write_atomically(folder / FILE_NAME, f'{json.dumps(heading)[:-1]}, "pairs": [\n{pairs}\n]}}\n')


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
