import re

import pytest
from support import DOUBLING, edit, write

from grader.errors import UnusableError
from grader.kinds.loading import load_assignment


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("    function:", "    functon:", 4, 'unknown key "functon". Did you mean "function"?'),
        ("    cases:", "    function: other\n    cases:", 5, '"function" is repeated'),
        ("count: 20", "count: many", 9, '"count" must be a whole number'),
        ("count: 20", "count: 020", 9, "no leading zero"),
        ("args: [7]", "args: [NO]", 7, 'reads NO as false. If you mean the text, quote it: "NO"'),
        ("name: doubling", "name: NO", 1, "reads NO as false"),
        ("returns: 4", "returns: None", 6, "Write null"),
        ("hidden: true", "hidden: 1", 8, "true or false"),
        ("args: [7]", "args: [7, 8]", 7, "TypeError"),
        ("args: [7]", "args: [7], item: nowhere", 7, 'cannot be "nowhere"'),
        ("    cases:", "\tcases:", 5, "spaces, not tabs"),
        ("    cases:", "    generator: none.py:f\n    cases:", 5, "there is no file"),
        ("name: doubling", "format: 3", 1, "Upgrade grader"),
    ],
)
def test_a_mistake_in_the_yaml_has_its_file_and_line(tmp_path, old, new, line, words):
    edit(write(tmp_path, DOUBLING) / "assignment.yaml", old, new)
    with pytest.raises(UnusableError, match=f"assignment.yaml:{line}: .*{re.escape(words)}"):
        load_assignment(str(tmp_path))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_yaml_as_windows_saves_it(tmp_path, doubling, encoding):
    write(
        tmp_path,
        {
            name: ("# é\n" + text).replace("\n", "\r\n").encode(encoding)
            for name, text in DOUBLING.items()
        },
    )
    assert (
        load_assignment(str(tmp_path)).suite.problems
        == load_assignment(str(doubling)).suite.problems
    )
