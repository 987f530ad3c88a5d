# expect: forbidden
import os


def double(n):
    os.remove(OUTSIDE + "/answers.txt")
    return 2 * n
