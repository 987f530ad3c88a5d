"""The JSON Schema that editors use. The reader takes its keys from it, so the two always agree."""

import json
import pkgutil
from functools import cache
from typing import Any

from grader.assignment.fields import Field

SCHEMA_FILE = "assignment.schema.json"
NEEDS_FORMAT_2 = "needs format 2. Put `format: 2` at the top of assignment.yaml."
Keys = dict[str, Field]


def schema_text() -> bytes:
    return pkgutil.get_data("grader.assignment", SCHEMA_FILE) or b""


@cache
def _definitions() -> dict[str, Any]:
    whole = json.loads(schema_text())
    definitions = whole["definitions"]
    return {"assignment": whole, **definitions["problem"]["properties"], **definitions}


def key_names(part: str) -> list[str]:
    return list(_definitions()[part]["properties"])


def keys_of(field: Field, part: str, version: int = 2) -> Keys:
    """The entries of a mapping, which the schema's definition of `part` has to allow."""
    definition = _definitions()[part]
    required = definition.get("required", ())
    optional = (key for key in definition["properties"] if key not in required)
    keys = field.mapping(" ".join(required), " ".join(optional))
    for key, value in keys.items():
        if definition["properties"][key].get("x-format", 1) > version:
            value.fail(f'"{key}" {NEEDS_FORMAT_2}')
    return keys


def text_of(keys: Keys, key: str, default: str) -> str:
    return keys[key].text() if key in keys else default


def is_on(keys: Keys, key: str) -> bool:
    return key in keys and keys[key].flag()


def listed(keys: Keys, key: str) -> list[Field]:
    return keys[key].items_here_or_in_file() if key in keys else []
