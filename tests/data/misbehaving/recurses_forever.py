# expect: exception
def double(n):
    double(n)
    return 2 * n
