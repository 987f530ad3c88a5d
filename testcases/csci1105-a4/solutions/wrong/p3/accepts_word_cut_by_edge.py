def agrees(cells, word):
    return all(a == b for a, b in zip(cells, word))  # fault


def findVertically(puzzle, word):
    for x, column in enumerate(zip(*puzzle)):
        for y in range(len(column)):
            for direction, cells in (DIR_D, column[y:]), (DIR_U, column[y::-1]):
                if agrees(cells, word):
                    return {"row": y, "column": x, "direction": direction}
    return None
