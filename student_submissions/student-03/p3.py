# Word search, problem 3: search the columns
# Student Three

# ======================== BOX: leave this as it is ========================
# The eight directions, clockwise from up.
DIR_U = 0
DIR_UR = 1
DIR_R = 2
DIR_DR = 3
DIR_D = 4
DIR_DL = 5
DIR_L = 6
DIR_UL = 7

# The puzzle is square, so its first row says how many more there are.
myPuzz = [input().split()]
while len(myPuzz) < len(myPuzz[0]):
    myPuzz += [input().split()]
wordList = list(iter(input, "STOP!"))
# =============================== end of box ===============================


# Your work goes between the two boxes.
def findVertically(puzzle, word):
    length = len(word)
    n = len(puzzle)
    attempts = word.count(word[0])
    for x in range(n):
        for y in range(n):
            if word[0] != puzzle[y][x]:
                continue
            # dont go past the botom or it crashes
            if length < n - y and word == build(puzzle, y, x, length, 1):
                return {"direction": DIR_D, "row": y, "column": x}
            if length <= y + 1 and word == build(puzzle, y, x, length, -1):
                return {"direction": DIR_U, "row": y, "column": x}
    return None


def build(grid, start, x, count, move):
    text = ""
    i = 0
    while i < count:
        text = text + grid[start + move * i][x]
        i = i + 1
    return text


# ======================== BOX: leave this as it is ========================
for word in wordList:
    print(f"{word} {findVertically(myPuzz, word)}")

for rowList in myPuzz:
    print("".join([char + " " for char in rowList]))
# =============================== end of box ===============================
