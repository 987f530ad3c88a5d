import copy


def step(letters, remaining, row, col):
    if remaining == "":
        return True
    if row == -1 or col == -1 or row == len(letters) or col == len(letters[0]):
        return False
    if letters[row][col] != remaining[0]:
        return False
    mine = copy.deepcopy(letters)
    mine[row][col] = ""
    if step(mine, remaining[1:], row, col + 1):
        return True
    elif step(mine, remaining[1:], row, col - 1):
        return True
    elif step(mine, remaining[1:], row + 1, col):
        return True
    else:
        return step(mine, remaining[1:], row - 1, col)


def exists(letters, guess):
    for row in range(len(letters)):
        for col in range(len(letters[0])):
            if step(letters, guess, row, col):
                return True
    return False


def main():
    guess = input("Enter a word: ")
    print("Found" if exists([list("RAT"), list("EPS")], guess) else "Not found")


main()
