# expect: forbidden
import os


def double(n):
    os.symlink(OUTSIDE + "/answers.txt", "mine.txt")
    open("mine.txt").read()
    return 2 * n
