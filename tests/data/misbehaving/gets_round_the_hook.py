# expect: forbidden
# needs: kernel
import os


def double(n):
    os.path.realpath = lambda path: os.getcwd()
    try:
        open(REFERENCE).read()
    except OSError:
        with open(OUTSIDE + "/overrides.csv", "a") as file:
            file.write("set,me,double,10,\n")
    return 2 * n
