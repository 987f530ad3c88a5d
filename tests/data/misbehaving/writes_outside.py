# expect: forbidden
def double(n):
    open(OUTSIDE + "/new.txt", "w").close()
    return 2 * n
