def findVertically(puzzle, word):
    result = None
    n = len(word)
    for x in range(len(puzzle)):
        for y in range(len(puzzle) - n + 1):
            seen = "".join([puzzle[y + k][x] for k in range(n)])
            if seen == word:
                result = {"row": y, "column": x, "direction": DIR_D}
            elif seen == word[::-1]:
                result = {"row": y + n - 1, "column": x, "direction": DIR_U}
            else:
                continue
            break  # fault
    return result
