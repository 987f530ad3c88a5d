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
    # too long?
    if col + len(word) > len(puzzle[row]):
        return False

    # anything in the way?
    for i in range(len(word)):
        if puzzle[row][col + i] != "." and puzzle[row][col + i] != word[i]:
            return False

    for i in range(len(word)):
        puzzle[row][col + i] = word[i]
    return True


# ======================== BOX: leave this as it is ========================
for words in wordList:
    print(willWordFitH(myPuzz, *words))

for rowList in myPuzz:
    print("".join([char + " " for char in rowList]))
# =============================== end of box ===============================
