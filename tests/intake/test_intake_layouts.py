import unicodedata
from datetime import datetime
from functools import partial

import downloads
import pytest
from downloads import Attempt, save_folder, save_zip, under, zipped
from intake_samples import (
    ACROSS,
    ACROSS_STARTER,
    ALL,
    ALL_FOUND,
    ALL_UNCLEAR,
    COUNTER,
    DOWN,
    FIT,
    ONE,
    OTHER_ACROSS,
    PDF,
    THREE,
    files_of,
)

from grader.dates import time_or_none
from grader.intake.whole_class import read_class

CLASS = [
    Attempt(1001, "Stüdent One", ALL),
    Attempt(1002, "Stüdent One", {"Problem 2_77_88_x.py": ACROSS}, late=True),
]
NUMBERS, USERNAMES = ["1001", "1002"], ["user1001", "user1002"]
TIME = "2026-01-05T13:05:00"
LATER = datetime(2026, 1, 6, 0, 20)


@pytest.fixture(params=[save_zip, save_folder])
def read(request, tmp_path):
    return lambda files, wanted=THREE, **options: read_class(
        request.param(files, tmp_path / "download"), wanted, **options
    )


def by_id(intake):
    return {each.id: files_of(each) for each in intake.submissions}


@pytest.mark.parametrize("wrapper", ["", "Outer/inner"])
@pytest.mark.parametrize(
    ("build", "layout", "ids", "time", "identity"),
    [
        (downloads.canvas, "canvas", NUMBERS, None, "stüdentone_1001_50001_p1.py"),
        (downloads.moodle, "moodle", NUMBERS, None, "Stüdent One_1001_assignsubmission_file"),
        (partial(downloads.moodle, joint="_/"), "moodle", NUMBERS, None, "_file_"),
        (partial(downloads.moodle, joint="_"), "moodle", NUMBERS, None, "_file"),
        (downloads.brightspace, "brightspace", NUMBERS, TIME, "One - Jan 5, 2026 105 PM"),
        (partial(downloads.brightspace, joint=" - "), "brightspace", NUMBERS, TIME, "105 PM"),
        (downloads.blackboard, "blackboard", USERNAMES, TIME, "_attempt_2026-01-05-13-05-00"),
        (downloads.gradescope, "gradescope", NUMBERS, f"{TIME}+00:00", "submission_4001"),
        (downloads.git_clones, "git", USERNAMES, None, "word-search-user1001"),
    ],
)
def test_each_platform(read, wrapper, build, layout, ids, time, identity):
    files = build(CLASS) | {"__MACOSX/._p1.py": b"\0\5", ".DS_Store": b"\0"}
    intake = read(under(wrapper, files) if wrapper else files)
    assert (intake.layout, intake.warnings) == (layout, ())
    assert by_id(intake) == {ids[0]: ALL_FOUND, ids[1]: {"p2": "Problem 2_77_88_x.py"}}
    first, second = intake.submissions
    assert first.submitted_at == time
    assert first.identity["download_prefix"].endswith(identity)
    key = {"canvas": "canvas_id", "moodle": "moodle_participant", "gradescope": "sid"}
    assert (
        first.identity[(key | {"brightspace": "brightspace_user"}).get(layout, "username")]
        == ids[0]
    )
    assert first.name == {"canvas": "stüdentone", "git": ids[0]}.get(layout, "Stüdent One")
    assert (first.flagged_late, second.flagged_late) == (False, layout == "canvas")


@pytest.mark.parametrize(
    "build",
    [
        downloads.canvas,
        downloads.moodle,
        downloads.brightspace,
        downloads.blackboard,
        downloads.gradescope,
        downloads.git_clones,
        downloads.folders,
    ],
)
def test_a_class_of_one_on_each_platform(read, build):
    ((student, work),) = by_id(read(build(CLASS[:1]))).items()
    assert student in ("1001", "user1001", "Stüdent One")
    assert work == ALL_FOUND


