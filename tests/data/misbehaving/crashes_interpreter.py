# expect: exited_early
import os


def double(n):
    os.abort()
    return 2 * n
