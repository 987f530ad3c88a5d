def findVertically(puzzle, word):
    turned = ["".join(t) for t in zip(*puzzle)]
    for i, line in enumerate(turned):
        if word in line:
            j, way = line.index(word), DIR_D
        elif word[::-1] in line:
            j, way = line.index(word[::-1]) + len(word) - 1, DIR_U
        else:
            continue
        return {"row": i, "column": j, "direction": way}  # fault
    return None
