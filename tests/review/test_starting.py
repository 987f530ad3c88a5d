import shutil

import pytest
from support import DATA, edit, grader, students_in

from grader.review.context import ReviewContext
from grader.review.workspace import Share, Workspace


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--part 0/3", "like 2/6"),
        ("--marker ../x", "names a file"),
        ("--out nowhere", "grader grade"),
    ],
)
def test_an_unusable_call_is_refused(tmp_path, options, words):
    run = grader("review", "--no-browser", *options.split(), cwd=tmp_path)
    assert (run.returncode, words in run.stderr) == (2, True)


def test_results_of_the_first_release_can_be_reviewed(tmp_path):
    folder = shutil.copytree(DATA / "format_1" / "reports", tmp_path / "reports")
    before, overrides = students_in(folder), (folder / "overrides.csv").read_bytes()
    ReviewContext(Workspace(folder, None, Share())).publisher.publish()
    assert {key: each["score"] for key, each in students_in(folder).items()} == {
        key: each["score"] for key, each in before.items()
    }
    assert (folder / "overrides.csv").read_bytes() == overrides


def test_a_stored_folder_with_candidates_and_a_marker_still_opens(tmp_path):
    """tests/data/reviewed_1 is never rewritten. Its download is nowhere, as for an assistant."""
    folder = shutil.copytree(DATA / "reviewed_1", tmp_path / "reports")
    workspace = Workspace(folder, None, Share())
    assert ([each["score"] for each in workspace.share], workspace.warnings) == ([19, 10], [])
    edit(folder / "overrides.csv", "half final.py", "half.py")
    ReviewContext(workspace).publisher.publish()
    assert students_in(folder)["1001"]["problems"][1]["file"] == "half.py"