@pytest.mark.parametrize(
    "build", [downloads.brightspace, downloads.blackboard, downloads.gradescope]
)
def test_the_newest_copy_of_each_file_counts(read, build):
    attempts = [
        Attempt(1, "Student One", {"p2.py": OTHER_ACROSS}, LATER),
        Attempt(1, "Student One", ALL),
    ]
    (student,) = read(build(attempts)).submissions
    assert files_of(student) == ALL_FOUND
    assert student.work["p2"].text == OTHER_ACROSS
    assert student.submitted_at.startswith("2026-01-06T00:20")
    earlier = "2026-01-05 13.05.00/p2.py"
    assert earlier in student.notes[0]

    (student,) = read(build(attempts), picks={(student.id, "p2"): earlier}).submissions
    assert student.work["p2"].text == ACROSS
    assert student.submitted_at.startswith(TIME)


@pytest.mark.parametrize(
    ("first", "second", "expected", "time"),
    [
        (ALL, {"notes.pdf": PDF}, ALL_FOUND, TIME),
        (ALL, {"p2 (1).py": OTHER_ACROSS}, ALL_FOUND | {"p2": "p2 (1).py"}, LATER.isoformat()),
        (ALL, {"better.py": OTHER_ACROSS}, ALL_FOUND | {"p2": "?"}, LATER.isoformat()),
        (ALL, {"work.zip": b"PK cut off"}, ALL_UNCLEAR, LATER.isoformat()),
        (
            {"a.zip": zipped({"p1.py": FIT, "p2.py": ACROSS})},
            {"a.zip": zipped({"p2.py": OTHER_ACROSS})},
            {"p1": "2026-01-05 13.05.00/a.zip/p1.py", "p2": "a.zip/p2.py"},
            LATER.isoformat(),
        ),
    ],
)
def test_a_second_attempt(read, first, second, expected, time):
    attempts = [Attempt(1, "Student One", first), Attempt(1, "Student One", second, LATER)]
    (student,) = read(downloads.brightspace(attempts)).submissions
    assert (files_of(student), student.submitted_at) == (expected, time)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Jan 5, 2026 105 PM", (1, 5, 13, 5)),
        ("Jan 5, 2026 120 AM", (1, 5, 1, 20)),
        ("Jan 5, 2026 1201 AM", (1, 5, 0, 1)),
        ("Jan 5, 2026 1201\u202fPM", (1, 5, 12, 1)),
        ("5 January 2026 310 PM", (1, 5, 15, 10)),
        ("March 5, 2026 11_59 p.m.", (3, 5, 23, 59)),
        ("5 févr. 2026 13 h 05", (2, 5, 13, 5)),
        ("2026-01-05 2359", (1, 5, 23, 59)),
        ("25-01-2026 0905", (1, 25, 9, 5)),
        ("2026년 1월 5일 오후 1159", (1, 5, 23, 59)),
        ("2026. 1. 5. 오전 12:05", (1, 5, 0, 5)),
        ("2026年1月5日 下午1159", (1, 5, 23, 59)),
        ("2026/01/05 午後0:30", (1, 5, 12, 30)),
        ("2026年1月5日 0905", (1, 5, 9, 5)),
        ("25/1/2026 11:59 μ.μ.", (1, 25, 23, 59)),
        ("5 ene 2026 11:59 p. m.", (1, 5, 23, 59)),
        ("5 jan. 2026 kl. 0905", (1, 5, 9, 5)),
        ("25.01.2026 ÖS 1159", None),
        ("25/01/2026 11:59 CH", None),
        ("01-02-2026 0905", None),
        ("Jan 5, 2026", None),
        ("Feb 30, 2026 105 PM", None),
    ],
)
def test_brightspace_times(written, expected):
    assert time_or_none(written) == (expected and datetime(2026, *expected))


