"""`grade` and `export` settle marks with the same function, so they cannot disagree."""

import pytest
from support import DATA, DOUBLING, graded_class, grader, write

HEADER = "action,student,problem,value,comment\n"


@pytest.mark.parametrize("file", ["reports/overrides.csv", "mine.csv"])
def test_an_export_has_the_decisions_as_they_are_now(tmp_path, file):
    write(tmp_path, {file: f"{HEADER}adjust,1002,,-1,\n"})
    options = ["--overrides", file] * (file == "mine.csv")
    graded_class(tmp_path, DOUBLING, {"1002/double.py": DOUBLING["reference/double.py"]}, *options)

    roster = DATA / "format_1" / "roster.csv"

    def exported():
        run = grader("export", "canvas", "--roster", roster, "--to", "upload.csv", cwd=tmp_path)
        return (tmp_path / "upload.csv").read_text().split(",")[-1].strip(), run.stderr

    mark, warnings = exported()
    assert (mark, "overrides" in warnings or "mine" in warnings) == ("9", False)
    write(tmp_path, {file: f"{HEADER}adjust,1002,,-3,\n"})
    mark, warnings = exported()
    assert (mark, "1002: 9, now 7" in warnings) == ("7", True)
    (tmp_path / file).unlink()
    mark, warnings = exported()
    assert (mark, "is gone" in warnings) == ("9", True)
