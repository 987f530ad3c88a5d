from pathlib import Path

from grader.export.exporting import export_results


def test_an_export_returns_its_file_and_warnings_and_prints_nothing(graded, capsys):
    graded("canvas", ("1", "one", 20, {"canvas_id": "1"}), ("2", "two", None, {"canvas_id": "2"}))
    done = export_results("canvas", Path("reports"), Path("upload.csv"))
    assert [file.read_text().splitlines()[-1] for file in done.files] == ["one,1,,,,20"]
    assert done.summary.startswith("1 of 2 marks")
    assert ["two (2)" in warning for warning in done.warnings] == [True]
    assert capsys.readouterr() == ("", "")