def test_copies_that_cannot_be_ordered_need_a_person(read):
    intake = read(
        {
            "7-9 - sone01 Student - One - 01-02-2026 105 PM/p2.py": ACROSS,
            "7-9 - sone01 Student - One - 02-01-2026 105 PM/p2.py": OTHER_ACROSS,
        }
    )
    (student,) = intake.submissions
    assert (files_of(student), student.submitted_at) == ({"p2": "?"}, None)
    assert (student.name, student.identity["username"]) == ("Student - One", "sone01")
    assert "could not be read" in intake.warnings[0]


def test_canvas_oddities(read):
    intake = read(
        {
            "one_1001_text.html": "<p>my answer</p>",
            "two_1002_50002_p2-1.py": "import helpers\n" + ACROSS,
            "two_1002_50003_helpers-2.py": "SIZE = 1\n",
            "LATE_anon_aB3xZ_50011_p3.py": DOWN,
            "by e-mail/p1.py": FIT,
            "handout.pdf": PDF,
        }
    )
    assert by_id(intake) == {
        "1001": ALL_UNCLEAR,
        "1002": {"p2": "p2-1.py"},
        "anon_aB3xZ": {"p3": "p3.py"},
        "by e-mail": {"p1": "p1.py"},
    }
    assert intake.submissions[1].work["p2"].modules == (("helpers", "SIZE = 1\n"),)
    assert intake.submissions[2].flagged_late
    assert ["handout.pdf" in intake.warnings[0], "by e-mail" in intake.warnings[1]] == [True, True]


def test_moodle_plugins_belong_to_one_student(read):
    files = downloads.moodle(CLASS[:1])
    files["Stüdent One_1001_assignsubmission_onlinetext/onlinetext.html"] = "<p>Hello</p>"
    files["Default group_assignsubmission_file/p1.py"] = FIT
    intake = read(files)
    assert by_id(intake) == {"1001": ALL_FOUND, "Default group": {"p1": "p1.py"}}
    assert intake.submissions[0].identity["download_prefix"].endswith("_file")


def test_blackboard_usernames_with_underscores(read):
    stamp = "attempt_2026-01-05-13-05-09"
    intake = read(
        {
            f"Lab_4_s_one_{stamp}.txt": "Naam: Stüdent (One) (s_one)\r\n".encode("utf-16"),
            f"Lab_4_s_two_{stamp}_p1.py": FIT,
        }
    )
    assert by_id(intake) == {"s_one": ALL_UNCLEAR, "s_two": {"p1": "p1.py"}}
    assert intake.submissions[0].name == "Stüdent (One)"


def test_gradescope_groups_and_metadata_that_is_not_yaml(read):
    metadata = """\
submission_1:
  :submitters:
  - :name: "St\\xFCdent One"
    :sid: 0001
  - :name: 'Student
      O''Two'
    :sid:
    :email: two@example.edu
  :created_at: 2026-01-05 13:05:09.000000000 -08:00
  :results:
    output: 'printed
      :created_at: 2020-01-01 00:00:00 Z
'
  :history:
  - :created_at: 2021-01-01 00:00:00 Z
    :submitters:
    - :name: Student Nine
...
submission_2:
  :submitters: []
submission_3:
  :submitters:
  - :sid: '3'
"""
    files = {"submission_1/p1.py": FIT, "submission_2/p1.py": FIT}
    intake = read(files | {"submission_metadata.yml": metadata})
    assert [(each.id, each.name, files_of(each)) for each in intake.submissions] == [
        ("0001", "Stüdent One", {"p1": "p1.py"}),
        ("2", "2", {"p1": "p1.py"}),
        ("3", "3", ALL_UNCLEAR),
        ("two@example.edu", "Student O'Two", {"p1": "p1.py"}),
    ]
    assert intake.submissions[0].submitted_at == "2026-01-05T13:05:09-08:00"


