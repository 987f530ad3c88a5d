"""Reads and writes results.json, which holds the final results and the automatic ones."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from grader.errors import UnusableError
from grader.files import replacing
from grader.results import Results, StudentResult
from grader.store import paths

FORMAT = 1
# Goes up when keys are added or renamed that scripts are not promised. It is 1 if absent.
REVISION = 2


class Stored(NamedTuple):
    results: Results  # as they were last settled
    automatic: list[StudentResult]  # as they were graded, before any decision
    digest: str  # of the file


def load(folder: Path) -> Stored:
    path = folder / paths.RESULTS
    try:
        content = path.read_bytes()
        document, digest = json.loads(content), hashlib.sha256(content).hexdigest()
    except OSError as error:
        raise UnusableError(
            f"Cannot read {path}: {error.strerror}. Run `grader grade` first, or give --out."
        ) from error
    except ValueError as error:
        raise UnusableError(f"{path} is damaged ({error}). Run `grader grade` again.") from error
    del content
    if not isinstance(document, dict) or not {"format", "students"} <= document.keys():
        raise UnusableError(f"{path} was not written by grader. Give another folder with --out.")
    if is_newer(document):
        raise UnusableError(
            f"{path} has format {document['format']}, and is from a newer grader. Upgrade grader."
        )
    try:
        if document.pop("revision", 1) == 1:
            from grader.store.upgrading import upgraded

            return Stored(*upgraded(document, folder), digest)
        for student in document["students"]:
            for problem in student["problems"]:
                _put_back_optional_keys(problem)
        automatic = list(map(_automatic, document["students"]))
    except (LookupError, TypeError, AttributeError) as error:
        raise UnusableError(f"{path} is damaged ({error!r}). Run `grader grade` again.") from error
    results: Any = document
    del results["format"]
    return Stored(results, automatic, digest)


def is_newer(document: Mapping[str, Any]) -> bool:
    return document.get("format") != FORMAT or document.get("revision", 1) > REVISION


def save(results: Results, folder: Path) -> None:
    """For results that no decision has touched."""
    with replacing(folder / paths.RESULTS) as file:
        write(file, results, results["students"])


def write(file: BinaryIO, results: Results, automatic: Sequence[StudentResult]) -> str:
    """Returns the digest of what it wrote."""
    summary = hashlib.sha256()
    for part in map(str.encode, _parts(results, automatic)):
        file.write(part)
        summary.update(part)
    return summary.hexdigest()


def _parts(results: Results, automatic: Sequence[StudentResult]) -> Iterator[str]:
    """The heading and each student have a line, so that a large class is never held twice."""
    heading = {key: value for key, value in results.items() if key != "students"}
    yield json.dumps({"format": FORMAT, "revision": REVISION, **heading})[:-1] + ', "students": ['
    for index, (final, graded) in enumerate(zip(results["students"], automatic, strict=True)):
        # Most of the two records is the same, so the automatic one is stored where it differs.
        pairs = zip(graded["problems"], final["problems"], strict=True)
        differing = _differing(graded, final) | {"problems": [_differing(*each) for each in pairs]}
        problems = list(map(_without_optional_keys, final["problems"]))
        student = {**final, "problems": problems, "automatic": differing}
        yield (",\n" if index else "\n") + json.dumps(student)
    yield "\n]}\n"


def _differing(record: Mapping[str, Any], other: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in record.items() if other[key] != value}


def _automatic(student: Any) -> Any:
    differing = student.pop("automatic")
    pairs = zip(student["problems"], differing["problems"], strict=True)
    return student | differing | {"problems": [final | graded for final, graded in pairs]}


def _without_optional_keys(problem: Mapping[str, Any]) -> dict[str, Any]:
    """Scripts are promised that `manual` and `lines` are there only where they apply."""

    def without(key: str, records: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [{k: v for k, v in each.items() if k != key or v} for each in records]

    rubric, findings = without("manual", problem["rubric"]), without("lines", problem["findings"])
    return {**problem, "rubric": rubric, "findings": findings}


def _put_back_optional_keys(problem: dict[str, Any]) -> None:
    for row in problem["rubric"]:
        row.setdefault("manual", False)
    for finding in problem["findings"]:
        finding.setdefault("lines", [])
