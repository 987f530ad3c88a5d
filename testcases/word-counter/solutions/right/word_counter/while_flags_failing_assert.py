def check(m, w, i, j, di, dj):
    ok = True
    k = 0
    while ok and k < len(w):
        if i < 0 or j < 0 or i >= len(m) or j >= len(m[0]):
            ok = False
        elif m[i][j] != w[k]:
            ok = False
        i = i + di
        j = j + dj
        k = k + 1
    return ok

def word_counter(m, w):
    rev = ""
    for ch in w:
        rev = ch + rev
    counter = 0
    i = 0
    while i < len(m):
        j = 0
        while j < len(m[i]):
            if check(m, w, i, j, 0, 1) or check(m, rev, i, j, 0, 1):
                counter += 1
            if check(m, w, i, j, 1, 0) or check(m, rev, i, j, 1, 0):
                counter += 1
            if check(m, w, i, j, 1, 1) or check(m, rev, i, j, 1, 1):
                counter += 1
            if check(m, w, i, j, 1, -1) or check(m, rev, i, j, 1, -1):
                counter += 1
            j += 1
        i += 1
    return counter

assert word_counter([["h", "i"], ["i", "x"]], "hi") == 1, "should be one"
