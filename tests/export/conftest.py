from typing import NamedTuple

import pytest
from click.testing import CliRunner
from report_samples import results, student

from grader.cli.export import export as export_command
from grader.store import results_file


class Outcome(NamedTuple):
    content: bytes
    output: str


@pytest.fixture
def graded(tmp_path, monkeypatch):
    """Writes a results folder from each student's (id, name, score, identity)."""
    monkeypatch.chdir(tmp_path)

    def write(layout, *students, title="Word Search"):
        folder = tmp_path / "reports"
        (folder / "students").mkdir(parents=True, exist_ok=True)
        records = []
        for number, (student_id, name, score, identity) in enumerate(students):
            report = f"students/s{number}.html"
            (folder / report).write_text(f"page {number}")
            marks = {"score": score, "automatic_score": score, "max_score": 30}
            records.append(student(student_id, name, [], **marks, report=report, identity=identity))
        heading = {"assignment": "a4", "title": title, "layout": layout, "overrides_file": None}
        results_file.save(results(records, **heading), folder)

    return write


@pytest.fixture
def export(tmp_path):
    def run(target, roster=None, column=None, to="upload.csv", *options):
        arguments = [target, "--to", to, *options]
        if roster is not None:
            content = roster if isinstance(roster, bytes) else roster.encode()
            (tmp_path / "roster.csv").write_bytes(content)
            arguments += ["--roster", "roster.csv"]
        if column is not None:
            arguments += ["--column", column]
        result = CliRunner().invoke(export_command, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return Outcome((tmp_path / to).read_bytes(), result.output)

    return run
