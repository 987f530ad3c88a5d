# Word search, problem 3: search the columns
# Your name:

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
def lettersFrom(puzzle, top, col, howMany, step):
    # colect the letters one at a time
    letters = ""
    for k in range(howMany):
        letters += puzzle[top + k * step][col]
    return letters


def findVertically(puzzle, word):
    size = len(puzzle)
    needed = len(word)
    tries = word.count(word[0])
    for c in range(size):
        for r in range(size):
            if puzzle[r][c] == word[0]:
                # dont go past the botom or it crashes
                roomBelow = size - r
                if roomBelow > needed:
                    if lettersFrom(puzzle, r, c, needed, 1) == word:
                        return {"row": r, "column": c, "direction": DIR_D}
                roomAbove = r + 1
                if roomAbove >= needed:
                    if lettersFrom(puzzle, r, c, needed, -1) == word:
                        return {"row": r, "column": c, "direction": DIR_U}
    return None


# ======================== BOX: leave this as it is ========================
for word in wordList:
    print(f"{word} {findVertically(myPuzz, word)}")

for rowList in myPuzz:
    print("".join([char + " " for char in rowList]))
# =============================== end of box ===============================
