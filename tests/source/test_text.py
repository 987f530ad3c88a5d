import codecs
import random
from itertools import product

import pytest

from grader.intake.disguises import disguise
from grader.text import decode, text_of

TEXT = "# café “quoted”\nx = 1\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "codec"),
    [("", "cp1252"), *product(("", "\ufeff"), ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le"))],
)
def test_every_way_of_saving_gives_the_same_text(mark, codec, line_end):
    assert text_of((mark + TEXT.replace("\n", line_end)).encode(codec)) == TEXT


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("sign", ["°C", "£", "é", "½ ×", "—", "€5", "…", "\u00a0"])
def test_the_shortest_programs_are_read_rightly(codec, sign):
    for text in (f"print('{sign}')\n", f"print('{sign}')"):
        assert text_of(text.encode(codec)) == text


def test_a_cookie_names_the_encoding():
    text = "#!/bin/python\n# -*- coding: cp1251 -*-\n# привет\n"
    assert decode(text.encode("cp1251")) == (text, "cp1251")


def test_valid_utf8_outranks_a_stale_cookie():
    text = "# coding: latin-1\n# é\n"
    assert decode(text.encode()) == (text, "utf_8")


@pytest.mark.parametrize("cookie", ["nonsense", "utf-8", "rot13", "utf-16", "unicode_escape"])
def test_an_unusable_cookie_falls_back(cookie):
    text = f"# coding: {cookie}\n# é\\n\n"
    assert decode(text.encode("cp1252")) == (text, "cp1252")


def test_a_closing_ctrl_z_is_dropped():
    assert text_of(b"x = 1\r\n\x1a") == "x = 1\n"


def test_any_bytes_give_text_that_can_be_written():
    rng = random.Random(1)
    starts = [b"", codecs.BOM_UTF16_LE, codecs.BOM_UTF32_BE, codecs.BOM_UTF8, b"#coding:idna\n"]
    for _ in range(2000):
        body = bytes(rng.choices(b"\0\0a\r\n\x81\xd8\xff", k=rng.randrange(12)))
        assert b"\r" not in text_of(rng.choice(starts) + body).encode()


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"{\\rtf1\\ansi def f(): pass}", "RTF"),
        (b"%PDF-1.4", "PDF"),
        (b"PK\x03\x04word/", "Word"),
        (b"<!DOCTYPE html><p>", "web page"),
        (bytes(range(256)), "binary"),
        (bytes(100), "binary"),
    ],
)
def test_what_is_not_text_is_named(data, kind):
    assert kind in disguise(data, decode(data)[0])


@pytest.mark.parametrize("data", [b"", TEXT.encode("utf-16"), b"print('\x1b[1m')\x0c\n"])
def test_text_is_no_disguise(data):
    assert disguise(data, decode(data)[0]) is None
