"""A Jupyter notebook's code as plain Python, with each line's cell and line."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.intake.entries import UnreadableError
from grader.intake.outline import STRING_OR_COMMENT

_RUNS_ITS_BODY = frozenset({"time", "timeit", "capture", "prun", "memit", "python", "python3"})
_WRITES_A_FILE = frozenset({"writefile", "file"})
_MAGIC = re.compile(
    r"[%!?]"
    r"|[\w.]+\?\??\s*$"
    # IPython takes these without their %, and none of them is valid Python.
    r"|(?:pip3?|conda|cd|ls|cat|mkdir|run|matplotlib|load_ext) +(?!(?:in|is|if|and|or|not)\b)[\w~]"
)
_ASSIGNED_MAGIC = re.compile(r"(\w[\w., ]*)=\s*(?:!|%[A-Za-z])")
_TOKEN = re.compile(rf"{STRING_OR_COMMENT}|\\\n|[][(){{}}\n]")


class Script(NamedTuple):
    # The file that a %%writefile cell names, or "" for the notebook's own code.
    written_as: str
    text: str
    cells: tuple[tuple[int, int], ...]
    notes: tuple[str, ...]


def read_notebook(text: str) -> list[Script]:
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
            lines, magics = _without_magics([line.removeprefix(margin) for line in lines])
            skipped += [f"cell {cell} line {line}" for line in magics]
        scripts[target] += [(cell, number, line) for number, line in enumerate(lines, 1)]
    return [
        Script(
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
        for number, cell in enumerate(cells, 1):
            if cell["cell_type"] == "code":
                source = "".join(cell["source"] if "source" in cell else cell["input"])
                yield number, re.sub(r"\r\n?", "\n", source.encode("utf-8", "replace").decode())
    except (KeyError, TypeError) as error:
        raise UnreadableError(f"is a damaged notebook, with no readable cells; {advice}") from error


def _without_magics(lines: list[str]) -> tuple[list[str], list[int]]:
    """Only the start of a statement can be a magic, so go from statement to statement."""
    source = "\n".join(lines) + "\n"
    kept: list[str] = []
    magics = []
    position = 0
    while (number := len(kept)) < len(lines):
        statement = lines[number].lstrip()
        indent = lines[number].removesuffix(statement)
        assigned = _ASSIGNED_MAGIC.match(statement)
        if assigned or _MAGIC.match(statement):
            magics.append(number + 1)
            stand_in = f"{assigned[1]}= None  " if assigned else "pass  " if indent else ""
            kept.append(f"{indent}{stand_in}# {statement}")
            while kept[-1].endswith("\\") and len(kept) < len(lines):
                kept.append(f"# {lines[len(kept)]}")
        else:
            length = source.count("\n", position, _statement_end(source, position))
            kept += lines[number : number + length]
        position += sum(len(line) + 1 for line in lines[number : len(kept)])
    return kept, magics


def _statement_end(source: str, start: int) -> int:
    depth = 0
    for token in _TOKEN.finditer(source, start):
        if token[0] in ("(", "[", "{"):
            depth += 1
        elif token[0] in (")", "]", "}"):
            depth -= 1
        elif token[0] == "\n" and depth <= 0:
            return token.end()
    return len(source)
