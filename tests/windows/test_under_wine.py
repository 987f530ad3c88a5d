"""Each test does the same on Linux and under Windows Python, and requires the same marks."""

import re
import shutil
import subprocess
import sys
import urllib.error
import urllib.parse
import urllib.request
import zipfile
from contextlib import contextmanager

import messy_class as messy
import pytest
from page_forms import Page
from support import DATA, DOUBLING, ROOT, edit, grader, kinds, students_in, write

# Whichever test comes first may have to build the WebAssembly sandbox, which Wine does slowly.
pytestmark = [pytest.mark.xdist_group("windows"), pytest.mark.timeout(900)]
PLACE = "Mes élèves (A et B)"
# As Excel does: others may read the file, but not write, replace or remove it.
HOLD = """
import _winapi, sys
read_and_write, share_read = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE, 1
_winapi.CreateFile(sys.argv[1], read_and_write, share_read, 0, _winapi.OPEN_EXISTING, 0, 0)
print("held", flush=True)
sys.stdin.read()
"""
# Wine accepts a limit on memory and does not apply it, so nothing here hoards any.
MISBEHAVING = """
    loops_forever stuck_in_one_operation sleeps floods_stdout recurses_forever leaves_abruptly
    reads_outside writes_outside starts_a_program uses_a_thread uses_its_own_folder
"""
IN_WASM = """
    gets_round_the_hook attaches_a_database_outside stuck_in_one_operation hoards_memory
    floods_stdout uses_its_own_folder
"""
ON_Z = "import os\nOUTSIDE = 'Z:' * (os.name == 'nt') + "
HABITS = """
def double(n):
    import ctypes, logging, os, pathlib
    logging.FileHandler(os.devnull).close()
    pathlib.Path("/dev/stdin").read_text()
    return 2 * n
"""
IN_A_JOB = """
import subprocess, sys
from grader.run.windows import job_object
child = subprocess.Popen([sys._base_executable, "-c", "import time; time.sleep(60)"])
with job_object(child.pid, 1 << 28):
    assert child.poll() is None
child.wait(30)
print("ended")
"""
LINGERS = """
import sys
if sys.platform == "win32":
    from _winapi import GetCurrentProcess, WaitForSingleObject
    frame = sys._getframe()
    while "ProcessHost" not in frame.f_globals:
        frame = frame.f_back
    frame.f_globals["ProcessHost"].leave = lambda _: WaitForSingleObject(GetCurrentProcess(), 10**6)
"""


def marks(results):
    return {
        name: [(p["status"], p["exact_score"], p["checks"], kinds(p)) for p in student["problems"]]
        for name, student in students_in(results).items()
    }


def graded_on_both(windows, folder, *arguments):
    """The marks, and what was printed under Windows."""
    assert grader("grade", *arguments, "--out", "on Linux", cwd=folder).returncode == 0
    printed = windows.grader("grade", *arguments, "--out", "résultats", cwd=folder)
    assert marks(folder / "résultats") == marks(folder / "on Linux")
    return marks(folder / "résultats"), printed


@contextmanager
def held_open(windows, path):
    with windows.started("-c", HOLD, path.name, cwd=path.parent) as holder:
        assert holder.stdout.readline() == "held\n"
        yield
        holder.communicate()


def test_the_setting_is_the_awkward_one(windows, tmp_path):
    facts = "import sys, tempfile; print(sys.platform, sys.stdout.encoding, tempfile.gettempdir())"
    assert windows.run("-c", facts, cwd=tmp_path).startswith(r"win32 cp1252 C:\users\Zoé Test")


def test_the_kit(windows, tmp_path):
    folder, samples = tmp_path / PLACE, ROOT / "student_submissions"
    answers = {
        "p1.py": "student-01/p1.py",
        "problème 2.py": "student-02/p2.py",
        "列 3.ipynb": "student-07/columns.ipynb",
    }
    write(folder, {name: (samples / sample).read_bytes() for name, sample in answers.items()})
    assert grader("kit", "student", "--to", folder / "check.pyz").returncode == 0
    command = [sys.executable, "check.pyz", "--out", tmp_path / "on Linux"]
    subprocess.run(command, cwd=folder, env={"XDG_CACHE_HOME": tmp_path}, capture_output=True)
    printed = windows.run("-I", "-S", "check.pyz", cwd=folder, status=1)
    assert marks(folder / "reports/check") == marks(tmp_path / "on Linux")
    assert [each[0] for each in marks(tmp_path / "on Linux")["you"]] == [
        "passed",
        "failed",
        "passed",
    ]
    assert "problème 2.py" in printed
    assert "problème 2.py" in (folder / "reports/check/report.html").read_text("utf-8")


def test_steps_files_and_pytest(windows, tmp_path):
    folder = tmp_path / PLACE
    assignment = shutil.copytree(DATA / "format_2/assignment", folder / "l'énoncé")
    text = (assignment / "reference/sums.py").read_text()
    files = {
        "Zoë/sums.py": text.replace("\n", "\r\n"),
        "Zoë/test_sums.py": "from sums import mean\ndef test_it():\n    assert mean([1, 3]) == 2\n",
        "李/sums.py": text.replace("total / len", "sum(numbers) / len"),
    }
    write(folder / "class", files)
    given, _ = graded_on_both(windows, folder, "class", "--assignment", "l'énoncé")
    assert {each[0] for each in given["Zoë"]} == {"passed"}
    assert "failed" in {each[0] for each in given["李"]}


