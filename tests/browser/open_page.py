"""Drives check.html, and runs the same kit outside the browser to compare."""

import base64
import gzip
import html
import io
import os
import pickle
import re
import zipfile

from support import grader, write

from grader.grading.grade import Settings, grade
from grader.intake.own_work import read_own_work
from grader.report.student_page import render_student_page
from grader.run.policy import Sandbox
from grader.suite.public import DATA_FILE

# Playwright's own waiting looks only twice a second.
_UNTIL_IDLE = """async () => {
  for (let turns = 0; isWorking() && turns < 10000; turns++) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  return document.body.dataset.state;
}"""


class OpenPage:
    def __init__(self, browser, assignment):
        folder = assignment.parent
        self.folder, self.requests, self.errors = folder, [], []
        to = ["--to", folder / "check.html", "--pyodide", os.environ["GRADER_PYODIDE"]]
        built = grader(
            "kit", "student", "--assignment", assignment, *to, XDG_CACHE_HOME=str(folder)
        )
        assert (built.returncode, built.stderr) == (0, "")
        self.page = browser.new_context(offline=True).new_page()
        self.page.set_default_timeout(200_000)
        self.page.on("request", lambda sent: self.requests.append(sent.url.partition(":")[0]))
        self.page.on("pageerror", self.errors.append)
        self.page.on("dialog", self.errors.append)
        self.page.on("filechooser", lambda _: None)  # Listening starts too late for a key press.
        self.page.goto((folder / "check.html").as_uri())
        self.assignment = pickle.loads(self.carried("kit")[f"grader/{DATA_FILE}"])

    def carried(self, part):
        """The files in one of the page's zips."""
        page = (self.folder / "check.html").read_text("utf-8")
        packed = base64.b64decode(re.search(f'octet-stream" id="{part}">([^<]*)', page)[1])
        archive = zipfile.ZipFile(io.BytesIO(gzip.decompress(packed)))
        return {name: archive.read(name) for name in archive.namelist()}

    @property
    def status(self):
        return self.page.inner_text("#status")

    @property
    def chosen(self):
        return [
            text.removesuffix("×") for text in self.page.locator("#chosen li").all_text_contents()
        ]

    def forget_the_files(self):
        self.page.evaluate("setChosen([])")

    def wait(self):
        """Returns the report that is shown, which may be an earlier one."""
        assert self.page.evaluate(_UNTIL_IDLE) in ("ready", "checked", "refused")
        assert self.page.text_content("#reason") == ""
        assert not self.errors
        assert set(self.requests) <= {"file", "data", "blob"} and self.requests.count("file") == 1
        return self.page.inner_html("#report")

    def add(self, files):
        self.page.set_input_files("#files", files)
        return self.wait()

    def check_text(self, text, name="double.py"):
        self.forget_the_files()
        return self.add(write(self.folder, {name: text}) / name)

    def again(self):
        self.page.click("#again")
        return self.wait()

    def drop(self, *paths):
        """Lets go near the foot of the window, the moment that the pointer gets there."""
        self.page.evaluate("document.getElementById('status').textContent = ''")
        devtools = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        foot = self.page.viewport_size["height"] - 30
        for step, y in ("dragEnter", 30), ("dragOver", 30), ("dragOver", foot), ("drop", foot):
            devtools.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": y, "data": data})
        self.page.wait_for_selector("#status:not(:empty)")
        return self.wait()

    def agree(self, files):
        """Returns the marks, once it has seen that the kit gives the same on this Python."""
        submission, judged = read_own_work(files, self.assignment.suite.wanted)
        results, _ = grade(self.assignment, [submission], Settings(Sandbox(), problem_ids=judged))
        self.forget_the_files()
        wanted, report = render_student_page(results, results["students"][0]), self.add(files)
        assert (marks(report), titles(report)) == (marks(wanted), titles(wanted)), files
        return marks(report)


def marks(report):
    return re.findall(r'<p class="mark">([^<]*)', report)


def titles(report):
    found = re.findall(r'<article class="finding">\s*<h3>([^<]*)', report)
    return list(map(html.unescape, found))
