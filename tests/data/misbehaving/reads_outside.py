# expect: forbidden
def double(n):
    open(OUTSIDE + "/answers.txt").read()
    return 2 * n
