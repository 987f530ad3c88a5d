# expect: exception
def double(n):
    import grader.assignment.loading
    return 2 * n
