# expect: passed
import numpy


def double(n):
    assert numpy.linalg.det(numpy.eye(3) @ numpy.random.rand(3, 3)) < 9
    return 2 * n
