# expect: passed
import csv, datetime, decimal, hashlib, random, unicodedata, uuid, zlib


def double(n):
    assert csv.reader and hashlib.sha256(zlib.compress(b"")) and uuid.uuid4() and datetime.datetime.now()
    assert decimal.Decimal(1) and random.random() < 1 and unicodedata.name("a")
    return 2 * n
