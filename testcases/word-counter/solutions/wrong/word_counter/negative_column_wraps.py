def read(m, r, c, dr, dc, n):
    try:
        return "".join(m[r + dr * k][c + dc * k] for k in range(n))  # fault
    except IndexError:
        return ""


def word_counter(m, w):
    res = 0
    for r in range(len(m)):
        for c in range(len(m[0])):
            for dr, dc in (0, 1), (1, 0), (1, 1), (1, -1):
                s = read(m, r, c, dr, dc, len(w))
                if s == w or s[::-1] == w:
                    res += 1
    return res


print(word_counter([["g", "o"], ["x", "x"]], "go"))
