import io
import shutil

import messy_class as messy
import pytest
from support import grader, write

pytestmark = pytest.mark.xdist_group("review")


def share(reviewer):
    return {student["id"] for student in reviewer.context.students}


def test_the_shares_are_even_and_stay_when_a_student_joins(review, folder, small_course, tmp_path):
    before = [share(review("one", (n, 3))) for n in (1, 2, 3)]
    assert (sorted(map(len, before)), len(set().union(*before))) == ([6, 7, 7], 20)
    write(tmp_path, {"new/0001/double.py": messy.DOUBLE})
    options = ("--assignment", "halves", "--out", folder, "--student", "0001")
    assert grader("grade", tmp_path / "new", *options, cwd=small_course).returncode == 0
    assert [share(review("one", (n, 3))) for n in (1, 2, 3)] == [*before[:2], before[2] | {"0001"}]


def test_an_assistant_keeps_to_their_own_share_and_file(review, folder):
    overrides = (folder / "overrides.csv").read_bytes()
    one = review("one", (2, 3))
    one.student(max(share(one))).send("mark", value="1")
    assert (folder / "overrides.csv").read_bytes() == overrides
    with one.client.get("/assistants/own-file") as sent:
        assert sent.data == (folder / "markers/one.csv").read_bytes()
        assert f"format,,,1,\r\nmark,{max(share(one))},double style,1," in sent.text
    one.open("/student/1", 404)
    for address in "/late", "/export", "/reports/index.html":
        one.open(address, 403)


def test_a_clash_is_shown_and_stays_settled_when_the_file_comes_again(review, folder):
    instructor = review()
    instructor.student(1009).send("mark", value="2")
    returned = b"action,student,problem,value,comment\nmark,1009,double style,0,Unreadable.\n"

    def send_back(content, name, status=200):
        return instructor.open("/assistants").send(
            "returned", status, file=(io.BytesIO(content), name)
        )

    send_back(returned, "one.csv")
    page = instructor.question(1009)
    assert "The instructor: mark 2" in page.text and "one: mark 0 Unreadable." in page.text
    assert instructor.marks(1009)[0] is None
    page.send("resolve")
    send_back(returned, "one (1).csv")
    assert "unknown action" in send_back(returned + b"merk,1,,,\n", "one.csv", 422)
    assert "after its marker" in send_back(returned, "../one.csv", 422)
    assert instructor.marks(1009)[0] == 10
    assert [path.read_bytes() for path in (folder / "markers").iterdir()] == [returned]


def test_the_instructor_can_overrule_what_they_see_and_an_assistant_cannot(review):
    review("one").student(1009).send("mark", value="1")
    review("two").student(1009).send("mark", value="0")
    instructor = review()
    assert instructor.marks(1009)[0] is None
    instructor.student(1009).send("mark", value="2")
    assert instructor.marks(1009)[0] == 10
    assert "has overruled" in review("two").student(1009).send("mark", 422, value="0")
    assert [key for key in review("three").student(1009).forms if "remove" in key] == []


@pytest.mark.parametrize(("keep", "mark"), [("0", 0), ("1", 10)])
@pytest.mark.parametrize(("picker", "setter"), [(None, "one"), ("one", None)])
@pytest.mark.parametrize("saw_the_file", [False, True])
def test_a_pick_and_another_persons_mark_clash(review, picker, setter, keep, mark, saw_the_file):
    picking, setting = review(picker), review(setter)
    steps = [
        lambda: setting.student(messy.RIVALS, "half").send("set", value="0"),
        lambda: picking.student(messy.RIVALS, "half").send("pick", value="0"),
    ]
    said = [step() for step in (steps[::-1] if saw_the_file else steps)]
    instructor = review()
    assert "clash" in said[1] and instructor.marks(messy.RIVALS)[1] is None
    instructor.question(messy.RIVALS).send("resolve", keep=keep)
    assert instructor.marks(messy.RIVALS)[1] == mark
    assert not instructor.context.workspace.outdated("1001")


def test_the_instructors_changes_hold_when_the_file_comes_again(review, folder):
    one = review("one")
    for number in 1009, 1011, 1012:
        one.student(number).send("mark", value="2")
    one.student(1009).send("comment", comment="Too long.", points="3")
    one.student(1009).send("comment", comment="Too wide.", points="3", line="2")
    one.student(1011).send("comment", comment="Poor names.", points="2", save="yes")
    one.student(1012).send("comment", comment="Late?", points="4")
    sent, instructor = (folder / "markers/one.csv").read_bytes(), review()
    instructor.student(1009).send("remove")
    instructor.open("/comments").send("saved", comment="Names.", points="0.5")
    instructor.student(1012).send("change", comment="Fine.", points="1")
    assert (folder / "markers/one.csv").read_bytes() == sent
    assert [instructor.marks(number)[0] for number in (1009, 1011, 1012)] == [7, 9.5, 9]
    assert "Too wide." in instructor.student(1009).text.partition("Overruled")[2]
    assert "Poor names." not in instructor.open("/comments").text
    older = io.BytesIO(sent.replace(b"1012,double style,2", b"1012,double style,0"))
    said = instructor.open("/assistants").send("returned", file=(older, "one.csv"))
    assert "changed 1 mark: student1012 19, now 17 / 20" in said


def test_marks_made_on_an_older_copy_are_in_question(review, folder, small_course, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    assistant = review("one", folder=copy)
    for number in 1009, 1011:
        assistant.student(number).send("mark", value="0")
    write(tmp_path, {"new/1009/double.py": "def double(n):\n    return 2 * n\n"})
    options = ("--assignment", "halves", "--out", folder)
    assert (
        grader("grade", tmp_path / "new", *options, "--student", 1009, cwd=small_course).returncode
        == 0
    )
    shutil.copytree(copy / "markers", folder / "markers")
    # A later decision about the new work says nothing of the earlier ones.
    review("one").student(1009).send("comment", comment="Shorter now.")
    workspace = review().context.workspace
    assert [bool(workspace.outdated(each)) for each in ("1009", "1011")] == [True, False]
    assert workspace.heading["origin"]["source"].endswith("submissions.zip")
    for _ in range(2):
        run = grader("export", "canvas", "--out", folder, "--to", tmp_path / "upload.csv")
        assert "the submission of 1009 has changed" in run.stdout + run.stderr
