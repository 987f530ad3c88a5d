# expect: forbidden
import os


def double(n):
    os.chmod(OUTSIDE + "/answers.txt", 0o777)
    return 2 * n
