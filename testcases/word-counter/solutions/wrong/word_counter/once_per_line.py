def word_counter(matrix, word):
    rows = {}
    cols = {}
    falling = {}
    rising = {}
    for i in range(len(matrix)):
        for j in range(len(matrix[i])):
            rows[i] = rows.get(i, "") + matrix[i][j]
            cols[j] = cols.get(j, "") + matrix[i][j]
            falling[i - j] = falling.get(i - j, "") + matrix[i][j]
            rising[i + j] = rising.get(i + j, "") + matrix[i][j]

    times = 0
    for group in [rows, cols, falling, rising]:
        for line in group.values():
            if word in line or word in line[::-1]:  # fault
                times += 1
    return times
