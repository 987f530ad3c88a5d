# expect: timeout
import time


def double(n):
    end = time.time() + 200
    while time.time() < end:
        pass
    return 2 * n
