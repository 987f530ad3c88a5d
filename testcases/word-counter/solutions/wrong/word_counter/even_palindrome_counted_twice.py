def mirrored(word):
    half = len(word) // 2
    return word[:half] == word[half + 1:][::-1]  # fault

def count_one_way(table, word):
    n = len(word)
    rows = len(table)
    cols = len(table[0])
    result = 0
    for r in range(rows):
        for c in range(cols):
            if "".join(table[r][c:c + n]) == word:
                result += 1
            if r + n > rows:
                continue
            for lean in (-1, 0, 1):
                if 0 <= c + lean * (n - 1) < cols:
                    if "".join(table[r + k][c + lean * k] for k in range(n)) == word:
                        result += 1
    return result

def word_counter(table, word):
    if mirrored(word):
        return count_one_way(table, word)
    return count_one_way(table, word) + count_one_way(table, word[::-1])

assert word_counter([list("noon")], "no") == 2
