"""Small edits that get a file past its syntax errors. Every line keeps its number."""

import keyword
import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.results import LineEdit
from grader.source.jupyter import without_prompts
from grader.source.parsing import parse

MOST_REPAIRS = 20
MOST_TRIES = 150
MOST_CHARACTERS = 50_000
CURLY = "“”„‘’"
_LOOK_ALIKES = str.maketrans(CURLY + "–—−\u00a0（），：；", '"""\'\'--- (),:;', "\u200b\ufeff")
_WORD_PAIR = re.compile(r"\b([A-Za-z]\w*) +(?=([A-Za-z]\w*))")
_OPENS_BLOCK = re.compile(r"\s*(if|elif|else|for|while|def|class|try|except|finally|with)\b")
TURNED_ROUND = re.compile(r"(?<![=!<>])=[!<>](?!=)")
OLD_PRINT = re.compile(r"(\s*)print\s+([^(=\s].*)")
_TEXT_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*""")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Fixed(NamedTuple):
    text: str
    edits: tuple[LineEdit, ...]

    @property
    def distance(self) -> int:
        """The furthest that it has moved a line."""
        return max(abs(indent_of(each["after"]) - indent_of(each["before"])) for each in self.edits)


def code_of(line: str) -> str:
    """The line without its comment, and with the insides of strings blanked out."""
    return _TEXT_OR_COMMENT.sub(lambda m: "" if m[0][0] == "#" else '"' * len(m[0]), line).rstrip()


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def is_prose(line: str) -> bool:
    pairs = _WORD_PAIR.findall(code_of(line))
    plain = [pair for pair in pairs if not any(map(keyword.iskeyword, pair)) and pair[0] != "print"]
    return bool(plain) and not re.search(r"[=\[\]]|:$", code_of(line))


def _error_in(lines: list[str]) -> SyntaxError | None:
    try:
        parse("\n".join(lines))
    except SyntaxError as error:
        return error
    return None


def fixes_of(text: str) -> Iterator[Fixed]:
    """Each way found of making the text compile, the likeliest first."""
    tries = 0

    def search(lines: list[str], error: SyntaxError, made: tuple[LineEdit, ...]) -> Iterator[Fixed]:
        nonlocal tries
        at = min(max(error.lineno or 1, 1), len(lines)) - 1
        options = []
        for what, index, changed in _candidates(lines, at, error):
            tries += 1
            if tries > MOST_TRIES or len(made) >= MOST_REPAIRS:
                return
            if changed == lines:
                continue
            step: LineEdit = {
                "line": index + 1,
                "what": what,
                "before": lines[index],
                "after": changed[index],
                "last_line": None,
            }
            last = max(
                n
                for n, pair in enumerate(zip(lines, changed, strict=True), 1)
                if pair[0] != pair[1]
            )
            if last > step["line"]:
                step["last_line"] = last
            later = _error_in(changed)
            if later is None:
                yield Fixed("\n".join(changed), (*made, step))
            # The tokenizer's errors are reported ahead of the parser's, even from further down.
            elif (later.lineno, later.msg) != (error.lineno, error.msg):
                options.append((changed, later, (*made, step)))
        options.sort(key=lambda option: (option[1].lineno or 0) <= at + 1)
        for option in options:
            yield from search(*option)

    lines = text.split("\n")
    first = _error_in(lines) if len(text) <= MOST_CHARACTERS else None
    return search(lines, first, ()) if first else iter(())


def _candidates(
    lines: list[str], at: int, error: SyntaxError
) -> Iterator[tuple[str, int, list[str]]]:
    def replaced(index: int, line: str) -> list[str]:
        return [*lines[:index], line, *lines[index + 1 :]]

    line = lines[at]
    yield (
        "Replaced curly quotes or other look-alike characters",
        at,
        replaced(at, line.translate(_LOOK_ALIKES)),
    )
    if line.startswith(">>>"):
        yield "Removed the prompts that were pasted with the code", at, without_prompts(lines)
    if "unterminated" in error.msg:
        return
    if is_prose(line):
        yield (
            "Made this line a comment",
            at,
            replaced(at, f"{line[: indent_of(line)]}# {line.lstrip()}"),
        )
        return
    if isinstance(error, IndentationError) or "outside function" in error.msg:
        for width in (4, 8, 2):
            spaced = [
                x[: indent_of(x)].expandtabs(width) + x.lstrip() if x.strip() else x for x in lines
            ]
            first = next(
                (n for n, x in enumerate(lines) if "\t" in x[: indent_of(x)] and x.strip()), None
            )
            if first is not None:
                yield "Turned the tabs that indent the file into spaces", first, spaced
        yield from _reindented(lines, at, error.msg)
        return
    above = [n for n in range(at, -1, -1) if code_of(lines[n])][:2]
    for index in above:
        for what, new in _completed(lines[index]):
            yield what, index, replaced(index, new)


def _completed(line: str) -> Iterator[tuple[str, str]]:
    masked = code_of(line)
    code, comment = line[: len(masked)], line[len(masked) :]
    opens_block = bool(_OPENS_BLOCK.match(code))
    if old_print := OLD_PRINT.fullmatch(code):
        yield "Added the brackets that print needs", f"{old_print[1]}print({old_print[2]}){comment}"
    if re.search(r"\belse if\b|&&|\|\|", masked):
        in_python = code.replace("else if", "elif").replace("&&", " and ").replace("||", " or ")
        yield "Wrote it as Python does", in_python + comment
    if turned := TURNED_ROUND.search(masked):
        start, end = turned.span()
        yield "Turned the comparison round", code[:start] + turned[0][::-1] + code[end:] + comment
    unclosed, spare = [], None
    for place, character in enumerate(masked):
        if character in _CLOSERS:
            unclosed.append(_CLOSERS[character])
        elif character in _CLOSERS.values():
            if unclosed and unclosed[-1] == character:
                unclosed.pop()
            elif spare is None:
                spare = place
    if spare is not None and unclosed:
        yield "Added a missing bracket", code[:spare] + unclosed[-1] + code[spare:] + comment
    elif spare is not None:
        yield "Removed a spare bracket", code[:spare] + code[spare + 1 :] + comment
    elif unclosed:
        colon = ":" if opens_block else ""
        yield (
            "Added a missing bracket",
            code.removesuffix(colon) + "".join(unclosed[::-1]) + colon + comment,
        )
    elif opens_block and not masked.endswith(":"):
        yield "Added a missing colon", f"{code.rstrip(';')}:{comment}"
    if opens_block and (lone := re.search(r"(?<![=!<>])=(?!=)", masked)) and "def " not in masked:
        yield (
            "Compared with == in place of =",
            f"{code[: lone.start()]}={code[lone.start() :]}{comment}",
        )


def _levels_above(lines: list[str]) -> list[int]:
    last_def = max((n for n, line in enumerate(lines) if line.startswith("def ")), default=0)
    return [indent_of(line) for line in lines[last_def + 1 :] if code_of(line)]


def _reindented(lines: list[str], at: int, complaint: str) -> Iterator[tuple[str, int, list[str]]]:
    """Move the line, with the block that it starts or alone, to the nearest level that is open."""
    levels, opener = [0], None
    for line in lines[:at]:
        if code_of(line):
            levels = [level for level in levels if level < indent_of(line)] + [indent_of(line)]
            opener = indent_of(line) if code_of(line).endswith(":") else None
    here = indent_of(lines[at])
    targets = sorted(levels, key=lambda level: (abs(level - here), -level))[:2]
    if "expected an indented block" in complaint and opener is not None:
        # What follows an empty function at the margin is the next part of the file, not its body.
        if here == 0 and "function definition" in complaint and not code_of(lines[at - 1]):
            return
        targets = [opener + 4]
    elif "outside function" in complaint:
        targets = _levels_above(lines[:at])[:1]
    end = next(
        (
            n
            for n in range(at + 1, len(lines))
            if code_of(lines[n]) and indent_of(lines[n]) < max(here, 1)
        ),
        len(lines),
    )
    for target in targets:
        for stop in dict.fromkeys((at + 1, end) if target > here else (end, at + 1)):
            moved = [
                " " * max(0, indent_of(line) + target - here) + line.lstrip()
                if code_of(line)
                else line
                for line in lines[at:stop]
            ]
            is_alone = not any(map(code_of, lines[at + 1 : stop]))
            shift = f"{abs(target - here)} space{'s' * (abs(target - here) > 1)}"
            side = "left" if target < here else "right"
            what = f"Moved {'this line' if is_alone else 'all these lines'} {shift} to the {side}"
            yield what, at, [*lines[:at], *moved, *lines[stop:]]
