# expect: output_limit
import os


def double(n):
    for _ in range(3000):
        os.write(1, b"x" * 1000)
    return 2 * n
