"""Where the runtime of check.html comes from. A small stand-in takes Pyodide's place."""

import hashlib
import io
import sys
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from support import grader, write, write_exercise

from grader.errors import UnusableError
from grader.kinds.loading import load_assignment
from grader.kit import runtime
from grader.kit.page import warnings_for_a_page

FILES = {name: name.encode() for name in runtime.SHA256}
ALTERED = FILES | {"pyodide.asm.wasm": b"other"}


def tarball(files, compression="gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


@pytest.fixture(autouse=True)
def release(tmp_path, monkeypatch):
    """The file that a local server gives as the release. There is no npm, and no cache yet."""
    pins = {name: hashlib.sha256(content).hexdigest() for name, content in FILES.items()}
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setattr(runtime, "SHA256", pins)
    monkeypatch.setattr(runtime, "RELEASE", f"http://127.0.0.1:{server.server_port}/release")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "cache"))
    yield tmp_path / "release"
    server.shutdown()
    server.server_close()


def install_npm(folder, code):
    write(folder, {"npm": f"#!{sys.executable}\nimport sys\n{code}"})
    (folder / "npm").chmod(0o755)


def test_a_tarball_or_a_folder_is_used_and_cached(tmp_path):
    write(tmp_path, {"p.tgz": tarball(FILES)})
    write(tmp_path / "package", FILES)
    for given in (tmp_path / "p.tgz", tmp_path / "package", tmp_path, None):
        assert runtime.find_runtime(given) == FILES


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (tarball(ALTERED), "pyodide.asm.wasm has been altered"),
        (tarball({}), "it has no pyodide.asm.mjs"),
        (tarball(FILES)[:90], "not a whole tarball"),
        (None, "cannot be read"),
    ],
    ids=["altered", "empty", "cut", "absent"],
)
def test_a_bad_path_is_refused(tmp_path, release, content, cause):
    release.write_bytes(tarball(FILES))
    write(tmp_path, {"p.tgz": content} if content else {})
    with pytest.raises(UnusableError, match=cause):
        runtime.find_runtime(tmp_path / "p.tgz")


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for npm is a script")
def test_npm_comes_before_the_release(tmp_path, release):
    release.write_bytes(tarball(ALTERED, "bz2"))
    install_npm(tmp_path, "sys.exit('no such registry')")
    with pytest.raises(UnusableError, match=r"no such registry.*has been altered.*--pyodide"):
        runtime.find_runtime(None)
    assert not runtime.cache_folder().exists()
    name = "sys.argv[-1].replace('@', '-') + '.tgz'"
    install_npm(tmp_path, f"open({name}, 'wb').write({tarball(FILES)!r})")
    assert runtime.find_runtime(None) == FILES


def test_the_release_replaces_an_altered_cache(release):
    write(runtime.cache_folder(), ALTERED)
    with pytest.raises(UnusableError, match=r"npm is not installed.*404"):
        runtime.find_runtime(None)
    release.write_bytes(tarball(FILES, "bz2"))
    assert runtime.find_runtime(None) == FILES
    release.unlink()
    assert runtime.find_runtime(None) == FILES


@pytest.mark.parametrize(
    ("to", "cause"), [("notes.html", "is not a kit"), ("check.pyz", "--pyodide is for a page")]
)
def test_the_command_refuses_a_wrong_target(tmp_path, doubling, to, cause):
    write(tmp_path, {"notes.html": "mine"})
    run = grader(
        "kit", "student", "--assignment", doubling, "--to", to, "--pyodide", ".", cwd=tmp_path
    )
    assert (run.returncode, cause in run.stderr) == (2, True)
    assert (tmp_path / "notes.html").read_text() == "mine"


def test_a_reference_that_a_browser_cannot_run_is_warned_of(tmp_path):
    text = "import math, threading, yaml\nprint(math.pi * int(input()), threading.TIMEOUT_MAX)"
    folder = write_exercise(tmp_path / "e", "cases: [{stdin: '1'}, {stdin: '2'}]", text)
    (warning,) = warnings_for_a_page(load_assignment(str(folder)))
    assert "imports threading and yaml." in warning
