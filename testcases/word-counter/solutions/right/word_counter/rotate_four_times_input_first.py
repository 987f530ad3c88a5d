wanted = input("Which word? ")


def word_counter(letters, text):
    n = len(text)
    hits = 0
    for turn in range(4):
        for r in range(len(letters)):
            for c in range(len(letters[0]) - n + 1):
                if list(letters[r][c:c + n]) == list(text):
                    hits += 1
                if r + n <= len(letters):
                    if [letters[r + k][c + k] for k in range(n)] == list(text):
                        hits += 1
        letters = list(zip(*letters[::-1]))
    return hits // 2 if text == text[::-1] else hits


print(word_counter([list("tea"), list("eat"), list("ate")], wanted))
