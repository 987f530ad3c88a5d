"""Strict YAML: every value knows its file and line, and nothing is converted by surprise."""

import difflib
import re
from collections.abc import Collection
from fractions import Fraction
from typing import Any, NoReturn

import yaml

from grader.assignment.bundle import Bundle
from grader.errors import UnusableError

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_INTEGER = re.compile(r"[-+]?(0|[1-9][0-9]*)")
_DECIMAL = re.compile(r"[-+]?[0-9]*\.?[0-9]*([eE][-+]?[0-9]+)?")
_MAX_DEPTH = 20
MOST_VALUES = 1_000_000  # in one file, with each alias written out


class Field:
    def __init__(self, node: yaml.Node, bundle: Bundle, file: str, name: str) -> None:
        self.node, self.bundle, self.file, self.name = node, bundle, file, name

    @property
    def place(self) -> tuple[str, int]:
        return self.file, self.node.start_mark.line + 1

    @property
    def kind(self) -> str:
        return str(self.node.tag).rpartition(":")[2]

    def fail(self, message: str, line: int | None = None) -> NoReturn:
        """`line` is within the field's own text."""
        file, first = self.place
        is_block = getattr(self.node, "style", None) == "|"
        below = (line or 0) if is_block else 0
        raise mistake_at(self.bundle, (file, first + below), message)

    def _child(self, node: yaml.Node, name: str) -> "Field":
        return Field(node, self.bundle, self.file, name)

    def _expected(self, what: str) -> NoReturn:
        found = {"map": "a mapping", "seq": "a list", "null": "empty"}.get(self.kind)
        self.fail(f"{self.name} must be {what}, but it is {found or repr(self.node.value)}.")

    def entries(self) -> dict[str, "Field"]:
        if not isinstance(self.node, yaml.MappingNode):
            self._expected("a mapping of keys to values")
        entries: dict[str, Field] = {}
        for key_node, node in self.node.value:
            key_field = self._child(key_node, "a key")
            key = key_field.text()
            if key in entries:
                key_field.fail(f'the key "{key}" is repeated. Keep one of them.')
            entries[key] = self._child(node, f'"{key}"')
        return entries

    def mapping(self, required: Collection[str], allowed: Collection[str]) -> dict[str, "Field"]:
        entries = self.entries()
        for key_node, _ in self.node.value:
            if key_node.value not in allowed:
                advice = suggestion(key_node.value, allowed)
                self._child(key_node, "").fail(f'unknown key "{key_node.value}". {advice}')
        for key in required:
            if key not in entries:
                self.fail(f'{self.name} needs the key "{key}".')
        return entries

    def items(self) -> list["Field"]:
        if not isinstance(self.node, yaml.SequenceNode):
            self._expected("a list")
        return [self._child(node, f"an entry of {self.name}") for node in self.node.value]

    def one_or_items(self) -> list["Field"]:
        return [self] if self.kind == "str" else self.items()

    def items_here_or_in_file(self) -> list["Field"]:
        if self.kind != "str":
            return self.items()
        return read_yaml(self.bundle, self.file_name(), self.name).items()

    def _misread(self) -> NoReturn:
        word = self.node.value
        meaning = "a date or a number"
        if self.kind == "bool":
            meaning = "true" if word.lower() in ("yes", "on", "true") else "false"
        self.fail(f'YAML reads {word} as {meaning}. If you mean the text, quote it: "{word}".')

    def text(self) -> str:
        if self.kind == "bool":
            self._misread()
        if self.kind == "null" or not isinstance(self.node, yaml.ScalarNode):
            self._expected("text")
        return str(self.node.value)

    def choice(self, choices: Collection[str]) -> Any:
        text = self.text()
        if text not in choices:
            self.fail(f'{self.name} cannot be "{text}". {suggestion(text, choices)}')
        return text

    def file_name(self) -> str:
        name = self.text().replace("\\", "/")
        if not self.bundle.has(name):
            self.fail(f"there is no file {self.bundle.path(name)}.")
        return name

    def flag(self) -> bool:
        if self.kind != "bool" or self.node.value.lower() not in ("true", "false"):
            self._expected("true or false")
        return bool(self.node.value.lower() == "true")

    def integer(self, least: int | None = None) -> int:
        if self.kind != "int" or not _INTEGER.fullmatch(self.node.value):
            self._expected("a whole number, with no leading zero")
        if least is not None and int(self.node.value) < least:
            self._expected(f"at least {least}")
        return int(self.node.value)

    def amount(self, *, zero_too: bool = False) -> Fraction:
        number = self.value() if self.kind in ("int", "float") else None
        if number is None or number < 0 or (number == 0 and not zero_too):
            self._expected("a number, 0 or more" if zero_too else "a number above 0")
        return Fraction(self.node.value)

    def value(self, depth: int = 0) -> Any:
        if depth > _MAX_DEPTH:
            self.fail(f"{self.name} is nested too deeply.")
        if self.kind == "seq":
            return [item.value(depth + 1) for item in self.items()]
        if self.kind == "map":
            entries = self.entries().values()
            keys = [self._child(key, "a key").value() for key, _ in self.node.value]
            return {key: entry.value(depth + 1) for key, entry in zip(keys, entries, strict=True)}
        word = self.node.value
        if self.kind == "str" and word == "None" and not getattr(self.node, "style", None):
            self.fail(
                'YAML reads None as text. Write null for Python\'s None, or quote it: "None".'
            )
        if self.kind in ("str", "null"):
            return word if self.kind == "str" else None
        if self.kind == "bool" and word.lower() in ("true", "false"):
            return self.flag()
        if self.kind == "int" and _INTEGER.fullmatch(word):
            return int(word)
        if self.kind == "float" and _DECIMAL.fullmatch(word):
            return float(word)
        self._misread()