def test_the_limits_and_the_audit_hook(windows, tmp_path):
    folder = write(tmp_path / PLACE, {"answers.txt": "4"})
    write(folder / "doubling", DOUBLING)
    edit(folder / "doubling/assignment.yaml", "problems:", "limits: {timeouts: 1}\nproblems:")
    expected = {}
    for name in MISBEHAVING.split():
        text = (DATA / "misbehaving" / f"{name}.py").read_text()
        expected[name] = re.search(r"# expect: (\S+)", text)[1]
        write(folder, {f"class/{name}/double.py": f"{text}OUTSIDE = {str(folder)!r}\n"})
        if "OUTSIDE" in text:  # It is on drive Z: there.
            edit(folder / f"class/{name}/double.py", "OUTSIDE = ", ON_Z)
    write(folder, {"class/habits/double.py": HABITS})
    expected["habits"] = "passed"
    given, _ = graded_on_both(windows, folder, "class", "--assignment", "doubling", "--portable")
    for name, ((status, _, _, findings),) in given.items():
        assert (findings or [status])[0] in expected[name].split("|"), name
    assert (folder / "answers.txt").read_text() == "4"


def test_by_default_a_program_that_gets_round_the_hook_is_contained(windows, tmp_path):
    folder = write(tmp_path / PLACE, {})
    write(folder / "doubling", DOUBLING)
    edit(folder / "doubling/assignment.yaml", "problems:", "limits: {timeouts: 1}\nproblems:")
    places = f"OUTSIDE = {f'Z:{folder}'!r}\nREFERENCE = OUTSIDE + '/doubling/reference/double.py'\n"
    for name in IN_WASM.split():
        text = (DATA / "misbehaving" / f"{name}.py").read_text()
        write(folder, {f"class/{name}/double.py": text + places})
    assert "Containment: full" in windows.grader(
        "grade", "class", "--assignment", "doubling", cwd=folder
    )
    scores = {name: each["score"] for name, each in students_in(folder / "reports").items()}
    assert scores == dict.fromkeys(IN_WASM.split(), 0) | {"uses_its_own_folder": 10}
    assert {path.name for path in folder.iterdir()} == {"class", "doubling", "reports"}


def test_a_process_dies_with_its_job_object(windows, tmp_path):
    assert windows.run("-c", IN_A_JOB, cwd=tmp_path) == "ended\n"


def test_a_reference_that_hangs_as_it_exits_holds_nothing_up(windows, tmp_path):
    right = DOUBLING["reference/double.py"]
    write(tmp_path / "doubling", DOUBLING | {"reference/double.py": LINGERS + right})
    write(tmp_path, {"class/one/double.py": right})
    given, _ = graded_on_both(windows, tmp_path, "class", "--assignment", "doubling", "--portable")
    assert given["one"][0][0] == "passed"


@pytest.fixture(scope="module")
def course(windows, tmp_path_factory):
    """A Canvas download, graded on both."""
    folder = messy.write_course(tmp_path_factory.mktemp("course") / PLACE, 10)
    given, printed = graded_on_both(windows, folder, "submissions.zip", "--assignment", "halves")
    assert len(given) == 10 and "résultats" in printed
    return folder


def test_a_class_goes_to_the_gradebook_while_its_overrides_are_held_open(windows, course):
    rows = "action,student,problem,value,comment\r\n"
    rows += "".join(f"set,{n},,{n - 990},Très bien\r\n" for n in range(1001, 1011))
    for results in ("résultats", "on Linux"):
        write(course / results, {"overrides.csv": rows.encode("cp1252")})
    export = ["export", "canvas", "--roster", "gradebook.csv", "--column", "Halves"]
    assert grader(*export, "--out", "on Linux", "--to", "linux.csv", cwd=course).returncode == 0
    with held_open(windows, course / "résultats/overrides.csv"):
        again = ["grade", "submissions.zip", "--assignment", "halves", "--out", "résultats"]
        assert "came from the cache" in windows.grader(*again, cwd=course)
        windows.grader(*export, "--out", "résultats", "--to", "à envoyer.csv", cwd=course)
    upload = (course / "à envoyer.csv").read_bytes()
    assert upload == (course / "linux.csv").read_bytes() and b",1010,A,40" in upload
    windows.grader("export", "feedback", "--out", "résultats", "--to", "pages.zip", cwd=course)
    with zipfile.ZipFile(course / "pages.zip") as pages:
        assert sum("Très bien" in pages.read(name).decode() for name in pages.namelist()) == 10
    with held_open(windows, course / "résultats/grades.csv"):
        assert "Close it" in windows.grader(*again, cwd=course, status=2)


def test_the_review_page_saves_once_its_file_is_let_go(windows, course, tmp_path):
    results = shutil.copytree(course / "résultats", tmp_path / PLACE / "résultats")
    overrides = write(results, {"overrides.csv": "action,student,problem,value,comment\r\n"})
    overrides /= "overrides.csv"
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    review = ["-m", "grader", "review", "--out", "résultats", "--no-browser", "--port=0"]
    with windows.started(*review, cwd=results.parent) as server:
        address = server.stdout.readline().strip()
        pages = (Page(None, browser.open(f"{address}?at={n}").read().decode()) for n in range(5))
        forms = (form for page in pages for form in page.forms.items())
        action, fields = next(form for name, form in forms if name.startswith("accept"))
        accept = (
            urllib.parse.urljoin(address, action),
            urllib.parse.urlencode(fields, True).encode(),
        )
        with held_open(windows, overrides), pytest.raises(urllib.error.HTTPError) as refusal:
            browser.open(*accept)
        assert "Close it" in refusal.value.read().decode()
        assert "accept" not in overrides.read_text()
        assert browser.open(*accept).status == 200
    assert f"accept,{messy.NO_COLON},half" in overrides.read_text()
    assert not list(results.glob("*.partial"))
