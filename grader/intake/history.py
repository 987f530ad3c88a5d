"""A class as it was at an earlier git commit.

The old files go through the same intake as the new. So no path has to be traced to its student,
and renamed, deleted and uncommitted files need no cases of their own.
"""

import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from grader.errors import UnusableError
from grader.intake.records import Intake, Submission

ReadClass = Callable[[Path, Sequence[Path]], Intake]  # from a source, less the folders to skip
_WHOLE_HASH = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}|0*", re.IGNORECASE)


def class_at(
    ref: str, source: Path, skip: Sequence[Path], read: ReadClass
) -> tuple[Submission, ...] | None:
    """None if `ref` is what a first push or a force push gives: a hash that is not here."""
    source = source.resolve()
    top = _top(source)
    commit = _commit(top, ref)
    if commit is None:
        return None
    with tempfile.TemporaryDirectory(prefix="grader-") as temporary:
        copy = Path(temporary).resolve() / "files" / top.name
        _check_out(top, commit, source.relative_to(top), copy, Path(temporary, "index"))
        inside = [folder.resolve() for folder in skip if folder.resolve().is_relative_to(top)]
        try:
            return read(
                copy / source.relative_to(top), [copy / each.relative_to(top) for each in inside]
            ).submissions
        except UnusableError:  # There was no class yet.
            return ()


def has_changed(ref: str, source: Path, folders: Sequence[Path]) -> bool:
    """Whether any of these folders that lies in the source's repository differs from `ref`."""
    top = _top(source.resolve())
    inside = [str(each.resolve()) for each in folders if each.resolve().is_relative_to(top)]
    commit = _commit(top, ref)
    return bool(inside and commit and _git(top, "diff", "--name-only", commit, "--", *inside))


def _top(source: Path) -> Path:
    found = _git(source if source.is_dir() else source.parent, "rev-parse", "--show-toplevel")
    return Path(os.fsdecode(found.rstrip(b"\r\n"))).resolve()


def _commit(top: Path, ref: str) -> str | None:
    try:
        # Two steps, since a suffix would become part of a search such as ":/text".
        named = _git(top, "rev-parse", "--verify", "--end-of-options", ref).decode().strip()
        return _git(top, "rev-parse", "--verify", f"{named}^{{commit}}").decode().strip()
    except UnusableError as error:
        if _WHOLE_HASH.fullmatch(ref):
            return None
        raise UnusableError(
            f'--changed-since: {top} has no commit "{ref}". Check the spelling, '
            "and fetch the history if this is a shallow clone."
        ) from error


def _check_out(top: Path, commit: str, part: Path, copy: Path, index: Path) -> None:
    """Through an index of our own, so that the repository is untouched and no hook runs."""
    copy.mkdir(parents=True)
    listed = _git(top, "ls-tree", "-r", "-z", commit, "--", part.as_posix())
    _git(top, "update-index", "-z", "--index-info", stdin=listed, index=index)
    _git(top, "checkout-index", "--all", "--force", f"--prefix={copy.as_posix()}/", index=index)


def _git(folder: Path, *arguments: str, stdin: bytes = b"", index: Path | None = None) -> bytes:
    command = ["git", "-C", str(folder), "--literal-pathspecs"]
    for setting in ("core.splitIndex", "core.fsmonitor", "core.sparseCheckout"):
        command += ["-c", f"{setting}=false"]
    # A git hook that runs us sets these, relative to a folder that we may not be in.
    inherited = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    environment = {name: value for name, value in os.environ.items() if name not in inherited}
    if index:
        environment["GIT_INDEX_FILE"] = str(index)
    try:
        done = subprocess.run(
            [*command, *arguments], input=stdin, capture_output=True, env=environment
        )
    except OSError as error:
        raise UnusableError(
            f"--changed-since needs git, which did not start: {error.strerror}."
        ) from error
    if done.returncode:
        complaint = " ".join(done.stderr.decode(errors="replace").split())
        raise UnusableError(
            f"--changed-since needs SOURCE to be in a git repository. In {folder}, git says: "
            f"{complaint}"
        )
    return done.stdout
