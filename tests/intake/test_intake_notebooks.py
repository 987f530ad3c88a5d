import json

import pytest
from downloads import notebook, save_folder
from intake_samples import ACROSS, DOWN, THREE

from grader.intake.own_work import read_own_work


@pytest.fixture
def read(tmp_path):
    def read(text):
        save_folder({"p2.ipynb": text}, tmp_path)
        return read_own_work([tmp_path / "p2.ipynb"], THREE)[0].work

    return read


def test_lines_map_to_cells_counted_from_the_top(read):
    source = read(notebook("md:# Title", "x = 1\n\ny = 2", "", ACROSS))["p2"]
    assert source.text == "x = 1\n\ny = 2\n\n" + ACROSS
    assert source.cells == ((2, 1), (2, 2), (2, 3), (3, 1), (4, 1), (4, 2))
    assert source.notes == ()


@pytest.mark.parametrize(
    ("cell", "x", "skips"),
    [
        ("%matplotlib inline\n!echo it's (\nx = 1", 1, True),
        ("pip install numpy\nlen?\n?len\nx = 1", 1, True),
        ("for x in [1]:\n    !ls\nif x:\n\t%timeit f()", 1, True),
        ("!echo a \\\n  b c\nx = 1", 1, True),
        ("x = !ls", None, True),
        ("%%time\nx = 1", 1, True),
        ("\n%%timeit -n 1\n%ls\nx = 1", 1, True),
        ("%%bash\nx=1\necho (", 0, True),
        ("%%writefile grid.txt\nA B", 0, True),
        ("x = (7\n% 4\n!= 0)", True, False),
        ("x = 7 \\\n  % 4", 3, False),
        ("x = '''\n%a\n!b'''", "\n%a\n!b", False),
        ("x = '(' # (\n!ls", "(", True),
        ("ls = [1]\nls if ls else 0\nx = ls # why?", [1], False),
        ("  x = 1\n  if x:\n    x = 2", 2, False),
        ("x = 'a\u2028b'\r\n", "a\u2028b", False),
    ],
)
def test_magics_are_skipped_and_python_is_kept(read, cell, x, skips):
    source = read(notebook(cell))["p2"]
    scope = {"x": 0}
    exec(source.text, scope)
    assert scope["x"] == x
    assert source.text.count("\n") == len(source.cells) == cell.removesuffix("\n").count("\n") + 1
    assert [kind for kind, _ in source.notes] == ["notebook"] * skips


def test_written_files_are_programs_of_their_own(read):
    work = read(
        notebook(
            "%%writefile grid.py\nSIZE = 1",
            "%%writefile p2.py\nold",
            "%%writefile p2.py\nimport grid",
            f"%%writefile -a p2.py\n{ACROSS}",
            f"%%writefile p3.py\n{DOWN}",
            "!python p2.py",
        )
    )
    assert work["p2"].file_name == "p2.ipynb (p2.py)"
    assert work["p2"].cells == ((3, 1), (3, 2), (4, 1), (4, 2), (4, 3))
    assert [name for name, _ in work["p2"].modules] == ["grid"]
    assert work["p3"].text.endswith(DOWN)


def test_the_old_format(read):
    old = {"worksheets": [{"cells": [{"cell_type": "code", "input": ACROSS}]}]}
    assert read(json.dumps(old))["p2"].text == ACROSS


@pytest.mark.parametrize(
    "text",
    [notebook(ACROSS)[:-20], "[]", "null", '{"cells": [1]}', '{"cells": 3}', "[" * 100_000],
    ids=range(6),
)
def test_a_damaged_notebook_says_so(read, text):
    ((problem, found),) = read(text).items()
    assert problem == "p2"
    assert "damaged notebook" in found.reason
