def word_counter(matrix, word):
    """Count the places where word appears in matrix."""
    rows, cols = len(matrix), len(matrix[0])
    if len(word) > rows or len(word) > cols:
        return 0

    places = set()
    steps = [(dy, dx) for dy in range(-1, 2) for dx in range(-1, 2) if dy or dx]
    for y in range(rows):
        for x in range(cols):
            for dy, dx in steps:
                cells = [(y + dy * i, x + dx * i) for i in range(len(word))]
                end_y, end_x = cells[-1]
                if 0 <= end_y < rows and 0 <= end_x < cols:
                    if [matrix[a][b] for a, b in cells] == list(word):
                        places.add(frozenset(cells))
    return len(places)
