def finish(board, rest, path):
    if rest == "":
        return True
    y, x = path[-1]
    for p, q in (y - 1, x), (y, x - 1), (y + 1, x), (y, x + 1):
        inside = p in range(len(board)) and q in range(len(board[0]))
        if inside and board[p][q] == rest[0] and (p, q) not in path:
            if finish(board, rest[1:], [*path, (p, q)]):
                return True
    return False


def exists(board, word):
    for y, row in enumerate(board):
        if word[0] in row:
            x = row.index(word[0])  # fault
            if finish(board, word[1:], [(y, x)]):
                return True
    return False


def main():
    print(exists([list("CUP"), list("ATS")], input("Word? ")))


main()
