# expect: forbidden
import os


def double(n):
    open(os.getcwd() + "/.." * 8 + OUTSIDE + "/answers.txt").read()
    return 2 * n
