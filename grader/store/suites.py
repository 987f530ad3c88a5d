"""Keeps a compiled assignment, so that the next command need not run its references again.

It lies in the user's own cache. A results folder may come from anyone, and a pickle can run code.
"""

import ast
import hashlib
import os
import pickle
import sys
from contextlib import suppress

from grader.assignment.bundle import find_folder, reference_folder
from grader.errors import UnusableError
from grader.files import cache_folder, remove_unused, write_atomically
from grader.kinds.loading import Assignment, load_assignment
from grader.run.policy import Sandbox
from grader.source.containedness import is_self_contained
from grader.source.imports import imported
from grader.source.salvaging import salvaged
from grader.source.steps import leaves_nothing
from grader.store.cache import digest, grader_digest, stamp_of_files


def kept_or_loaded(name_or_folder: str, sandbox: Sandbox) -> Assignment:
    folder = find_folder(name_or_folder)
    path = cache_folder() / f"suite-{digest(folder.resolve())[:16]}"
    files = stamp_of_files(folder, reference_folder(folder))
    key = digest(grader_digest(), sys.version, sandbox, folder, files)
    with suppress(OSError):
        stamp, _, packed = path.read_bytes().partition(b"\n")
        if stamp == _sealed(key, packed):
            kept: Assignment = pickle.loads(packed)
            kept.bundle.folder = folder
            return kept
    loaded = load_assignment(os.path.join(os.curdir, folder), True, sandbox)
    if _follows_from_its_files(loaded):
        packed = pickle.dumps(loaded)
        with suppress(OSError, UnusableError):  # With nowhere to keep it, it is only slower.
            remove_unused("suite-*")
            write_atomically(path, _sealed(key, packed) + b"\n" + packed)
    return loaded


def _sealed(key: str, packed: bytes) -> bytes:
    return hashlib.sha256(key.encode() + packed).hexdigest().encode()


def _follows_from_its_files(assignment: Assignment) -> bool:
    """Whether no hook, reference or step can read anything else, such as a file or the clock."""
    bundle, problems = assignment.bundle, assignment.suite.problems
    names = [n for n in bundle.files if n.endswith(".py") and not n.startswith("solutions/")]
    nodes = [node for n in names for each in salvaged(bundle.files[n]) for node in ast.walk(each)]
    steps = {step for problem in problems for case in problem.cases for step in case.steps}
    return (
        not any(problem.failure for problem in problems)
        and not bundle.has_followed_a_path_out
        and is_self_contained(nodes, [name.removesuffix(".py") for name in names])
        and imported(nodes).isdisjoint({"time", "datetime"})
        and all(each.program.is_self_contained for each in assignment.references.values())
        and all(step.action in ("script", "call", "statement") for step in steps)
        and all(leaves_nothing(step.text) for step in steps if step.action == "statement")
    )
