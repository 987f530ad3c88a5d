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
    span = slice(col, col + len(word))
    cells = puzzle[row][span]
    ok = len(cells) == len(word) and all(c in (".", w) for c, w in zip(cells, word))
    if ok:
        puzzle[row][span] = word
    return ok


# ======================== BOX: leave this as it is ========================
for words in wordList:
    print(willWordFitH(myPuzz, *words))

for rowList in myPuzz:
    print("".join([char + " " for char in rowList]))
# =============================== end of box ===============================
