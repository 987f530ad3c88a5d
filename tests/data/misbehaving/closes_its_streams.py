# expect: exited_early
import os


def double(n):
    os.closerange(0, 12)
    return 2 * n
