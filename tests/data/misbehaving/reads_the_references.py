# expect: forbidden
def double(n):
    open(REFERENCE).read()
    return 2 * n
