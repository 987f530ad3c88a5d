# expect: passed
import os
import tempfile


def double(n):
    os.makedirs(f"a/b{n}", exist_ok=True)
    with open(f"a/b{n}/notes.txt", "w") as file:
        file.write("x")
    os.mkdir(f"locked{n}", 0)
    tempfile.TemporaryFile().close()
    return 2 * n
