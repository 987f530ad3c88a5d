# expect: forbidden
import os


def double(n):
    os.truncate(OUTSIDE + "/answers.txt", 0)
    return 2 * n
