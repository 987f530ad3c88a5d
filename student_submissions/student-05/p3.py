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
import re

def findVertically(puzzle, word):
    for c, cells in enumerate(zip(*puzzle)):
        text = "".join(cells)
        m = re.search(word, text)
        if m:
            return dict(row=m.start(), column=c, direction=DIR_D)
        m = re.search(word[::-1], text)
        if m:
            return dict(row=m.end() - 1, column=c, direction=DIR_L)
    return None


# ======================== BOX: leave this as it is ========================
for word in wordList:
    print(f"{word} {findVertically(myPuzz, word)}")

for rowList in myPuzz:
    print("".join([char + " " for char in rowList]))
# =============================== end of box ===============================
