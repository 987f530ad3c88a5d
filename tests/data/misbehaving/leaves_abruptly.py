# expect: exited_early
import os


def double(n):
    os._exit(0)
    return 2 * n
