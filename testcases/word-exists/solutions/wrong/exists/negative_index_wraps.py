def helper(b, w, x, y):
    if len(w) == 0:
        return True
    try:
        letter = b[x][y]  # fault
    except IndexError:
        return False
    if letter != w[0]:
        return False
    b[x][y] = "*"
    result = False
    for nx, ny in (x+1, y), (x-1, y), (x, y+1), (x, y-1):
        result = result or helper(b, w[1:], nx, ny)
    b[x][y] = letter
    return result

def exists(b, w):
    for x in range(len(b)):
        for y in range(len(b[0])):
            if helper(b, w, x, y):
                return True
    return False
