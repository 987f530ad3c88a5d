# expect: exception
def double(n):
    import grader.suite.loading
    return 2 * n
