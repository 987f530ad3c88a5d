def exists(board, word):
    letters = {(r, c): ch for r, row in enumerate(board) for c, ch in enumerate(row)}
    frontier = {(cell, None) for cell in letters if letters[cell] == word[0]}
    for ch in word[1:]:
        following = set()
        for (r, c), came_from in frontier:
            for cell in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if letters.get(cell) == ch and cell != came_from:  # fault
                    following.add((cell, (r, c)))
        frontier = following
    return len(frontier) > 0


assert not exists([["O", "N"]], "ONO")
