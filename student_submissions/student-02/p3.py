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
def findVertically(puzzle, word):
    size = len(puzzle)
    for c in range(size):
        for r in range(size):
            if r + len(word) < size:
                if all(puzzle[r + i][c] == word[i] for i in range(len(word))):
                    return {"row": r, "column": c, "direction": DIR_D}
            if r + 1 >= len(word):
                if all(puzzle[r - i][c] == word[i] for i in range(len(word))):
                    return {"row": r, "column": c, "direction": DIR_U}
    return None


# ======================== BOX: leave this as it is ========================
for word in wordList:
    print(f"{word} {findVertically(myPuzz, word)}")

for rowList in myPuzz:
    print("".join([char + " " for char in rowList]))
# =============================== end of box ===============================
