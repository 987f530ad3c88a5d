"""Reads YAML by the JSON Schema that editors use, which is the one description of the format."""

import json
import pkgutil
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from grader.assignment.case_folders import cases_in_folder, is_folder
from grader.assignment.fields import Field

SCHEMA_FILE = "assignment.schema.json"
Definition = dict[str, Any]


def schema_text() -> bytes:
    return pkgutil.get_data("grader.assignment", SCHEMA_FILE) or b""


@cache
def definition_of(part: str) -> Definition:
    whole = json.loads(schema_text())
    definition: Definition = whole if part == "assignment" else whole["definitions"][part]
    return definition


class Keys(dict[str, Any]):
    """A mapping's values, each checked and converted. An absent key has its default, or None."""

    def __init__(self, field: Field, definition: Definition) -> None:
        self.field, self.properties = field, definition["properties"]
        self.fields = field.mapping(definition.get("required", ()), self.properties)
        super().__init__({k: _read(each, self.properties[k]) for k, each in self.fields.items()})

    def __missing__(self, key: str) -> Any:
        return self.properties[key].get("default")


def require_unique(entries: Sequence[Keys], key: str) -> None:
    seen = set()
    for entry in (each for each in entries if key in each):
        if entry[key] in seen:
            entry.fields[key].fail(f'the {key} "{entry[key]}" is used twice.')
        seen.add(entry[key])


def _read(field: Field, definition: Definition) -> Any:
    if "$ref" in definition:
        return _read(field, definition_of(definition["$ref"].rpartition("/")[2]))
    if "enum" in definition:
        return field.choice(list(map(str, definition["enum"])))
    types = definition.get("type", ())
    if "array" in types:
        return _read_list(field, definition)
    if "properties" in definition:
        return Keys(field, definition)
    if "object" in types:
        return {k: _read(v, definition["additionalProperties"]) for k, v in field.entries().items()}
    if "string" in types:
        if not re.search(definition.get("pattern", ""), field.text()):
            field.fail(f"{field.name} {definition['errorMessage']}.")
        return field.text()
    if types == "integer":
        return field.integer(definition.get("minimum"))
    if definition.keys() & {"minimum", "exclusiveMinimum"}:
        return field.amount(zero_too="minimum" in definition)
    return field.flag() if types == "boolean" else field.value()


def _read_list(field: Field, definition: Definition) -> list[Any]:
    """Where text may stand for the list, it is the only item, or says where the mappings are."""
    item = definition.get("items", {})
    if "string" not in definition["type"]:
        fields = field.items()
    elif item.get("$ref", "").endswith("/case") and is_folder(field):
        fields = cases_in_folder(field)
    else:
        fields = field.items_here_or_in_file() if "$ref" in item else field.one_or_items()
    return [_read(each, item) for each in fields]
