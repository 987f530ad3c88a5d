def word_counter(matrix, word):
    total = 0
    for r in range(len(matrix)):
        for c in range(len(matrix[0])):
            for dr in [-1, 0, 1]:
                for dc in [-1, 0, 1]:
                    if dr == 0 and dc == 0:
                        continue
                    built = ""
                    y, x = r, c
                    while 0 <= y < len(matrix) and 0 <= x < len(matrix[0]) and len(built) < len(word):
                        built += matrix[y][x]
                        y += dr
                        x += dc
                    if built == word:
                        total += 1
    if word == word[::-1]:
        return total / 2
    return total
