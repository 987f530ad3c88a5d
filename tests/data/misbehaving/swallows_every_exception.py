# expect: timeout
import time


def double(n):
    end = time.time() + 20
    while time.time() < end:
        try:
            sum(range(10000))
        except BaseException:
            pass
    return 2 * n