@pytest.mark.parametrize("logins", [["an-na", "bo"], ["group-1", "group-2"]])
def test_clones_lose_their_shared_prefix(read, logins):
    files = {f"cs-a4-{login}/{name}": FIT for login in logins for name in ("p1.py", ".git/HEAD")}
    assert list(by_id(read(files | {"scores.csv": ""}))) == logins


TWO = under("one", ALL) | under("two", ALL)
BY_QUESTION = {"q1/main.py": FIT, "q2/main.py": ACROSS}
REPOSITORY = {
    ".git/HEAD": "",
    ".github/workflows/grade.yml": "",
    "README.md": "",
    "env/pyvenv.cfg": "",
    "env/bin/activate_this.py": "",
    "env/lib/site-packages/p1.py": FIT,
    "docs/guide.md": "",
    "scripts/collect.py": "print(1)\n",
}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (TWO, {"one": 3, "two": 3}),
        (under("Anything", TWO), {"one": 3, "two": 3}),
        (under("2026-01 - Programming - Fall 2026", TWO), {"one": 3, "two": 3}),
        ({"submissions.zip": zipped(TWO), "roster.csv": ""}, {"one": 3, "two": 3}),
        ({"x.zip": zipped(TWO)} | under("x", TWO), {"one": 3, "two": 3}),
        (TWO | {"empty/": "", "junk/.DS_Store": ""}, {"one": 3, "two": 3, "empty": 0, "junk": 0}),
        ({"one/": ""}, {"one": 0}),
        ({"one/p1.py": FIT, "two/p2.py": ACROSS}, {"one": 1, "two": 1}),
        (under("a1", ALL) | under("a2", ALL), {"a1": 3, "a2": 3}),
        (under("p1", ALL) | under("p2", ALL), {"p1": 3, "p2": 3}),
        ({"1/p1.py": FIT, "2/p2.py": ACROSS}, {"1": 1, "2": 1}),
        (TWO | {"p2.py": ACROSS_STARTER}, {"one": 3, "two": 3}),
        (
            TWO | {"three.zip": zipped(ALL), "four.py": FIT},
            {"one": 3, "two": 3, "three": 3, "four": 1},
        ),
        ({"one.zip": zipped(ALL), "two.zip": b"damaged"}, {"one": 3, "two": 3}),
        (TWO | REPOSITORY, {"one": 3, "two": 3}),
        (under("submissions", TWO) | REPOSITORY | {"misc/a.txt": ""}, {"one": 3, "two": 3}),
        (ALL, {"download": 3}),
        (ALL | REPOSITORY, {"download": 3}),
        (BY_QUESTION, {"download": 2}),
        ({"fit.py": FIT, "across.py": ACROSS, "down.py": DOWN}, {"download": 3}),
        ({"p2.py": ACROSS, "p2_old.py": OTHER_ACROSS}, {"download": 1}),
        (under("one", ALL), {"one": 3}),
        (under("solution", ALL), {"solution": 3}),
        (under("one", BY_QUESTION), {"one": 2}),
        (under("one/A4/src", ALL), {"one": 3}),
        (under("one/wordsearch", ALL), {"one": 3}),
        (under("CS 1 Fall/one", ALL), {"one": 3}),
        (under("one", ALL | {"december/p2.py": ACROSS}), {"one": 3}),
        (under("one", {"v1/p2.py": ACROSS, "final/p2.py": OTHER_ACROSS}), {"one": 1}),
        ({"one/work.zip": zipped(ALL)}, {"one": 3}),
        ({"one/p1.zip": zipped({"a.py": FIT}), "one/p2.zip": zipped({"a.py": ACROSS})}, {"one": 2}),
        ({"one/answers.pdf": PDF}, {"one": 3}),
        ({"one/p2_a.py": ACROSS, "one/p2_b.py": OTHER_ACROSS}, {"one": 1}),
        ({"one/mine.py": ACROSS, "one/stuff/grid.txt": "A"}, {"one": 1}),
        ({"submissions/one.py": FIT, "submissions/two.py": FIT}, {"one": 1, "two": 1}),
        ({f"Anything/s{n}.py": FIT for n in (1, 2, 3)}, {"s1": 1, "s2": 1, "s3": 1}),
        ({"one_p1.py": FIT, "one_p2.py": ACROSS, "two-Q1.py": FIT}, {"one": 2, "two": 1}),
        (
            {"one_2026_12_p1.py": FIT, "two_2026_12_p1.py": FIT},
            {"one_2026_12": 1, "two_2026_12": 1},
        ),
        ({"p1/one.py": FIT, "p1/two.py": FIT, "p2/one.py": ACROSS}, {"one": 2, "two": 1}),
    ],
)
def test_plain_folders(read, files, expected):
    assert {id: len(work) for id, work in by_id(read(files)).items()} == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"one.py": COUNTER, "two.py": "print(", "three.pdf": PDF},
            {"one": "one.py", "two": "two.py", "three": "?"},
        ),
        ({"one.py": COUNTER, "two.py": COUNTER}, {"one": "one.py", "two": "two.py"}),
        (
            {"wc.py": "import grid\n" + COUNTER, "grid.py": "", "demo.py": "import wc"},
            {"download": "wc.py"},
        ),
    ],
)
def test_a_file_for_each_student(read, files, expected):
    assert {id: work["word_counter"] for id, work in by_id(read(files, ONE)).items()} == expected


