"""A student's source as highlighted HTML, one line at a time."""

import keyword
import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import groupby

from markupsafe import Markup

from grader.report.plain import one_line, source_lines, spelling
from grader.report.wording import line_label
from grader.results import LINES_IN_A_FILE, ProblemResult, file_at
from grader.values import shortened

MAX_LINES = 500
MAX_CHARACTERS = 30_000
MAX_LINE_LENGTH = 300
CONTEXT_LINES = 2

# One pattern in place of a lexer: it is many times faster, and takes code that does not compile.
TOKEN = re.compile(
    r"(?P<c>\#[^\n]*)"
    r'|(?P<s>"""(?:\\.|[^\\])*?(?:"""|\\?\Z)'
    r"|'''(?:\\.|[^\\])*?(?:'''|\\?\Z)"
    r'|"(?:\\.|[^"\\\n])*"?'
    r"|'(?:\\.|[^'\\\n])*'?)"
    rf"|\b(?:(?P<k>{'|'.join(keyword.kwlist)})\b|(?P<n>\d[\w.]*)|(?P<f>[A-Za-z_]\w*(?=\()))",
    re.DOTALL,
)
_BEYOND_PLAIN_ASCII = re.compile(r"[^\n -~]")


def with_invisibles(text: str) -> Markup:
    """Escaped text in which each invisible character is a small labelled box."""
    return Markup(_boxed(escape(text, quote=False), most=30))


def _boxed(html: str, most: int) -> str:
    """Past `most` of them the characters are only spelt out, since a box takes many bytes."""
    boxes = 0

    def box(match: re.Match[str]) -> str:
        nonlocal boxes
        spelt = spelling(match[0])
        if spelt == match[0] or boxes == most:
            return spelt
        boxes += 1
        return f'<span class="unseen">{spelt}</span>'

    return _BEYOND_PLAIN_ASCII.sub(box, html)


def highlighted(lines: list[str]) -> list[str]:
    """Each line as HTML that closes its own tags."""

    def coloured(match: re.Match[str]) -> str:
        opening = f'<i class="{match.lastgroup}">'
        return opening + match[0].replace("\n", f"</i>\n{opening}") + "</i>"

    text = "\n".join(shortened(line, MAX_LINE_LENGTH) for line in lines)
    # Escaping first is safe: &amp;, &lt; and &gt; hold nothing that starts a token.
    html = TOKEN.sub(coloured, escape(text, quote=False))
    html = html.replace("\t", '<span class="tab">&#9;</span>')
    return _boxed(html, most=2000).split("\n")


class Listing:
    """The lines of one problem's source that fit on a page, those that findings name first.

    Lines are places. A file that the program imports is listed if one of its lines is wanted.
    """

    def __init__(self, problem: ProblemResult, wanted: Sequence[int]) -> None:
        self._problem = problem
        self._lines = {
            first + number: line
            for first in sorted({0, *(line - line % LINES_IN_A_FILE for line in wanted)})
            if (source := file_at(problem, first)["source"])
            for number, line in enumerate(source_lines(source), 1)
        }
        self._html: dict[int, str] = {}
        chosen = sorted(self._choose(wanted))
        for _, run in groupby(enumerate(chosen), lambda pair: pair[1] - pair[0]):
            numbers = [number for _, number in run]
            html = highlighted([self._lines[number] for number in numbers])
            self._html.update(zip(numbers, html, strict=True))

    def __len__(self) -> int:
        return len(self._lines)

    def __contains__(self, line: int) -> bool:
        return line in self._html

    def _choose(self, wanted: Iterable[int]) -> set[int]:
        chosen: set[int] = set()
        room = MAX_CHARACTERS
        near_wanted = [near for line in wanted for near in _around(line)]
        for line in *near_wanted, *self._lines:
            if room <= 0 or len(chosen) == MAX_LINES:
                break
            if line in self._lines and line not in chosen:
                chosen.add(line)
                room -= min(len(self._lines[line]), MAX_LINE_LENGTH)
        return chosen

    def whole(self, flags: dict[int, str], anchor: str, under: Mapping[int, Markup] = {}) -> Markup:
        """Every line that fits. `flags` labels the lines at fault, which can be linked to.

        `under` is what stands below a line, such as a comment on it.
        """
        rows = self._rows(self._html, self._html, flags, anchor, under)
        last = max(self._html, default=0)
        if rest := sum(line > last for line in self._lines):
            rows += _gap(rest)
        return Markup(rows)

    def excerpt(self, line: int, flag: str) -> Markup:
        """A line and its neighbours, less the indentation they share, which would fill a phone."""
        near = {number: self._html[number] for number in _around(line) if number in self._html}
        indents = [len(text) - len(text.lstrip(" ")) for text in near.values() if text.strip(" ")]
        near = {number: text[min(indents, default=0) :] for number, text in near.items()}
        return Markup(self._rows(near, near, {line: flag}))

    def as_run(self, lines: set[int]) -> Markup:
        """From the first line that ran to the last, with those between that did not."""
        numbers = []
        for _, run in groupby(sorted(lines), lambda line: line // LINES_IN_A_FILE):
            ran = list(run)
            numbers += [n for n in self._html if ran[0] - CONTEXT_LINES <= n <= ran[-1] + 1]
        return Markup(self._rows(numbers, self._html, {}))

    def _rows(
        self,
        numbers: Iterable[int],
        html: dict[int, str],
        flags: dict[int, str],
        anchor: str = "",
        under: Mapping[int, Markup] = {},
    ) -> str:
        rows = []
        previous = 0 if anchor else None
        for number in numbers:
            if number not in html:
                continue
            first = number - number % LINES_IN_A_FILE
            if first > (previous or 0):
                name = escape(one_line(file_at(self._problem, number)["file"], 120))
                rows.append(f'<div class="gap">{name}</div>')
                previous = first if anchor else None
            if previous is not None and number > previous + 1:
                rows.append(_gap(number - previous - 1))
            previous = number
            content = f"<b>{line_label(self._problem, number)}</b><code>{html[number]}</code>"
            if number in flags:
                target = f' id="{anchor}-line-{number}"' if anchor else ""
                flag = f"<em>{escape(flags[number])}</em>"
                rows.append(f'<div class="flagged"{target}>{content}{flag}</div>')
            else:
                rows.append(f'<div data-line="{number}">{content}</div>')
            rows.append(under.get(number, ""))
        return "".join(rows)


def _around(line: int) -> range:
    return range(line - CONTEXT_LINES, line + CONTEXT_LINES + 1)


def _gap(count: int) -> str:
    return f'<div class="gap">{count:,} {"line" if count == 1 else "lines"} not shown</div>'
