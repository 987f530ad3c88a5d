"""The `__main__` of check.pyz. An old Python has to be able to read it far enough to be told so.

Python cannot keep bytecode in a zip, so the kit unpacks itself once, into the user's cache.
"""

import gc
import os
import sys

EDITION = "{edition}"


def cache_folder() -> str:
    home = os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME")
    return os.path.join(home or os.path.expanduser("~/.cache"), "grader", "kit-" + EDITION)


def unpack(archive: str, folder: str) -> None:
    import shutil
    import tempfile
    import zipfile

    os.makedirs(os.path.dirname(folder), exist_ok=True)
    partial = tempfile.mkdtemp(dir=os.path.dirname(folder))
    try:
        with zipfile.ZipFile(archive) as kit:
            kit.extractall(partial)
            names = kit.namelist()
        with open(os.path.join(partial, "contents"), "w", encoding="utf-8") as contents:
            contents.write("\n".join(names))
        shutil.rmtree(folder, ignore_errors=True)
        os.rename(partial, folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def is_whole(folder: str) -> bool:
    """Cleaning tools remove old files from caches one by one."""
    try:
        with open(os.path.join(folder, "contents"), encoding="utf-8") as contents:
            names = contents.read().split("\n")
    except (OSError, ValueError):
        return False
    return "__main__.py" in names and all(os.path.exists(folder + "/" + name) for name in names)


def main() -> None:
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.stderr.write("This check needs Python 3.10 or later.\n")
        sys.exit(2)
    archive, folder = os.path.dirname(os.path.abspath(__file__)), cache_folder()
    try:
        if not is_whole(folder):
            unpack(archive, folder)
        sys.path.insert(0, folder)
        sys.dont_write_bytecode = False
    except OSError:
        sys.path.insert(0, archive)  # With nowhere to write, it runs from the zip, more slowly.
    gc.disable()  # Importing leaves no garbage to find.
    from grader.cli.student_kit import main as check

    gc.freeze()
    gc.enable()
    check()


if __name__ == "__main__":
    main()
