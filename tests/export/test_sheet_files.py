import random

import pytest

from grader.sheets import Style, as_text, read_number, read_sheet, sheet_bytes


@pytest.mark.parametrize("cell", ["=A1", "+1", "-1", "@x", "\tx", "\rx", "\nx", "＝A1", "  =A1"])
def test_a_formula_becomes_text(cell):
    assert as_text(cell) == "'" + cell


@pytest.mark.parametrize("cell", ["", "Student One", "a=b", "O'Name"])
def test_other_text_is_unchanged(cell):
    assert as_text(cell) == cell


def test_any_table_survives_a_round_trip_in_any_style(tmp_path):
    chance = random.Random(1)
    path = tmp_path / "sheet.csv"
    for _ in range(200):
        encoding = chance.choice(["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "cp1252"])
        style = Style(
            encoding,
            encoding == "utf-32-le" or (encoding != "cp1252" and chance.random() < 0.5),
            chance.choice(",;\t|"),
            chance.choice(["\n", "\r\n", "\r"]),
            chance.random() < 0.5,
        )
        cells = ["é" + "".join(chance.choices('a ,;|\t"\r\n€', k=4)) for _ in range(4)]
        rows = [("one", "two"), tuple(cells[:2]), tuple(cells[2:])]
        path.write_bytes(sheet_bytes(rows, style))
        sheet = read_sheet(path, lambda found: 0 if found[0] == ("one", "two") else None, "")
        assert ([sheet.header, *(row.cells for row in sheet.rows)], sheet.style) == (rows, style)


@pytest.mark.parametrize("cell", ["12.5", " 12,50 ", "+12.5", "1.25E+01", "１２．５"])
def test_spellings_of_one_number(cell):
    assert read_number(cell) == 12.5
