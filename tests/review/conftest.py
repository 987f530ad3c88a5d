import shutil
from html.parser import HTMLParser

import pytest
from messy_class import write_course
from support import grader

from grader.review.app import create_app
from grader.review.desk import Desk
from grader.review.workspace import Part, Workspace


@pytest.fixture(scope="session")
def small_course(tmp_path_factory):
    course = write_course(tmp_path_factory.mktemp("course"), 20)
    run = grader("grade", "submissions.zip", "--assignment", "halves", "--jobs", 1, cwd=course)
    assert run.returncode == 0, run.stderr
    return course


@pytest.fixture
def folder(small_course, tmp_path):
    return shutil.copytree(small_course / "reports", tmp_path / "reports")


class Page(HTMLParser):
    """A page's text, and its forms as a browser would send them untouched."""

    def __init__(self, client, markup):
        super().__init__()
        self.client, self.markup, self.forms, self.texts = client, markup, {}, []
        self._fields = {}
        self.feed(markup)
        self.text = " ".join("".join(self.texts).split())

    def handle_data(self, data):
        self.texts.append(data)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._fields = {}
            self.forms[given["id"]] = given["action"], self._fields
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self._fields.setdefault(given.get("name"), []).append(given.get("value", ""))

    def send(self, form, status=200, **typed):
        """`form` is the start of its id. Returns the message."""
        action, fields = next(each for key, each in self.forms.items() if key.startswith(form))
        response = self.client.post(action, data=fields | typed)
        assert response.status_code == status, response.text
        return response.json["message"]


class Reviewer:
    """One `grader review`, without its server. Its reports are written only when asked for."""

    def __init__(self, folder, marker=None, part=(1, 1)):
        self.desk = Desk(Workspace(folder, marker, Part(*part)))
        app = create_app(self.desk)
        app.testing = True
        self.client = app.test_client()

    def open(self, address="/", status=200):
        response = self.client.get(address)
        assert response.status_code == status
        return Page(self.client, response.text)

    def student(self, number, problem="double", page=""):
        seat = self.desk.workspace.seats[str(number)]
        return self.open(f"/student/{seat}{page}?problem={problem}")

    def question(self, number):
        pages = (self.open(f"/?at={at}") for at in range(9))
        seat = self.desk.workspace.seats[str(number)]
        return next(page for page in pages if any(f"-{seat}-" in key for key in page.forms))

    def marks(self, number):
        self.open()
        return [each["score"] for each in self.desk.workspace.students[str(number)]["problems"]]


@pytest.fixture
def review(folder):
    return lambda *args, **keywords: Reviewer(folder, *args, **keywords)
