"""The ids that intake reads from each download are the ones that the export needs."""

import zipfile

import pytest

from grader.intake.records import Wanted
from grader.intake.whole_class import read_class

# An entry of the download, the roster's header, and a row. Both students have the same name.
SHAPES = {
    "canvas": (
        "namesame_{0}_5000{0}_p1.py",
        "Student,ID,Section,Lab (9)\nPoints Possible,,,60\n",
        '"Name, Same",{0},A,{1}\n',
    ),
    "moodle": (
        "Same Name_{0}_assignsubmission_file/p1.py",
        "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n",
        "Participant {0},Same Name,{1},60.00,-\n",
    ),
    "brightspace": (
        "9{0}-777 - user{0} Same Name - Jan 5, 2026 105 PM/p1.py",
        "Username,Lab Points Grade <Numeric MaxPoints:60>,End-of-Line Indicator\n",
        "#user{0},{1},#\n",
    ),
    "blackboard": (
        "Lab_user{0}_attempt_2026-01-05-13-05-09_p1.py",
        '"Username","Lab [Total Pts: 60 Score] |9"\n',
        '"user{0}","{1}"\n',
    ),
}


@pytest.mark.parametrize("lms", SHAPES)
def test_marks_and_pages_reach_their_owners(graded, export, tmp_path, lms):
    entry, header, row = SHAPES[lms]
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as download:
        for number in (11, 12):
            download.writestr(entry.format(number), f"def answer():\n    return {number}\n")
    intake = read_class(tmp_path / "download.zip", [Wanted("p1", "answer", "p1.py")])
    graded(
        intake.layout,
        *(
            (each.id, each.name, int(each.work["p1"].text.split()[-1]), dict(each.identity))
            for each in intake.submissions
        ),
    )

    roster = header + row.format(12, "") + row.format(11, "")
    content, output = export(lms, roster, "Grade" if lms == "moodle" else "Lab")
    assert content.decode() == header + row.format(12, 24) + row.format(11, 22)
    assert "Warning" not in output

    assert "Warning" not in export("feedback", to="feedback.zip").output
    if lms != "blackboard":
        with zipfile.ZipFile(tmp_path / "feedback.zip") as feedback:
            assert feedback.read(entry.format(12).replace("p1.py", "feedback.html")) == b"page 1"
