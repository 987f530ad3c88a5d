def spell(grid, rest, r, c, step):
    if rest == "":
        return 1
    if r not in range(len(grid)) or c not in range(len(grid[r])):
        return 0
    if grid[r][c] != rest[0]:
        return 0
    return spell(grid, rest[1:], r + step[0], c + step[1], step)


def word_counter(grid, target):
    steps = [(0, 1), (1, 1), (1, 0), (1, -1)]
    if target != target[::-1]:
        steps += [(-a, -b) for a, b in steps]
    found = 0
    for r in range(len(grid)):
        for c in range(len(grid[r])):
            for step in steps:
                found += spell(grid, target, r, c, step)
    return found


def main():
    target = input("Word: ")
    rows = int(input("Rows: "))
    grid = [input().split() for _ in range(rows)]
    print(word_counter(grid, target))


main()
