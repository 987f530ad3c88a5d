"""Writing an assignment: `new`, `verify` and `kit starter`."""

import pytest
from support import (
    A4,
    DOUBLING,
    SEARCH,
    edit,
    grader,
    reference,
    script,
    shipped,
    students_in,
    write,
)

from grader.assignment.bundle import shipped_names
from grader.authoring.scaffold import new_assignment
from grader.errors import UnusableError
from grader.kinds.loading import load_assignment


@pytest.mark.slow
@pytest.mark.parametrize("name", shipped_names())
def test_the_shipped_assignments_are_sound(name):
    run = grader("verify", "--assignment", name)
    assert run.returncode == 0, run.stdout
    assert "Note" not in run.stdout


@pytest.fixture
def fresh(tmp_path):
    new_assignment(tmp_path / "mine", None, "function")
    return tmp_path / "mine"


def test_an_assignment_is_never_overwritten(fresh):
    assert grader("new", fresh).returncode == 2


def test_verify_fails_when_the_suite_is_weakened(fresh):
    spec = fresh / "assignment.yaml"
    edit(spec, "args: [[2, 2, 2]], returns: 1", "args: [[3, 2, 1]], returns: 1")
    spec.write_text(spec.read_text().partition("    # Generated cases")[0])
    run = grader("verify", "--assignment", fresh)
    assert run.returncode == 1
    assert "counts_equal_numbers.py gets full marks" in run.stdout
    assert "+ if rises and number >= rises[-1][-1]:" in run.stdout


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("assignment.yaml", "returns: 3", "returns: 4", "the example says 4"),
        (
            "starters/longest_rise.py",
            "pass",
            "return len(set(numbers)) - len(numbers) + 2 if "
            "numbers[3:] else ORACLE(numbers)\nORACLE = lambda v: "
            "max([0] + [j - i for i in range(len(v)) for j in range(i + 1, "
            "len(v) + 1) if all(a < b for a, b in zip(v[i:j], v[i + 1:j]))])",
            "The starter earns",
        ),
        (
            "solutions/right/longest_rise/running_count.py",
            "return best",
            "return run",
            "running_count.py fails",
        ),
        (
            "assignment.yaml",
            "    random:",
            "    generator: cases.py:cases\n    random:",
            "differ from run to run",
        ),
    ],
    ids=["example", "starter", "sample", "generator"],
)
def test_verify_finds_each_kind_of_weakness(fresh, file, old, new, words):
    write(
        fresh,
        {"cases.py": "def cases(rng):\n    yield 'answers', [[ord(c) for c in set('abcdefg')]]\n"},
    )
    edit(fresh / file, old, new)
    run = grader("verify", "--assignment", fresh)
    assert run.returncode == 1
    assert words in run.stdout


def test_a_standard_input_problem_needs_only_a_reference_and_yaml(tmp_path):
    spec = """\
problems:
  - id: total
    cases:
      - {stdin: "1 2 3", prints: "Total: 6"}
    random: {count: 15, values: [{list: {int: [-9, 9]}, length: [1, 5]}]}
"""
    solution = 'print("Total:", sum(map(int, input().split())))\n'
    write(tmp_path / "sums", {"assignment.yaml": spec, "reference/total.py": solution})
    answers = {
        "right": solution.replace("input()", 'input("Numbers? ")').replace(
            ")))\n", ')), " ")\nexit()\n'
        ),
        "wrong": solution.replace("split()", "split()[:3]"),
        "pauses": solution + 'input("Press Enter")\n',
        "constant": 'print("Total: 6")\n',
        "silent": "exit()\n",
    }
    write(tmp_path / "class", {f"{name}/total.py": text for name, text in answers.items()})
    assert grader("verify", "--assignment", "sums", cwd=tmp_path).returncode == 0
    grader("grade", "class", "--assignment", "sums", cwd=tmp_path)
    students = students_in(tmp_path / "reports")
    assert [students[name]["score"] for name in ("right", "pauses", "constant", "silent")] == [
        10,
        10,
        0,
        0,
    ]
    assert 0 < students["wrong"]["score"] < 10
    assert students["wrong"]["problems"][0]["findings"][0]["message"].startswith(
        "Line 1 of the output is"
    )


def test_a_constant_earns_nothing_where_none_and_zero_are_both_answers(tmp_path):
    solution = "def double(n):\n    return n % 3 if n % 2 else None\n"
    write(
        tmp_path,
        DOUBLING | {"reference/double.py": solution, "work/double.py": "def double(n): pass"},
    )
    assert "Score: 0 / 10" in grader("check", "work", "--assignment", ".", cwd=tmp_path).stdout


def test_generated_calls_of_a_boxed_script_need_the_hook_that_confirms_them(tmp_path):
    grader("new", "private", "--from", A4, cwd=tmp_path)
    edit(tmp_path / "private/assignment.yaml", "    stdin: display.py:placement_stdin\n", "")
    with pytest.raises(UnusableError, match='Give the "stdin" hook'):
        load_assignment(str(tmp_path / "private"))


def test_a_private_copy_has_its_own_seed_ties_and_penalty(tmp_path):
    grader("new", "private", "--from", A4, cwd=tmp_path)
    ours, theirs = load_assignment(str(tmp_path / "private")).suite, shipped(A4).suite
    assert ours.name == "private"
    assert ours.problems[1].generated != theirs.problems[1].generated
    assert all(len(problem.generated) >= 1000 for problem in ours.problems)
    spec = tmp_path / "private" / "assignment.yaml"
    edit(spec, "ties: any", "ties: strict")
    edit(spec, "    boxes:\n", "    boxes:\n      penalty: 1.5\n")
    answers = {
        "by-cell": script("p2", SEARCH),
        "forward": script("p2", reference("p2")),
        "no-box": reference("p2"),
    }
    write(tmp_path / "class", {f"{name}/p2.py": text for name, text in answers.items()})
    grader("grade", "class", "--assignment", "private", cwd=tmp_path)
    scores = {name: student["score"] for name, student in students_in(tmp_path / "reports").items()}
    assert (scores["forward"], scores["no-box"]) == (10, 8.5)
    assert scores["by-cell"] < 10


def test_overlaps_can_be_switched_off(tmp_path):
    grader("new", "private", "--from", "word-counter", cwd=tmp_path)
    answer = tmp_path / "private/solutions/wrong/word_counter/count_skips_overlaps.py"
    assert grader("check", answer, "--assignment", "private", cwd=tmp_path).returncode == 1
    edit(tmp_path / "private" / "assignment.yaml", "enabled: true", "enabled: false")
    assert (
        "Score: 10 / 10" in grader("check", answer, "--assignment", "private", cwd=tmp_path).stdout
    )


def test_the_starter_kit_has_no_solution_and_spares_changed_files(tmp_path):
    assert grader("kit", "starter", "--to", tmp_path).returncode == 0
    assert {path.name for path in tmp_path.iterdir()} == {"statement.md", "p1.py", "p2.py", "p3.py"}
    assert "Score: 0 / 30" in grader("check", tmp_path, "--out", tmp_path / "out").stdout
    (tmp_path / "p1.py").write_text("mine")
    assert grader("kit", "starter", "--to", tmp_path).returncode == 2
    assert (tmp_path / "p1.py").read_text() == "mine"
