def word_counter(matrix, word):
    rows = len(matrix)
    cols = len(matrix[0])
    found = set()
    for r in range(rows):
        for c in range(cols):
            for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)]:
                text = ""
                for k in range(len(word)):
                    y, x = r + dr * k, c + dc * k
                    if 0 <= y < rows and 0 <= x < cols:
                        text += matrix[y][x]
                if text == word or text == word[::-1]:
                    found.add((r * 10 + c, dr, dc))
    return len(found)
