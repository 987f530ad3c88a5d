"""Gradebooks that export and import by each platform's own rules, as docs/export.md gives them.

A file that the platform would refuse fails an assertion. One that it would misread is misread.
"""

import csv
import io
import re
from dataclasses import dataclass, field


@dataclass
class Item:
    maximum: float
    marks: dict = field(default_factory=dict)  # by the student's number


class StandIn:
    def __init__(self, people, **maxima):
        """`people` has each student's (family name, given name) by number."""
        self.people = people
        self.items = {title: Item(maximum) for title, maximum in maxima.items()}

    def shares(self, title):
        """What each student sees, as a percentage."""
        item = self.items[title]
        return {n: round(100 * float(mark) / item.maximum, 2) for n, mark in item.marks.items()}

    def export(self):
        text = io.StringIO()
        csv.writer(text, quoting=self.quoting).writerows(self._rows())
        return text.getvalue().encode()

    def upload(self, content):
        header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
        assert all(len(row) == len(header) for row in rows)
        self._take(header, [dict(zip(header, row, strict=True)) for row in rows], content)

    quoting = csv.QUOTE_MINIMAL

    def _marks(self, number):
        return [item.marks.get(number, "") for item in self.items.values()]

    def _by_id(self, text):
        return list(self.items.values())[int(text) - 9000]


class Canvas(StandIn):
    def _rows(self):
        titles = [f"{title} ({9000 + n})" for n, title in enumerate(self.items)]
        yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *titles, "Final Score"]
        maxima = (f"{item.maximum:.2f}" for item in self.items.values())
        yield ["    Points Possible", "", "", "", "", *maxima, "(read only)"]
        for n, name in self.people.items():
            yield [", ".join(name), n, f"A{n:04}", f"user{n}", "A", *self._marks(n), ""]
        yield ["Student, Test", 99999, "", "f00d", "A", *self._marks(99999), ""]

    def _take(self, header, rows, content):
        assert header[:2] == ["Student", "ID"]
        points = next((row for row in rows if "Points Possible" in row["Student"]), {})
        for name in header[header.index("Section") + 1 :]:
            if re.search("(Current|Final|Override) (Score|Points|Grade)", name):
                continue
            with_id = re.search(r"\((\d+)\)$", name)
            new = Item(float(points.get(name) or 0))
            item = self._by_id(with_id[1]) if with_id else self.items.setdefault(name, new)
            for row in (row for row in rows if row is not points):
                item.marks.pop(int(row["ID"]), None)  # A blank takes a mark away.
                item.marks.update({int(row["ID"]): row[name]} if row[name] else {})


class Blackboard(StandIn):
    quoting = csv.QUOTE_ALL

    def _rows(self):
        items = enumerate(self.items.items())
        titles = [f"{t} [Total Pts: {i.maximum:g} Score] |{9000 + n}" for n, (t, i) in items]
        yield ["Last Name", "First Name", "Username", "Student ID", *titles]
        for n, name in self.people.items():
            yield [*name, f"user{n}", f"A{n:04}", *self._marks(n)]

    def _take(self, header, rows, content):
        assert all(line.startswith(b'"') for line in content.splitlines())
        for name in set(header) - {"Last Name", "First Name", "Username", "Student ID"}:
            title, _, number = name.rpartition("|")
            # With no id it is a new text column, whatever it is called.
            item = self._by_id(number) if title else self.items.setdefault(f"{name}: text", Item(0))
            item.marks.update({int(row["Username"][4:]): row[name] for row in rows if row[name]})


class Brightspace(StandIn):
    def _rows(self):
        titles = [
            f"{t} Points Grade <Numeric MaxPoints:{i.maximum:g}>" for t, i in self.items.items()
        ]
        about = ["OrgDefinedId", "Username", "Last Name", "First Name", "Email"]
        yield [*about, *titles, "Calculated Final Grade Numerator", "End-of-Line Indicator"]
        for n, name in self.people.items():
            yield [
                f"#A{n:04}",
                f"#user{n}",
                *name,
                f"user{n}@example.edu",
                *self._marks(n),
                "",
                "#",
            ]

    def _take(self, header, rows, content):
        assert header[-1] == "End-of-Line Indicator" and all(row[header[-1]] == "#" for row in rows)
        for name in set(header[:-1]) - {"OrgDefinedId", "Username"}:
            title = re.fullmatch(r"(.*) Points Grade( <.*>)?", name)
            assert title, f"{name} cannot be imported"
            item = self.items[title[1]]
            for row in (row for row in rows if row[name]):
                number = int(re.sub(r"\D", "", row["OrgDefinedId"] or row["Username"]))
                item.marks[number] = min(float(row[name]), item.maximum)


class MoodleWorksheet(StandIn):
    """For its first item. A student's number is their participant number there."""

    def _rows(self):
        item = next(iter(self.items.values()))
        yield ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"]
        for n, (family, given) in self.people.items():
            yield [
                f"Participant {n}",
                f"{given} {family}",
                item.marks.get(n, ""),
                item.maximum,
                "-",
            ]

    def _take(self, header, rows, content):
        assert {"Identifier", "Grade", "Last modified (grade)"} <= set(header)
        item = next(iter(self.items.values()))
        for row in rows:
            if row["Grade"] and 0 <= float(row["Grade"]) <= item.maximum:
                item.marks[int(row["Identifier"].removeprefix("Participant "))] = row["Grade"]


STAND_INS = {
    "canvas": Canvas,
    "moodle": MoodleWorksheet,
    "brightspace": Brightspace,
    "blackboard": Blackboard,
}
