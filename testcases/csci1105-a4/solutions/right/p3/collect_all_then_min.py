def spells(grid, r, c, step, rest):
    if not rest:
        return True
    if r not in range(len(grid)) or grid[r][c] != rest[0]:
        return False
    return spells(grid, r + step, c, step, rest[1:])


def findVertically(puzzle, word):
    hits = [
        {"column": c, "row": r, "direction": way}
        for r in range(len(puzzle))
        for c in range(len(puzzle))
        for way, step in ((DIR_D, 1), (DIR_U, -1))
        if spells(puzzle, r, c, step, word)
    ]
    return min(hits, key=lambda hit: hit["column"], default=None)
