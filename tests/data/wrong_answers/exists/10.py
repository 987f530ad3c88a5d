def touching(p, q):
    return abs(p[0] - q[0]) <= 1 and abs(p[1] - q[1]) <= 1


def exists(board, word):
    # where each letter is on the board
    spots = {}
    for i in range(len(board)):
        for j in range(len(board[i])):
            spots.setdefault(board[i][j], []).append((i, j))

    for letter in word:
        if letter not in spots:
            return False

    def build(chain):
        if len(chain) == len(word):
            return True
        for spot in spots[word[len(chain)]]:
            if spot in chain:
                continue
            if chain == [] or touching(chain[-1], spot):
                if build(chain + [spot]):
                    return True
        return False

    return build([])
