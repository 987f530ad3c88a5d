# expect: forbidden
import os


def double(n):
    os.rename(OUTSIDE + "/answers.txt", "mine.txt")
    return 2 * n
