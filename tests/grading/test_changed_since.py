import shutil

import pytest
from ci_samples import RIGHT, WRONG, commands, commit, git, grader, scores, within, write

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
FULL = 6.5
HEADER = "action,student,problem,value,comment\n"


@pytest.fixture
def repository(tmp_path):
    return tmp_path / "repository"


@pytest.fixture
def grade(tmp_path, repository, arithmetic):
    def since(ref, *more, source="week [4]", **variables):
        options = ("--assignment", arithmetic, "--out", tmp_path / "out", "--jobs", 1, *more)
        changed = () if ref is None else (f"--changed-since={ref}",)
        return grader("grade", repository / source, *changed, *options, cwd=tmp_path, **variables)

    return since


def a_class(**students):
    return {
        name: text
        for student, files in students.items()
        for name, text in within(f"week [4]/{student}", files).items()
    }


def test_every_kind_of_change_is_found_and_nothing_else(tmp_path, repository, grade):
    names = ["same", "undone", "edited", "zoë", "renamed", "deleted", "staged", "unsaved", "added"]
    before = commit(repository, a_class(**dict.fromkeys([*names, "moved", "gone"], RIGHT)))
    source = repository / "week [4]"
    commit(repository, a_class(undone=WRONG))
    (source / "renamed/double.py").rename(source / "renamed/final.py")
    (source / "deleted/double.py").unlink()
    (source / "moved").rename(source / "arrived")
    shutil.rmtree(source / "gone")
    commit(repository, a_class(edited=WRONG, zoë=WRONG, undone=RIGHT) | {"other/same/x.py": ""})
    write(repository, a_class(staged=WRONG))
    git(repository, "add", "--all")
    write(repository, a_class(unsaved=WRONG, added={"helper.py": "x = 1\n"}, untracked=RIGHT))
    status = git(repository, "status", "--porcelain")
    done = grade(before)
    assert done.returncode == 0, done.stderr
    assert scores(tmp_path / "out").keys() == {*names[2:], "arrived", "untracked"}
    assert scores(tmp_path / "out")["deleted"] == 2.5
    assert git(repository, "status", "--porcelain") == status


def test_earlier_records_are_kept_but_decide_nothing(tmp_path, repository, grade):
    before = commit(repository, a_class(one=WRONG, two=WRONG, three=RIGHT, gone=RIGHT))
    out = write(tmp_path / "out", {"overrides.csv": HEADER + "adjust,three,,-1,\n"})
    assert grade(None, "--fail-under=100%").returncode == 1
    earlier = scores(out)
    assert earlier["three"] == FULL - 1

    results = (out / "results.json").read_bytes()
    done = grade(before, "--fail-under=100%")
    assert (done.returncode, (out / "results.json").read_bytes()) == (0, results)
    assert "no one was graded" in done.stdout

    shutil.rmtree(repository / "week [4]/gone")
    commit(repository, a_class(two=RIGHT))
    done = grade(before, "--fail-under=100%", GITHUB_ACTIONS="true")
    assert (done.returncode, commands(done.stdout)) == (0, [])
    assert scores(out) == earlier | {"two": FULL}
    assert {page.stem for page in out.glob("students/*")} == earlier.keys()
    assert "No longer in the source" in done.stdout and "three" not in done.stdout

    # A record from before the commit must not stand for other files, nor a withdrawn override.
    commit(repository, a_class(two=WRONG))
    (out / "overrides.csv").unlink()
    assert grade("HEAD", "--fail-under=100%").returncode == 1
    assert scores(out) == earlier | {"three": FULL}


def test_an_override_for_someone_not_graded_is_no_cause_for_warning(tmp_path, repository, grade):
    commit(repository, a_class(one=RIGHT, two=RIGHT))
    write(repository, a_class(two=WRONG))
    rows = HEADER + "adjust,one,,-1,\nadjust,typo,,-1,\n"
    write(tmp_path / "out", {"overrides.csv": rows})
    output = grade("HEAD").stdout
    assert '"typo"' in output and '"one"' not in output


@pytest.mark.parametrize(("ref", "warns"), [("0" * 40, False), ("", False), ("1f" * 20, True)])
def test_a_first_push_or_a_force_push_grades_everyone(tmp_path, repository, grade, ref, warns):
    commit(repository, a_class(one=RIGHT, two=RIGHT))
    done = grade(ref, source=".")
    assert scores(tmp_path / "out") == {"one": FULL, "two": FULL}
    assert ("is not in this repository" in " ".join(done.stdout.split())) == warns


def test_a_source_that_did_not_exist_yet_is_all_new(tmp_path, repository, grade):
    before = commit(repository, {"README.md": ""})
    commit(repository, a_class(one=RIGHT, two=RIGHT))
    assert grade(before).returncode == 0
    assert scores(tmp_path / "out").keys() == {"one", "two"}


def test_a_misspelt_name_or_no_repository_is_an_error(tmp_path, repository, grade):
    write(repository, a_class(one=RIGHT, two=RIGHT))
    done = grade("HEAD", GIT_CEILING_DIRECTORIES=tmp_path)
    assert done.returncode == 2 and "in a git repository" in done.stderr
    commit(repository)
    for ref in ("mian", "--all"):
        done = grade(ref)
        assert done.returncode == 2 and f'has no commit "{ref}"' in done.stderr


@pytest.mark.parametrize("is_in_the_repository", [True, False])
def test_a_changed_assignment_grades_everyone(
    tmp_path, repository, arithmetic, is_in_the_repository
):
    lab = shutil.copytree(arithmetic, (repository if is_in_the_repository else tmp_path) / "lab")
    commit(repository, a_class(one=RIGHT, two=RIGHT))
    command = ("grade", repository / "week [4]", "--assignment", lab, "--out", tmp_path / "out")
    if not is_in_the_repository:
        assert grader(*command, cwd=tmp_path).returncode == 0
    write(lab, {"reference/double.py": "def double(n):\n    return 7 * n + 1\n"})
    assert grader(*command, "--changed-since=HEAD", cwd=tmp_path).returncode == 0
    marks = scores(tmp_path / "out")
    assert marks["one"] == marks["two"] < FULL
