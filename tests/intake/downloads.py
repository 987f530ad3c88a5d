"""Builders of fake LMS downloads, in the shapes that docs/downloads.md describes.

Each builder turns a list of Attempt into {path: content}; `save_zip` or `save_folder` writes that.
"""

import io
import json
import re
import zipfile
from datetime import datetime
from typing import NamedTuple


class Attempt(NamedTuple):
    """One student handing in once. The number gives every platform's id for that student."""

    number: int
    name: str
    files: dict
    when: datetime = datetime(2026, 1, 5, 13, 5)
    late: bool = False

    @property
    def username(self):
        return f"user{self.number}"


def canvas(attempts):
    download = {}
    for attempt in attempts:
        name = re.sub(r"\W", "", attempt.name.lower()) + ("_LATE" if attempt.late else "")
        for file_name, content in attempt.files.items():
            download[f"{name}_{attempt.number}_{50001 + len(download)}_{file_name}"] = content
    return download


def moodle(attempts, joint="/"):
    """The joint is "/" for folders, "_/" for older releases' folders, "_" for the flat option."""
    return {
        f"{attempt.name}_{attempt.number}_assignsubmission_file{joint}{file_name}": content
        for attempt in attempts
        for file_name, content in attempt.files.items()
    }


def brightspace(attempts, joint="/"):
    """The joint is "/" for folders and " - " for a flat download."""
    download = {"index.html": "<html></html>"}
    for attempt in attempts:
        when = attempt.when
        time = f"{when:%b} {when.day}, {when.year} {when.hour % 12 or 12}{when:%M %p}"
        for file_name, content in attempt.files.items():
            download[f"{attempt.number}-777 - {attempt.name} - {time}{joint}{file_name}"] = content
    return download


def blackboard(attempts, title="Word_Search 4"):
    download = {}
    for attempt in attempts:
        prefix = f"{title}_{attempt.username}_attempt_{attempt.when:%Y-%m-%d-%H-%M-%S}"
        receipt = f"Name: {attempt.name} ({attempt.username})\nAssignment: {title}\n\nFiles:\n"
        for file_name, content in attempt.files.items():
            download[f"{prefix}_{file_name}"] = content
            receipt += f"\tOriginal filename: {file_name}\n\tFilename: {prefix}_{file_name}\n\n"
        download[f"{prefix}.txt"] = receipt
    return download


def gradescope(attempts):
    download = {}
    metadata = "---\n"
    for folder, attempt in enumerate(attempts, 4001):
        metadata += (
            f"submission_{folder}:\n"
            "  :submitters:\n"
            f"  - :name: {attempt.name}\n"
            f"    :sid: '{attempt.number}'\n"
            f"    :email: {attempt.username}@example.edu\n"
            f"  :created_at: {attempt.when:%Y-%m-%d %H:%M:%S}.000000000 Z\n"
            "  :score: 0.0\n"
        )
        download |= under(f"submission_{folder}", attempt.files)
    return under("assignment_99_export", download | {"submission_metadata.yml": metadata})


def git_clones(attempts, slug="word-search"):
    download = {}
    for attempt in attempts:
        files = attempt.files | {".git/HEAD": "ref: refs/heads/main\n", "README.md": "# Task\n"}
        download |= under(f"{slug}-submissions/{slug}-{attempt.username}", files)
    return download


def folders(attempts):
    return {
        f"{attempt.name}/{file_name}": content
        for attempt in attempts
        for file_name, content in attempt.files.items()
    }


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def notebook(*cells):
    """A cell that starts with "md:" is a text cell."""
    return json.dumps(
        {
            "cells": [
                {
                    "cell_type": "markdown" if cell.startswith("md:") else "code",
                    "source": cell.splitlines(keepends=True),
                }
                for cell in cells
            ],
            "nbformat": 4,
        },
        indent=1,
    )


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo()
            member.filename = name  # The constructor would turn backslashes around on Windows.
            archive.writestr(member, content, compression)
    return buffer.getvalue()


def save_zip(files, path):
    """Write `path` with ".zip" added, and return that."""
    path = path.with_name(f"{path.name}.zip")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(zipped(files))
    return path


def save_folder(files, path):
    """A name that ends in "/" is an empty folder."""
    path.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        if name.endswith("/"):
            (path / name).mkdir(parents=True, exist_ok=True)
        else:
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path
