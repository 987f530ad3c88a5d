# expect: timeout
import time


def double(n):
    time.sleep(20)
    return 2 * n
