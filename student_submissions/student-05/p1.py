# Word search, problem 1: place a word
# Your name:

# ======================== BOX: leave this as it is ========================
numSize = int(input())
numRows = int(input())
wordList = []
for i in range(numRows):
    wordList.append([int(part) if place else part for place, part in enumerate(input().split())])
myPuzz = [["."] * numSize for _ in range(numSize)]
# =============================== end of box ===============================


# Your work goes between the two boxes.
def willWordFitH(puzzle, word, row, col):
    line = puzzle[row]
    if len(word) > len(line):
        return False
    clashes = 0
    for n, ch in enumerate(word):
        if line[col + n] != '.' and line[col + n] != ch:
            clashes += 1
    if clashes > 0:
        return False
    for n, ch in enumerate(word):
        line[col + n] = ch
    return True


# ======================== BOX: leave this as it is ========================
for words in wordList:
    print(willWordFitH(myPuzz, *words))

for rowList in myPuzz:
    print("".join([char + " " for char in rowList]))
# =============================== end of box ===============================