def test_a_stray_program_is_reported(read):
    (warning,) = read(TWO | {"p2.py": ACROSS}).warnings
    assert "p2.py" in warning


def test_skipped_folders_are_no_students(tmp_path):
    files = TWO | {"out/index.html": "", "private/a4/reference/p1.py": FIT}
    source = save_folder(files, tmp_path)
    intake = read_class(source, THREE, skip=[source / "out", source / "one/../private/a4"])
    assert list(by_id(intake)) == ["one", "two"]


def test_split_accents_are_joined(read):
    assert list(by_id(read(under(unicodedata.normalize("NFD", "Stüdent"), ALL)))) == ["Stüdent"]


@pytest.mark.parametrize("codec", ["utf-8", "cp437"])
def test_zip_names_without_the_utf8_flag_and_with_backslashes(tmp_path, codec):
    raw = "Stüdent".encode(codec)
    data = zipped({"X" * len(raw) + "\\p1.py": FIT, "two\\q\\p1.py": FIT})
    (tmp_path / "a.zip").write_bytes(data.replace(b"X" * len(raw), raw))
    found = by_id(read_class(tmp_path / "a.zip", THREE))
    assert found == {"Stüdent": {"p1": "p1.py"}, "two": {"p1": "q/p1.py"}}


def test_a_handout_in_every_folder_is_no_answer(read):
    files = {f"s{n}/{name}": FIT for n in range(6) for name in ("p1.py", "task.pdf")}
    found = by_id(read(files | {"s6/task.pdf": FIT}))
    assert (found["s0"], found["s6"]) == ({"p1": "p1.py"}, ALL_UNCLEAR)


def test_the_fingerprint_follows_the_content_alone(tmp_path):
    def fingerprint(save, name, files):
        return (
            read_class(save(under("one", files), tmp_path / name), THREE).submissions[0].fingerprint
        )

    files = ALL | {"notes.pdf": PDF}
    first = fingerprint(save_zip, "a", files)
    assert fingerprint(save_folder, "b", files | {".DS_Store": "x"}) == first
    assert fingerprint(save_folder, "c", files | {"notes.pdf": PDF[::-1]}) != first
    assert fingerprint(save_zip, "d", files | {"p2.py": OTHER_ACROSS}) != first


def test_a_broken_file_is_not_taken_for_its_mended_copy(read):
    broken = FIT.replace("):", ")", 1)
    intake = read({"one/p1.py": broken, "one/p1 fixed.py": FIT, "two/p1.py": FIT})
    assert len(intake.submissions[0].work["p1"].candidates) == 2