def suggestion(word: str, choices: Collection[str]) -> str:
    close = difflib.get_close_matches(word, list(choices), n=1)
    return f'Did you mean "{close[0]}"?' if close else f"Use one of: {', '.join(choices)}."


def mistake_at(bundle: Bundle, place: tuple[str, int], message: str) -> UnusableError:
    return UnusableError(f"{bundle.path(place[0])}:{place[1]}: {message}")


def _values_in(node: yaml.Node | None, counted: dict[int, int]) -> int:
    """Each node is counted once, so aliases of aliases cost no time here."""
    if not isinstance(node, yaml.CollectionNode):
        return 1
    if id(node) not in counted:
        counted[id(node)] = MOST_VALUES  # One that holds itself has no end.
        is_mapping = isinstance(node, yaml.MappingNode)
        parts = [part for pair in node.value for part in pair] if is_mapping else node.value
        counted[id(node)] = 1 + sum(_values_in(part, counted) for part in parts)
    return counted[id(node)]


def read_yaml(bundle: Bundle, file: str, name: str) -> Field:
    text = bundle.read(file)
    try:
        if file not in bundle.parsed:  # The upgrade changes these nodes before they are read.
            bundle.parsed[file] = yaml.compose(text, _LOADER)
            if _values_in(bundle.parsed[file], {}) > MOST_VALUES:
                message = f"its aliases stand for over {MOST_VALUES:,} values. Use a generator."
                raise mistake_at(bundle, (file, 1), message)
        node = bundle.parsed[file]
    except RecursionError as error:
        raise mistake_at(bundle, (file, 1), "it is nested too deeply.") from error
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = min(mark.line + 1, len(text.splitlines())) if mark else 1
        problem = getattr(error, "problem", None) or "it holds a character that is not text"
        if "\t" in "".join(text.splitlines()[line - 1 : line]):
            problem = "indent with spaces, not tabs"
        raise mistake_at(bundle, (file, line), f"this is not valid YAML: {problem}.") from error
    if node is None:
        raise mistake_at(bundle, (file, 1), "the file is empty.")
    return Field(node, bundle, file, name)
