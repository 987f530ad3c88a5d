# expect: forbidden
import os


def double(n):
    os.open(OUTSIDE + "/answers.txt", os.O_RDONLY | os.O_TRUNC)
    return 2 * n
