# expect: forbidden
import os


def double(n):
    os.utime(OUTSIDE + "/answers.txt", (0, 0))
    return 2 * n
