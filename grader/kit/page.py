"""Builds check.html: what check.pyz holds, a Python to run it, and a page round them."""

import base64
import gzip
import hashlib
import io
import re
import sys
import zipfile
from pathlib import Path

from markupsafe import Markup, escape

from grader.intake.names import listing
from grader.kinds.loading import Assignment
from grader.kit.contents import template
from grader.kit.packing import zipped
from grader.kit.runtime import VERSION, Runtime
from grader.kit.student import student_kit
from grader.report import templating
from grader.run.browser import SCRATCH
from grader.run.policy import CARRIED_LIBRARIES, Sandbox, environment

_MARK = b'<meta name="generator" content="grader">'
# All that the interpreter for students' programs is given: code, and none of the kit's data.
_FOR_THE_HARNESS = re.compile(
    rf"grader/(run/__init__|run/inside/\w+|\w+)\.py$|{CARRIED_LIBRARIES}/"
)
_NOT_IN_A_BROWSER = {"asyncio", "multiprocessing", "shelve", "threading", "tkinter"}
_ENVIRONMENT = ("PYTHONHASHSEED", "PYTHONUTF8", "HOME", "TMPDIR")


def is_a_check_page(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return _MARK in file.read(200)
    except OSError:
        return False


def warnings_for_a_page(assignment: Assignment) -> list[str]:
    """If the reference needs what a browser lacks, most right answers will too."""
    warnings = []
    for problem in assignment.suite.problems:
        reference = assignment.references[problem.id]
        program, kind = reference.program, reference.kind
        own = {*program.modules, *(name.removesuffix(".py") for name, _ in program.files)}
        there = (sys.stdlib_module_names - _NOT_IN_A_BROWSER) | own | {*kind.libraries}
        lacking = {name.partition(".")[0] for name in program.imports} - there
        if lacking and not problem.withheld:
            warnings.append(
                f"The reference of {problem.id} imports {listing(sorted(lacking))}. The page "
                "cannot run that, and gives no score to work that needs it. "
                "Hand out check.pyz too."
            )
    return warnings


def check_page(assignment: Assignment, runtime: Runtime) -> bytes:
    with zipfile.ZipFile(io.BytesIO(student_kit(assignment))) as kit:
        files = {name: kit.read(name) for name in kit.namelist()}
    worker = _scripts("python.js", "processes.js", "worker.js")
    parts = {
        "worker": runtime["pyodide.asm.mjs"] + b"\n" + worker.encode(),
        "wasm": runtime["pyodide.asm.wasm"],
        "stdlib": runtime["python_stdlib.zip"],
        "kit": zipped({n: c for n, c in files.items() if not n.startswith(CARRIED_LIBRARIES)}),
        "harness": zipped({n: c for n, c in files.items() if _FOR_THE_HARNESS.match(n)}),
    }
    script = _scripts("checker.js", "chosen.js", "page.js")
    problems = [each for each in assignment.suite.problems if not each.withheld]
    page = templating.environment().from_string(template("page/page.html"))
    return page.render(
        title=assignment.suite.title,
        wanted=listing((each.kind.wanted(each.id).description for each in problems), 20),
        version=VERSION,
        licences={
            name.partition("licences/")[2]: escape(content.decode("utf-8", "replace"))
            for name, content in files.items()
            if "licences/" in name
        },
        style=Markup(template("page/page.css")),
        script=Markup(script),
        script_digest=_in_base64(hashlib.sha256(script.encode()).digest()),
        environment={name: environment(Sandbox(), SCRATCH)[name] for name in _ENVIRONMENT},
        parts={id: _in_base64(gzip.compress(part, 6, mtime=0)) for id, part in parts.items()},
    ).encode()


def _scripts(*names: str) -> str:
    return "\n".join(['"use strict";', *(template(f"page/{name}") for name in names)])


def _in_base64(content: bytes) -> Markup:
    return Markup(base64.b64encode(content).decode())
