"""Sorting one student's files into programs and everything else."""

import re
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from datetime import datetime
from typing import Literal, NamedTuple

from grader.intake import limits, names
from grader.intake.data import data_files
from grader.intake.disguises import disguise
from grader.intake.entries import LINK, Entry, Parts, UnreadableError
from grader.intake.records import Source, Wanted
from grader.source import jupyter
from grader.source.outline import Outline, outline
from grader.source.parsing import parse
from grader.text import decode, with_plain_line_ends

_PYTHON = re.compile(r"(?i)\.(?:py[3w]?|python)(?:[ -]?\(?\d\)?)?(?:\.txt)?\s*$")
_NOTEBOOK = re.compile(r"(?i)\.ipynb(?:\.txt|\.json)?\s*$")
_DOCUMENTS = {
    suffix: kind
    for kind, suffixes in {
        "a PDF": ".pdf",
        "a word-processor document": ".doc .docx .odt .rtf .pages .gdoc",
        "a slide show": ".ppt .pptx",
        "a picture": ".png .jpg .jpeg .gif .bmp .heic .webp .tif .tiff",
        "a web page or an online text entry": ".html .htm",
        "a shortcut to a file that was not handed in": ".lnk .url .webloc",
        "an archive of a kind that is not opened (only zip is)": ".rar .7z .tar .gz .tgz .bz2 .xz",
    }.items()
    for suffix in suffixes.split()
}
_PAPERWORK = re.compile(
    r"(?i)(?:readme|license|licence|requirements|makefile|results?\.json|pyproject\.toml)\b"
)


class CodeFile(NamedTuple):
    source: Source
    outline: Outline
    # The folder it lies in, and the name that its neighbours import it by, if they can.
    folder: Parts
    module: str | None
    # Ids of the problems that its name suggests, and of those whose names it nearly defines.
    named: frozenset[str]
    misspells: frozenset[str]
    is_test: bool
    # Not named as Python: a .txt file, say, that turned out to hold an answer.
    is_text: bool
    when: datetime | None
    superseded: bool

    @property
    def name(self) -> str:
        return self.source.file_name

    @property
    def base_name(self) -> str:
        return self.name.rpartition("/")[2]

    def defines(self, problem: Wanted) -> bool:
        """Whether all that the problem asks for is there, and some of it has been written."""
        found = self.outline
        assigned = found.variables.intersection(problem.names)  # A namedtuple is assigned.
        missing = set(problem.signs) - found.written.keys() - found.empty - assigned
        return bool(problem.signs) and not missing and not self._is_left_empty(problem)

    def _is_left_empty(self, problem: Wanted) -> bool:
        signs, found = set(problem.signs), self.outline
        begun = found.written.keys() | (found.taken - found.empty)
        return bool(signs & found.empty) and not signs & begun

    def is_starter(self, problem: Wanted) -> bool:
        return self._is_left_empty(problem) and problem.id not in self.misspells


class Other(NamedTuple):
    """A file with no code that can be graded."""

    entry: Entry
    # "broken" should have held code, a "document" might, and an "extra" probably does not.
    kind: Literal["broken", "document", "extra"]
    fault: str
    named: frozenset[str]

    @property
    def description(self) -> str:
        return f"{self.entry.name} {self.fault}"


class Contents(NamedTuple):
    programs: tuple[CodeFile, ...] = ()
    others: tuple[Other, ...] = ()


def is_code(entry: Entry) -> bool:
    """Whether it is named as a Python file or a notebook."""
    name = entry.path[-1]
    return entry.kind == "file" and bool(_PYTHON.search(name) or _NOTEBOOK.search(name))


def is_document(entry: Entry) -> bool:
    return entry.kind == "file" and entry.suffix in _DOCUMENTS


def is_paperwork(entry: Entry) -> bool:
    """A project's usual files, which are nobody's answer."""
    return bool(_PAPERWORK.match(entry.path[-1])) and not is_code(entry) and not is_document(entry)


