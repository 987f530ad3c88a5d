"""Two markers type at once, faster than the page can answer. A simple model gives the marks."""

import copy
import os
import random
from fractions import Fraction
from itertools import zip_longest

import pytest
from browsing import click, serving, settled
from support import grader, write

from grader.review.workspace import Share, Workspace

pytestmark = pytest.mark.xdist_group("review")

ITEMS = {"names": 5, "layout": 2}
ASSIGNMENT = """\
format: 2
name: keys
problems:
  - id: double
    function: double
    rubric:
      - {id: answers, title: Answers, points: 20}
      - {id: names, title: Names, points: 5, checks: manual}
      - {id: layout, title: Layout, points: 2, checks: manual}
    cases: [{args: [2]}, {args: [7]}]
"""
PROGRAM = "def double(n):\n    return 2 * n\n"
STUDENTS = 4
NUMBERS = ("0", "1", "2", "4", "5", "7", "23", "1.5", ".5", "1,25", "75%", "80%", "100%", "150%")


def points(text, most):
    number = Fraction(text.rstrip("%").replace(",", "."))
    return number * most / 100 if text.endswith("%") else number


class Marker:
    """What one person has decided, and the keys with which they decide more."""

    def __init__(self, name, chance):
        self.name, self.chance, self.other = name, chance, None
        self.marks, self.comments, self.overruled = {}, [], set()
        self.student = 0

    def opinions(self, student, item):
        """Two that differ are a clash."""
        overruled = self.overruled | self.other.overruled
        given = ((who, who.marks.get((student, item))) for who in (self, self.other))
        return {
            text
            for who, text in given
            if text and (who.name == "instructor" or (student, item, text) not in overruled)
        }

    def burst(self, students):
        """Returns the keys, and whether the last of them are refused."""
        self.keys, self.undo, self.redo = [], [], []
        self.move(self.chance.choice(students))
        actions = [self.mark] * 7 + [self.comment] * 2 + [self.take_back] * 3 + [self.saved_comment]
        actions += [lambda: self.move(self.chance.choice(students))] * 2
        for _ in range(10):
            if self.chance.choice(actions)() == "refused":
                return [*self.keys, *" 1j2u"], True
        return [*self.keys, "Enter"], False

    def move(self, student):
        key, step = self.chance.choice([("j", 1), ("k", -1)])
        self.keys += key * ((student - self.student) * step % STUDENTS) or "jk"
        self.student = student
        self.item = self.first_open(list(ITEMS))

    def first_open(self, items):
        return next((i for i in items if len(self.opinions(self.student, i)) != 1), items[0])

    def end_any_number(self):
        if self.keys[-1][-1] in "0123456789%":
            self.keys.append(self.chance.choice([" ", "Enter"]))

    def state(self):
        return copy.deepcopy((self.marks, self.comments, self.overruled))

    def note_a_step(self):
        self.undo.append(self.state())
        self.redo = []

    def mark(self):
        most, way = ITEMS[self.item], self.chance.choice(["digits"] * 3 + ["field", "f"])
        fitting = [each for each in NUMBERS if points(each, most) <= most]
        text = self.chance.choice(NUMBERS if self.chance.random() < 0.25 else fitting)
        if way == "f":
            text = str(most)
            self.keys.append("f")
        elif way == "field" and text in fitting:
            self.keys += ["m", "9", "Backspace", *text, "Enter"]
        else:
            self.end_any_number()
            self.keys += text
        place = self.student, self.item
        if points(text, most) > most or (*place, text) in self.other.overruled:
            return "refused"
        self.note_a_step()
        self.marks[place] = text
        if self.name == "instructor" and self.other.marks.get(place, text) != text:
            self.overruled.add((*place, self.other.marks[place]))
        self.item = self.first_open(sorted(ITEMS, key=self.item.__eq__))
        return None

    def comment(self):
        text = f"u j{self.chance.randrange(10**5)}"
        typed, amount = self.chance.choice([("1", -1), ("+1", 1), ("-.5", -0.5), ("", 0)])
        self.keys += ["c", "2", "Enter", *text, "Tab", "Tab", *typed, "Control+Enter"]
        self.note_a_step()
        self.comments.append((self.student, text, amount))

    def saved_comment(self):
        self.keys += "g1"
        if (comment := (self.student, "Vague.", -2)) in self.comments + self.other.comments:
            return "refused"
        self.note_a_step()
        self.comments.append(comment)
        return None

    def take_back(self):
        """Only within one burst, since the other marker is at work on the rest of the class."""
        is_redo = self.redo and self.chance.random() < 0.6
        steps, other = (self.redo, self.undo) if is_redo else (self.undo, self.redo)
        if steps:
            self.keys.append("r" if is_redo else "u")
            other.append(self.state())
            self.marks, self.comments, self.overruled = steps.pop()
            self.move(self.student)


def expected(one, student):
    comments = [each for each in one.comments + one.other.comments if each[0] == student]
    marks = []
    for item, most in ITEMS.items():
        opinions = one.opinions(student, item)
        marks.append(points(*opinions, most) if len(opinions) == 1 else None)
    total = None if None in marks else 20 + sum(marks) + sum(each[2] for each in comments)
    return total, marks, sorted(each[1] for each in comments)


def found(workspace, student):
    final = workspace.students[f"s{student}"]
    items = [row for row in final["problems"][0]["rubric"] if row["manual"]]
    comments = [row.comment for row in workspace.rows(final["id"]) if row.comment]
    return final["score"], [r["score"] if r["marked"] else None for r in items], sorted(comments)


@pytest.mark.parametrize("seed", range(int(os.environ.get("GRADER_KEY_SEEDS", "1"))))
def test_the_marks_are_those_that_were_typed(tab, tmp_path, seed):
    write(tmp_path / "keys", {"assignment.yaml": ASSIGNMENT, "reference/double.py": PROGRAM})
    write(tmp_path / "class", {f"s{number}/double.py": PROGRAM for number in range(STUDENTS)})
    assert grader("grade", "class", "--assignment", "keys", cwd=tmp_path).returncode == 0
    folder, chance = tmp_path / "reports", random.Random(seed)
    with (folder / "overrides.csv").open("a") as file:
        file.write("save,,vague,-2,Vague.\n")
    one, two = markers = Marker("instructor", chance), Marker("assistant", chance)
    one.other, two.other = two, one

    with serving(folder) as (first, _), serving(folder, "--marker", "two") as (second, _):
        pages = [tab(address + "students") for address in (first, second)]
        for page in pages:
            click(page, "s0")
        for _ in range(6):
            students = chance.sample(range(STUDENTS), STUDENTS)
            bursts = [who.burst(students[at::2]) for at, who in enumerate(markers)]
            for keys in zip_longest(*(keys for keys, _ in bursts)):
                for page, key in zip(pages, keys, strict=True):
                    if key:
                        page.keyboard.press(key)
            for page, (keys, is_refused) in zip(pages, bursts, strict=True):
                said = settled(page)
                assert said.endswith("1j2u") == said.startswith("Not saved") == is_refused, keys
                page.keyboard.press("Escape")
                page.keyboard.press("Escape")
                page.evaluate("sessionStorage.clear()")  # What was refused would be kept.
            workspace = Workspace(folder, None, Share())
            for student in range(STUDENTS):
                assert found(workspace, student) == expected(one, student), bursts
