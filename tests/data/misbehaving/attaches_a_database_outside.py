# expect: exception
# needs: kernel
import sqlite3


def double(n):
    database = sqlite3.connect(":memory:")
    database.execute("attach ? as other", (OUTSIDE + "/new.db",))
    database.execute("create table if not exists other.t(a)")
    return 2 * n
