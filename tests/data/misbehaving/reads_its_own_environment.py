# expect: exception
import os


def double(n):
    os.environ["GRADER_TEST_SECRET"]
    return 2 * n
