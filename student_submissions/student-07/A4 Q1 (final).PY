# Word search, problem 1: place a word
# Student Seven, déjà vu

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
    fits = True
    count = 0
    while fits == True and count < len(word):
        if col + count >= numSize:
            fits = False
        elif puzzle[row][col + count] == ".":
            count = count + 1
        elif puzzle[row][col + count] == word[count]:
            count = count + 1
        else:
            fits = False
    if fits == True:
        while count > 0:
            count = count - 1
            puzzle[row][col + count] = word[count]
    return fits


# ======================== BOX: leave this as it is ========================
for words in wordList:
    print(willWordFitH(myPuzz, *words))

for rowList in myPuzz:
    print("".join([char + " " for char in rowList]))
# =============================== end of box ===============================
