def walk(matrix, r, c, move_r, move_c):
    text = ""
    while r < len(matrix) and c >= 0 and c < len(matrix[0]):
        text = text + matrix[r][c]
        r = r + move_r
        c = c + move_c
    return text


def word_counter(matrix, word):
    height = len(matrix)
    width = len(matrix[0])
    everything = []

    # rows
    for r in range(height):
        everything.append(walk(matrix, r, 0, 0, 1))

    # columns, and diagonals that start at the top
    for c in range(width):
        everything.append(walk(matrix, 0, c, 1, 0))
        everything.append(walk(matrix, 0, c, 1, 1))
        everything.append(walk(matrix, 0, c, 1, -1))

    # diagonals that start at the sides
    for r in range(1, height):
        everything.append(walk(matrix, r, 0, 1, 1))
        everything.append(walk(matrix, r, width - 1, 1, -1))

    reverse = word[::-1]
    counter = 0
    for text in everything:
        if word in text or reverse in text:
            counter = counter + 1
    return counter
