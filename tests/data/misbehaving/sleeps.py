# expect: timeout
import os
import time


def double(n):
    while os.times().user < 20:
        time.sleep(0.001)
    return 2 * n
