# expect: timeout
import time


def double(n):
    while time.process_time() < 20:
        time.sleep(0.001)
    return 2 * n
