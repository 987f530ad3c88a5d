def count_in(text, word):
    count = 0
    i = 0
    while i < len(text):
        if text[i:i + len(word)] == word:
            count += 1
            # the last letter may begin the next match
            i += len(word) - 1  # fault
        else:
            i += 1
    return count


def columns(rows):
    return " ".join("".join(column) for column in zip(*rows))


def slant(rows):
    return [" " * i + row + " " * (len(rows) - i) for i, row in enumerate(rows)]


def word_counter(matrix, word):
    if len(word) < 2:
        return sum(row.count(word) for row in matrix)
    rows = ["".join(row) for row in matrix]
    texts = [" ".join(rows), columns(rows), columns(slant(rows)), columns(slant(rows[::-1]))]
    return sum(count_in(text, w) for text in texts for w in {word, word[::-1]})


def main():
    word = input("word: ")
    print(word_counter([list("dog"), list("ogd")], word))


main()
