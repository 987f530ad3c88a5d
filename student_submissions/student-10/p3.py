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
    height = len(puzzle)
    for col in range(height):
        for top in range(height - len(word) + 2):
            for i, ch in enumerate(word):
                if puzzle[top + i][col] != ch:
                    break
            else:
                return {"row": top, "column": col, "direction": DIR_D}
        for bottom in range(len(word) - 1, height):
            for i, ch in enumerate(word):
                if puzzle[bottom - i][col] != ch:
                    break
            else:
                return {"row": bottom, "column": col, "direction": DIR_U}
    return None


# ======================== BOX: leave this as it is ========================
for word in wordList:
    print(f"{word} {findVertically(myPuzz, word)}")

for rowList in myPuzz:
    print("".join([char + " " for char in rowList]))
# =============================== end of box ===============================
