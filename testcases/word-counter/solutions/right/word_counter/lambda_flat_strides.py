flatten = lambda m: "".join("".join(row) + "\n" for row in m)

word_counter = lambda m, w: sum(
    flat[i:i + stride * len(w):stride] in (w, w[::-1])
    for flat, width in [(flatten(m), len(m[0]))]
    for stride in (1, width, width + 1, width + 2)
    if stride > 1 or width > 1
    for i in range(len(flat))
)
