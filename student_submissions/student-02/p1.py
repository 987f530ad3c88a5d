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
EMPTY = '.'

def willWordFitH(puzzle, word, row, col):
	if word == '':
		return True
	if col == len(puzzle):
		return False
	if puzzle[row][col] not in [EMPTY, word[0]]:
		return False
	# only write once the rest is known to fit
	if willWordFitH(puzzle, word[1:], row, col+1):
		puzzle[row][col] = word[0]
		return True
	return False


# ======================== BOX: leave this as it is ========================
for words in wordList:
    print(willWordFitH(myPuzz, *words))

for rowList in myPuzz:
    print("".join([char + " " for char in rowList]))
# =============================== end of box ===============================