def is_plain_text(entry: Entry) -> bool:
    return entry.suffix in ("", ".txt", ".text") or not entry.suffix[1:].isalnum()


def read_contents(entries: Iterable[Entry], wanted: Sequence[Wanted]) -> Contents:
    """Raises UnreadableError only past a limit on the whole submission."""
    reader = _Reader(wanted)
    reader.add(entries, nesting=0)
    return Contents(tuple(reader.programs), tuple(reader.others))


class _Reader:
    def __init__(self, wanted: Sequence[Wanted]) -> None:
        self.wanted = wanted
        self.programs: list[CodeFile] = []
        self.others: list[Other] = []
        self.names_taken: set[Parts] = set()
        self.bytes_read = 0
        self.code_bytes = 0

    def add(self, entries: Iterable[Entry], nesting: int) -> None:
        entries, first = sorted(entries, key=lambda entry: entry.path), len(self.programs)
        for entry in entries:
            if entry.kind != "file" or is_paperwork(entry):
                continue
            entry = self._named_apart(entry)
            try:
                self._add_file(entry, nesting)
            except UnreadableError as error:
                matters = is_code(entry) or entry.suffix in ("", ".zip")
                self._set_aside(entry, "broken" if matters else "extra", str(error))
            self._check_limits()
        # Now, while a zip is still open. The programs of a zip within it have had their turn.
        for folder in {entry.path[:-1] for entry in entries}:
            beside = {
                n: p for n, p in enumerate(self.programs) if n >= first and p.folder == folder
            }
            if beside:  # A helper in a subfolder opens its files from here too.
                below = (p for p in self.programs[first:] if p.folder[: len(folder)] == folder)
                files, left = data_files([p.outline for p in below], folder, entries)
                self.bytes_read += sum(len(content) for _, content in files)
                self._check_limits()
                for number, program in beside.items():
                    source = program.source._replace(files=files, left_behind=left)
                    self.programs[number] = program._replace(source=source)

    def _named_apart(self, entry: Entry) -> Entry:
        """A zip can hold one name twice, and the instructor must be able to pick either."""
        path, count = entry.path, 1
        while path in self.names_taken:
            count += 1
            path = (*entry.path[:-1], f"copy {count}", entry.path[-1])
        self.names_taken.add(path)
        return entry._replace(path=path)

    def _check_limits(self) -> None:
        for used, most, what in (
            (len(self.names_taken), limits.STUDENT_FILES, "files"),
            (self.bytes_read / limits.MB, limits.STUDENT_READ_BYTES // limits.MB, "MB to read"),
            (self.code_bytes / limits.MB, limits.STUDENT_CODE_BYTES // limits.MB, "MB of code"),
        ):
            if used > most:
                raise UnreadableError(f"holds more than the limit of {most:,} {what}")

    def _set_aside(
        self, entry: Entry, kind: Literal["broken", "document", "extra"], fault: str
    ) -> None:
        if kind == "broken" and fault == LINK:
            kind = "document"  # Its target, if it is the student's own, is listed anyway.
        self.others.append(Other(entry, kind, fault, names.named_problems(entry.path, self.wanted)))

    def _add_file(self, entry: Entry, nesting: int) -> None:
        if entry.suffix == ".zip":
            self._add_zip(entry, nesting + 1)
        elif is_document(entry):
            self._set_aside(entry, "document", f"is {_DOCUMENTS[entry.suffix]}")
        elif is_code(entry) or is_plain_text(entry):
            self._add_text(entry)
        else:
            self._set_aside(entry, "extra", "is not a Python file")

    def _add_zip(self, archive: Entry, nesting: int) -> None:
        from grader.intake.archives import list_zip

        if nesting > limits.ZIP_NESTING:
            raise UnreadableError(f"is nested more than {limits.ZIP_NESTING} zip archives deep")
        with ExitStack() as opened:
            # As if it were a member of a zip, so that a folder has the same limit on its size.
            members = list_zip(archive._replace(crc=0), limits.INNER_ZIP_ENTRIES, opened)
            self.bytes_read += archive.size
            if not any(member.kind == "file" for member in members):
                self._set_aside(archive, "extra", "is an empty archive")
            self.add(
                (
                    member._replace(
                        path=archive.path + member.path,
                        when=archive.when,
                        superseded=archive.superseded,
                    )
                    for member in members
                ),
                nesting,
            )

    def _add_text(self, entry: Entry) -> None:
        is_notebook = bool(_NOTEBOOK.search(entry.path[-1]))
        data = entry.read(limits.NOTEBOOK_BYTES if is_notebook else limits.PROGRAM_BYTES)
        self.bytes_read += len(data)
        text, encoding = decode(data)
        text = with_plain_line_ends(text)
        if really := disguise(data, text):
            kind: Literal["broken", "document"] = "broken" if is_code(entry) else "document"
            self._set_aside(entry, kind, f"is really {really}, not Python code")
        elif text.lstrip().startswith("{") and '"cell_type"' in text:
            self._add_notebook(entry, text)
        elif is_notebook and not outline(text).written:
            self._add_notebook(entry, text)  # To say how it is damaged.
        elif not is_code(entry) and not re.search("def |lambda |class ", text):
            # This only spares a large data file the parser, which would find no definition in it.
            self._set_aside(entry, "extra", "is not a Python file")
        else:
            name = re.sub(r"utf_(\d+).*", r"UTF-\1", encoding)
            note = f"{entry.name} was saved as {name}, and read as such. UTF-8 is safer."
            notes = () if encoding == "utf_8" else (("encoding", note),)
            if jupyter.FROM_COLAB in text[:300]:  # It leaves a notebook's shell lines as they are.
                text = "\n".join(jupyter.without_magics(text.split("\n"))[0])
            program = self._program(entry, Source(entry.name, text, notes=notes), entry.path[-1])
            if is_code(entry):
                self.programs.append(program)
            else:
                self._add_if_answer(entry, program)

    def _add_if_answer(self, entry: Entry, program: CodeFile) -> None:
        is_attempt = program.misspells or any(map(program.defines, self.wanted))
        if (is_attempt and program.named) or (
            (is_attempt or program.outline.written) and _compiles(program.source.text)
        ):
            self.programs.append(program._replace(is_text=True))
        elif is_attempt:
            self._set_aside(entry, "document", "is a text with some code in it, not a program")
        else:
            self._set_aside(entry, "extra", "is not a Python file")

    def _add_notebook(self, entry: Entry, text: str) -> None:
        from grader.intake.notebooks import read_notebook

        scripts = read_notebook(text)
        if sum(len(script.text) for script in scripts) > limits.PROGRAM_BYTES:
            raise UnreadableError(f"holds over {limits.PROGRAM_BYTES // limits.MB} MB of code")
        for script in scripts:
            name = f"{entry.name} ({script.written_as})" if script.written_as else entry.name
            notes = tuple(("notebook", note) for note in script.notes)
            source = Source(name, script.text, script.cells, notes=notes)
            self.programs.append(self._program(entry, source, script.written_as or entry.path[-1]))

    def _program(self, entry: Entry, source: Source, file_name: str) -> CodeFile:
        self.code_bytes += len(source.text)
        found = outline(source.text)
        return CodeFile(
            source,
            found,
            folder=entry.path[:-1],
            module=names.stem(file_name) if _PYTHON.search(file_name) else None,
            named=names.named_problems((*entry.path, file_name), self.wanted),
            misspells=names.near_misses(found.written, self.wanted),
            is_test=names.is_test(file_name),
            is_text=False,
            when=entry.when,
            superseded=entry.superseded,
        )


def _compiles(text: str) -> bool:
    try:
        parse(text)
    except SyntaxError:
        return False
    return True
