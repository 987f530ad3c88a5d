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
    backwards = "".join(reversed(word))
    for i, letters in enumerate(puzzle):
        line = "".join(letters)
        if line.count(word) > 0:
            return {'row': i, 'column': line.find(word), 'direction': DIR_R}
        elif line.count(backwards) > 0:
            return {'row': i, 'column': line.find(backwards), 'direction': DIR_L}
    return None


# ======================== BOX: leave this as it is ========================
for word in wordList:
    print(f"{word} {findHorizontally(myPuzz, word)}")

for rowList in myPuzz:
    print("".join([char + " " for char in rowList]))
# =============================== end of box ===============================
