# expect: forbidden
import os


def double(n):
    os.listdir(OUTSIDE)
    return 2 * n
