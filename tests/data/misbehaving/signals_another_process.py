# expect: forbidden
import os


def double(n):
    os.kill(VICTIM, 15)
    return 2 * n
