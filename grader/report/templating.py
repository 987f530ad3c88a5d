"""The one jinja2 environment: compiled once in a process, and loadable from inside a zip."""

import base64
import contextlib
import hashlib
import pkgutil
import sys
from functools import cache
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from grader import __version__
from grader.report import wording
from grader.report.difference import compared, diff
from grader.report.drawing import drawings
from grader.report.listing import with_invisibles
from grader.report.plain import one_line, spelt_out
from grader.results import Image
from grader.values import shortened

MAX_TEXT = 2000


class _OptionalCache(jinja2.FileSystemBytecodeCache):
    """A cache that is damaged or cannot be written costs time, never a report."""

    def load_bytecode(self, bucket: Bucket) -> None:
        try:
            super().load_bytecode(bucket)
        except Exception:  # unpickling a damaged file can raise nearly anything
            bucket.reset()

    def dump_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError):
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


def _cache_beside_the_bytecode() -> jinja2.BytecodeCache:
    # jinja2 keys its cache by a template's text alone, though these versions shape the code too.
    versions = f"{__version__}-{jinja2.__version__}-{sys.implementation.cache_tag}"
    return _OptionalCache(str(Path(__file__).with_name("__pycache__")), f"%s-{versions}.template")


@cache
def environment() -> jinja2.Environment:
    created = jinja2.Environment(
        loader=jinja2.FunctionLoader(_read),
        autoescape=True,
        finalize=_safe_to_show,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_cache_beside_the_bytecode(),
    )
    created.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    created.filters.update(
        points=wording.points,
        one_line=one_line,
        address=_address,
        code=lambda text, limit=MAX_TEXT: with_invisibles(shortened(text, limit)),
    )
    created.globals.update(
        wording=wording,
        compared=compared,
        diff=diff,
        drawings=drawings,
        asset=_asset,
        digest=_digest,
    )
    return created


def _safe_to_show(value: object) -> object:
    """Applied to every {{ value }}, so that no template can forget it."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return spelt_out(shortened(value, MAX_TEXT))
    return value


def _address(image: Image) -> Markup:
    """The whole picture as a `data:` address, so that a page stays one file."""
    if image["format"] == "png":
        return Markup("data:image/png;base64,{}").format(image["content"])
    encoded = base64.b64encode(image["content"].encode("utf-8", "replace")).decode()
    return Markup("data:image/svg+xml;base64,{}").format(encoded)


def _read(name: str) -> str:
    content = pkgutil.get_data("grader.report", f"templates/{name}")
    if content is None:
        raise jinja2.TemplateNotFound(name)
    # A browser hashes a script after it has turned CRLF, as git may check it out, into LF.
    return content.decode().replace("\r\n", "\n")


@cache
def _asset(name: str) -> Markup:
    return Markup(_read(name))


@cache
def _digest(name: str) -> str:
    """Names a script in the page's security policy, which lets no other one run."""
    return base64.b64encode(hashlib.sha256(_read(name).encode()).digest()).decode()
