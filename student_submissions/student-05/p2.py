# Word search, problem 2: search the rows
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
def findHorizontally(puzzle, word):
    for row in range(len(puzzle)):
        for start in range(len(puzzle) - len(word) + 1):
            end = start + len(word)
            letters = "".join(puzzle[row][start:end])
            if letters == word:
                return {“row”: row, "column": start, "direction": DIR_R}
            if letters[::-1] == word:
                return {"row": row, "column": end - 1, "direction": DIR_L}
    return None


# ======================== BOX: leave this as it is ========================
for word in wordList:
    print(f"{word} {findHorizontally(myPuzz, word)}")

for rowList in myPuzz:
    print("".join([char + " " for char in rowList]))
# =============================== end of box ===============================
