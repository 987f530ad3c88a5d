import shutil

import pytest
from messy_class import write_course
from page_forms import Page
from support import grader

from grader.review.app import create_app
from grader.review.context import ReviewContext
from grader.review.workspace import Share, Workspace


@pytest.fixture(scope="session")
def small_course(tmp_path_factory):
    course = write_course(tmp_path_factory.mktemp("course"), 20)
    run = grader("grade", "submissions.zip", "--assignment", "halves", "--jobs", 1, cwd=course)
    assert run.returncode == 0, run.stderr
    return course


@pytest.fixture
def folder(small_course, tmp_path):
    return shutil.copytree(small_course / "reports", tmp_path / "reports")


class Reviewer:
    """One `grader review`, without its server. Its reports are written only when asked for."""

    def __init__(self, folder, marker=None, part=(1, 1)):
        self.context = ReviewContext(Workspace(folder, marker, Share(*part)))
        app = create_app(self.context)
        app.testing = True
        self.client = app.test_client()

    def open(self, address="/", status=200):
        response = self.client.get(address)
        assert response.status_code == status
        return Page(self.client, response.text)

    def student(self, number, problem="double", page=""):
        number = self.context.workspace.numbers[str(number)]
        return self.open(f"/student/{number}{page}?problem={problem}")

    def question(self, number):
        pages = (self.open(f"/?at={at}") for at in range(9))
        number = self.context.workspace.numbers[str(number)]
        return next(page for page in pages if any(f"-{number}-" in key for key in page.forms))

    def marks(self, number):
        self.open()
        return [each["score"] for each in self.context.workspace.students[str(number)]["problems"]]


@pytest.fixture
def review(folder):
    return lambda *args, folder=folder: Reviewer(folder, *args)


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (executable := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    with api.sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=executable)
        yield launched
        launched.close()


@pytest.fixture
def tab(browser):
    """Opens an address. A script's error, a dialog or a request to elsewhere fails the test."""
    context, trouble = browser.new_context(), []
    context.on("weberror", trouble.append)
    context.on("dialog", trouble.append)
    context.on("request", lambda r: r.url.startswith("http://127.0.0.1:") or trouble.append(r.url))

    def open_tab(address):
        page = context.new_page()
        page.goto(address)
        return page

    yield open_tab
    context.close()
    assert trouble == []
