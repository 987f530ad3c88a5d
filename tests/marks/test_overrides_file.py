from datetime import timedelta
from fractions import Fraction

import pytest

from grader.errors import UnusableError
from grader.marks.reading import read_overrides
from grader.marks.settling import Settler
from grader.marks.template import write_template


def meaning(overrides):
    return [row._replace(line=0) for row in overrides.rows], overrides.late_policy


def test_a_missing_file_and_the_template_hold_no_overrides(tmp_path):
    path = tmp_path / "new" / "overrides.csv"
    assert meaning(read_overrides(path)) == ([], None)
    write_template(path)
    assert path.is_file()
    assert meaning(read_overrides(path)) == ([], None)


def test_every_example_in_the_template_works(tmp_path):
    path = tmp_path / "overrides.csv"
    write_template(path)
    lines = path.read_text("utf-8-sig").splitlines()
    path.write_text(
        "\n".join(line if line.endswith(",,,,") else line.lstrip("# ") for line in lines)
    )
    overrides = read_overrides(path)
    actions = {row.action for row in overrides.rows}
    assert actions == {
        "set",
        "adjust",
        "accept",
        "decline",
        "mark",
        "pick",
        "comment",
        "use",
        "extend",
    }
    assert overrides.late_policy.grace == timedelta(minutes=15)


def test_the_template_never_replaces_a_file(tmp_path):
    path = tmp_path / "overrides.csv"
    path.write_bytes(b"mine")
    write_template(path)
    assert path.read_bytes() == b"mine"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("separator", [";", "\t"])
def test_a_spreadsheets_save_means_the_same(read, encoding, separator):
    clean = read("set,s1,p1,7.5,Très bien\nadjust,s1,,+2,\npenalty,,,10%,\n")
    saved = (
        "Overrides for week 4;;;;;\r\n;;;;;\r\n Student ;ACTION;Value;Problem;Comment;My notes\r\n"
        "s1;Set;7,5;p1;Très bien;ask again\r\n\r\ns1;adjust;2\r\n;penalty;10,00 %;;;;;\r\n"
    )
    assert meaning(read(saved.replace(";", separator), "", encoding)) == meaning(clean)


def test_a_pick_is_found_after_a_spreadsheet_drops_the_zeros(read, student):
    settler = Settler([student("0042"), student("420")])
    assert settler.picks_to_grade(read("pick,42,P1,old\\p1.py,\n")) == {"0042": {"p1": "old/p1.py"}}


@pytest.mark.parametrize(
    "text",
    [
        "action,student,problem,value,comment\nformat,,,2,\n",
        "format,2\nwho,what\n",
        "student,action,problem,value,comment\n,format,,2,\n",
    ],
)
def test_a_newer_format_is_refused(read, text):
    with pytest.raises(UnusableError, match=r"has format 2.*Upgrade"):
        read(text, header="")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("ajust,s1,,1,", 'Did you mean "adjust"'),
        (",s1,,1,", "no action"),
        ("set,,p1,1,", "needs a student"),
        ("set,s1,p1,,", "value column"),
        ("set,s1,p1,8-Oct,", "not clearly a number"),
        ("set,s1,p1,nan,", "not clearly a number"),
        ('set,s1,p1,"1,000",', "not clearly a number"),
        ("set,s1,p1,7,5", "decimal comma"),
        ("set,s1,p1,7,5,good", "more cells"),
        ("set,s1,p1,-1,", "below 0"),
        ("set,all,,30,", "same total"),
        ("set,s0,P1,3,", "clashes with the one on line 2"),
        ("set,1.23457E+11,p1,3,", "shortened an id"),
        ('comment,s1,,,"open\nset,s2,,3,', "quotation mark"),
        ("accept,s1,,5,", "takes no value"),
        ("pick,s1,,a.py,", "one problem"),
        ("extend,s1,,2,", "length of time"),
        ("extend,s1,,01/02/2026,", "day or the month"),
        ("extend,s1,,99999999999 days,", "ten years"),
        ("penalty,,,0.1,", "points or a share"),
        ("penalty,s1,,10%,", "whole class"),
        ("received,all,,2026-01-05 23:59,", "one student"),
        ("due,,,2026-01-05 23:59,", "no time zone"),
        ("due,,,2026-01-05 23:59 EST,", "America/Toronto"),
        ("due,,,2026-01-05 23:59 Mars/Base,", "not a known time zone"),
        ("due,,,2026-02-30 23:59 UTC,", "not a real time"),
        ("due,,,01/02/2026 23:59 UTC,", "day or the month"),
        ("due,,,1/2/26 23:59 UTC,", "not a date"),
    ],
)
def test_a_mistake_is_reported_with_its_line(read, row, cause):
    with pytest.raises(UnusableError, match=rf"overrides\.csv:3: .*{cause}"):
        read(f"set,s0,p1,1,\n{row}\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("set,s1,p1,3,\n", "no header row"),
        ("action,student,problem,mark,comment\n", '"value" column'),
        ("set,s1,p1,3,\naction,student,problem,value,comment\n", "above the header"),
        ("action,student,problem,value,comment\nset,s1,p1,3,\0\n", "damaged"),
        ("PK\x03\x04", "workbook"),
    ],
)
def test_a_file_of_the_wrong_shape_is_refused(read, text, cause):
    with pytest.raises(UnusableError, match=cause):
        read(text, header="")


@pytest.mark.parametrize(
    "spelling",
    [
        "2026-01-31 23:59 America/Halifax",
        "2026-01-31 america/halifax",
        "2026-01-31T23:59-04:00",
        "2026-02-01T03:59:59Z",
        "2026/1/31 23:59 UTC-4",
        "31.01.2026 23:59 -0400",
        "1/31/2026 11:59 PM America/Halifax",
        "Saturday, January 31st, 2026 at 11:59pm America/Halifax",
        "31-Jan-2026 23:59 GMT-04:00",
    ],
)
def test_spellings_of_one_due_time(read, spelling):
    policy = read(f'due,,,"{spelling}",\npenalty,all,,2.5 points,\n').late_policy
    assert policy.due.timestamp() == 1769918399
    assert policy.penalty.points(Fraction(30)) == Fraction(5, 2)
