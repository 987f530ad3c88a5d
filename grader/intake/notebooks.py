"""A Jupyter notebook's code as plain Python, with each line's cell and line."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.intake.entries import UnreadableError
from grader.source.jupyter import FUTURE, without_magics, without_prompts
from grader.source.outline import outline

_RUNS_ITS_BODY = frozenset({"time", "timeit", "capture", "prun", "memit", "python", "python3"})
_WRITES_A_FILE = frozenset({"writefile", "file"})


class NotebookCode(NamedTuple):
    # The file that a %%writefile cell names, or "" for the notebook's own code.
    written_as: str
    text: str
    cells: tuple[tuple[int, int], ...]
    notes: tuple[str, ...]


def read_notebook(text: str) -> list[NotebookCode]:
    """Return the notebook's own code, then each Python file that it writes."""
    scripts: dict[str, list[tuple[int, int, str]]] = {"": []}
    skipped = []
    for cell, source in _code_cells(text):
        lines = source.removesuffix("\n").split("\n")
        first = next((n for n, line in enumerate(lines) if line.strip()[:1] not in ("", "#")), 0)
        target = ""
        if lines[first].lstrip().startswith("%%"):
            magic, *arguments = lines[first].lstrip()[2:].split() or [""]
            written = re.split(r"[/\\]", arguments[-1].strip("'\""))[-1] if arguments else ""
            if magic in _WRITES_A_FILE and written.endswith(".py"):
                target = written
                if target not in scripts or not {"-a", "--append"} & set(arguments):
                    scripts[target] = []
                lines[first] = f"# {lines[first]}"
            elif magic not in _RUNS_ITS_BODY:
                skipped.append(f"all of cell {cell} (%%{magic[:20]})")
                lines = [f"# {line}" for line in lines]
        if not target:
            # IPython takes the first line's indentation off the whole cell.
            margin = lines[first].removesuffix(lines[first].lstrip())
            lines = [line.removeprefix(margin) for line in lines]
            if lines[first].startswith(">>>"):
                lines = without_prompts(lines)
            lines, magics = without_magics(lines)
            skipped += [f"cell {cell} line {line}" for line in magics]
        scripts[target] += [(cell, number, line) for number, line in enumerate(lines, 1)]
    # Any cell may start with `from __future__`, but a file has it only at the top.
    scripts[""].sort(key=lambda placed: not FUTURE.fullmatch(placed[2]))
    return [
        NotebookCode(
            name,
            "".join(f"{line}\n" for _, _, line in placed),
            tuple((cell, number) for cell, number, _ in placed),
            _notes(name, skipped),
        )
        for name, placed in scripts.items()
    ]


def _notes(written_as: str, skipped: list[str]) -> tuple[str, ...]:
    if written_as:
        return (f"This is the code that the notebook writes to {written_as} with %%writefile.",)
    if not skipped:
        return ()
    places = ", ".join(skipped[:8]) + (f" and {len(skipped) - 8} more" if skipped[8:] else "")
    return (f"Notebook magics and shell lines are not Python, and were skipped: {places}.",)


def _code_cells(text: str) -> Iterator[tuple[int, str]]:
    """Number cells from the top, text cells included, as a student would count them."""
    advice = "open it in Jupyter and save or download it again"
    try:
        # Not strict: a raw tab inside a string harms nothing.
        notebook = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        fault = "an empty file" if not text.strip() else "a cut-off or damaged notebook"
        raise UnreadableError(f"is {fault}; {advice}") from error
    try:
        if "worksheets" in notebook:  # The format before 2015.
            cells = [cell for sheet in notebook["worksheets"] for cell in sheet["cells"]]
        else:
            cells = notebook["cells"]
        code = {number: cell for number, cell in enumerate(cells, 1) if cell["cell_type"] == "code"}
        # With no kernel chosen, VS Code calls every cell plain text, the Python ones too.
        tells_languages = any(map(_is_python, code.values()))
        for number, cell in code.items():
            source = "".join(cell["source"] if "source" in cell else cell["input"])
            if _is_python(cell) or not tells_languages or outline(source).written:
                yield number, re.sub(r"\r\n?", "\n", source.encode("utf-8", "replace").decode())
    except (KeyError, TypeError, AttributeError) as error:
        raise UnreadableError(f"is a damaged notebook, with no readable cells; {advice}") from error


def _is_python(cell: Any) -> bool:
    vscode = (cell.get("metadata") or {}).get("vscode") or {}
    return bool(vscode.get("languageId", "python") == "python")
