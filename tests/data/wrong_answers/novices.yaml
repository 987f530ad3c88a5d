# Model-written. Each exercise has an instructor's short reference, a beginner's right program, and
# mistakes to make in that program, one at a time, as [the right text, the wrong text].
average:
  values: [{list: {int: [0, 100]}, length: [1, 6]}]
  reference: sum(marks) / len(marks)
  program: |
    def average(marks):
        total = 0
        count = 0
        for mark in marks:
            total = total + mark
            count = count + 1
        return total / count
  mistakes:
    - [total + mark, mark]
    - [count = 0, count = 1]
    - [return total / count, 'print("The average is", total / count)']
    - [mark in marks, mark in range(marks)]
largest:
  values: [{list: {int: [-20, 20]}, length: [1, 6]}]
  reference: max(numbers)
  program: |
    def largest(numbers):
        best = numbers[0]
        for i in range(len(numbers)):
            if numbers[i] > best:
                best = numbers[i]
        return best
  mistakes:
    - ["best = numbers[0]", best = 0]
    - ["best = numbers[i]", best = i]
    - ["> best", "> numbers[i - 1]"]
    - [range(len(numbers)), numbers]
vowels:
  values: [{choice: [Apple, sky, "Our Island", queue, "", BANANA, "e", rhythm and blues]}]
  reference: sum(letter in "aeiou" for letter in text.lower())
  program: |
    def vowels(text):
        count = 0
        for letter in text.lower():
            if letter in "aeiou":
                count += 1
        return count
  mistakes:
    - [text.lower(), text]
    - [count += 1, count =+ 1]
    - [letter in "aeiou", letter == "a" or "e" or "i" or "o" or "u"]
    - ["    return", "        return"]
years:
  values: [{int: [100, 300]}, {int: [100, 900]}]
  reference: next(n for n in range(99) if balance * 1.07 ** n >= goal)
  program: |
    def years(balance, goal):
        passed = 0
        while balance < goal:
            interest = balance * 0.07
            balance = balance + interest
            passed = passed + 1
        return passed
  mistakes:
    - [passed = 0, passed = 1]
    - ["0.07", "0.7"]
    - [balance < goal, balance > goal]
digit_sum:
  values: [{int: [0, 9999]}]
  reference: sum(map(int, str(n)))
  program: |
    def digit_sum(n):
        total = 0
        while n > 0:
            digit = n % 10
            total += digit
            n = n // 10
        return total
  mistakes:
    - [n % 10, n / 10]
    - [n > 0, n > 10]
    - [total += digit, total += n]
    - [n // 10, n / 10]
factorial:
  values: [{int: [0, 9]}]
  reference: 1 if n < 2 else n * factorial(n - 1)
  program: |
    def factorial(n):
        result = 1
        for i in range(1, n + 1):
            result = result * i
        return result
  mistakes:
    - [result = 1, result = 0]
    - [n + 1, n]
    - [result * i, result * n]
power:
  values: [{int: [1, 6]}, {int: [0, 6]}]
  reference: base ** exponent
  program: |
    def power(base, exponent):
        if exponent == 0:
            return 1
        smaller = power(base, exponent - 1)
        return base * smaller
  mistakes:
    - [exponent - 1, exponent]
    - [return 1, return base]
    - [return base * smaller, base * smaller]
words:
  values: [{choice: [a b, "to be or not", one, " lead", "trail ", "two  gaps", "", x y z]}]
  reference: text.split()
  program: |
    def words(text):
        found = []
        word = ""
        for letter in text:
            if letter != " ":
                word += letter
            elif word:
                found.append(word)
                word = ""
        if word:
            found.append(word)
        return found
  mistakes:
    - ["    if word:\n        found.append(word)\n    return", "    return"]
    - ["            word = \"\"\n", ""]
    - ["elif word:", "else:"]
is_prime:
  values: [{int: [0, 50]}]
  reference: n > 1 and all(n % d for d in range(2, n))
  program: |
    def is_prime(n):
        if n < 2:
            return False
        for divisor in range(2, n):
            if n % divisor == 0:
                return False
        return True
  mistakes:
    - ["range(2, n)", "range(1, n)"]
    - [n % divisor, n / divisor]
    - ["    return True", "        else:\n            return True"]
    - [n < 2, n < 1]
tally:
  values: [{list: {choice: [a, b, c]}, length: [0, 6]}]
  reference: "{item: items.count(item) for item in items}"
  program: |
    def tally(items):
        counts = {}
        for item in items:
            if item in counts:
                counts[item] += 1
            else:
                counts[item] = 1
        return counts
  mistakes:
    - ["] = 1", "] = 0"]
    - [item in counts, item in items]
    - ["{}", "[]"]
letter:
  values: [{choice: [0, 45, 59, 60, 61, 69, 70, 75, 79, 80, 85, 89, 90, 91, 100]}]
  reference: '"FDCBA"[min(max(mark // 10 - 5, 0), 4)]'
  program: |
    def letter(mark):
        if mark >= 90:
            grade = "A"
        elif mark >= 80:
            grade = "B"
        elif mark >= 70:
            grade = "C"
        elif mark >= 60:
            grade = "D"
        else:
            grade = "F"
        return grade
  mistakes:
    - [mark >= 70, mark > 70]
    - [elif mark >= 80, if mark >= 80]
    - [grade = "D", grade == "D"]
palindrome:
  values: [{choice: [level, Anna, ab, abca, a, noon, abb, Refer, xyzx]}]
  reference: word.lower() == word.lower()[::-1]
  program: |
    def palindrome(word):
        word = word.lower()
        backwards = word[::-1]
        if word == backwards:
            return True
        else:
            return False
  mistakes:
    - [word = word.lower(), word.lower()]
    - ["word[::-1]", reversed(word)]
    - [return True, return "True"]
evens:
  values: [{list: {int: [0, 9]}, length: [0, 6]}]
  reference: sorted(n for n in numbers if n % 2 == 0)
  program: |
    def evens(numbers):
        kept = []
        for number in numbers:
            if number % 2 == 0:
                kept.append(number)
        kept.sort()
        return kept
  mistakes:
    - [kept.append(number), kept = kept.append(number)]
    - [kept.sort(), sorted(kept)]
    - ["    kept = []\n    for number in numbers:\n", "    for number in numbers:\n        kept = []\n"]
spread:
  values: [{list: {int: [-30, 30]}, length: [1, 6]}]
  reference: max(readings) - min(readings)
  program: |
    def spread(readings):
        low = readings[0]
        high = readings[0]
        for reading in readings:
            if reading < low:
                low = reading
            if reading > high:
                high = reading
        return high - low
  mistakes:
    - ["readings[0]", "0"]
    - [reading > high, reading > low]
    - [high - low, low - high]
median:
  values: [{list: {int: [0, 30]}, length: [1, 6]}]
  reference: (sorted(xs)[len(xs) // 2] + sorted(xs)[~(len(xs) // 2)]) / 2
  program: |
    def median(xs):
        ordered = sorted(xs)
        middle = len(ordered) // 2
        if len(ordered) % 2 == 1:
            return ordered[middle]
        return (ordered[middle - 1] + ordered[middle]) / 2
  mistakes:
    - ["// 2", "/ 2"]
    - [middle - 1, middle + 1]
    - ["(ordered[middle - 1] + ordered[middle])", "ordered[middle - 1] + ordered[middle]"]
    - [sorted(xs), xs]
longest_run:
  values: [{list: {int: [0, 1]}, length: [0, 8]}]
  reference: max(map(len, "".join(map(str, flips)).split("0")))
  program: |
    def longest_run(flips):
        longest = 0
        current = 0
        for flip in flips:
            if flip == 1:
                current += 1
                if current > longest:
                    longest = current
            else:
                current = 0
        return longest
  mistakes:
    - ["        else:\n            current = 0\n", ""]
    - [return longest, return current]
    - [longest = current, current = longest]
# These two are scripts, whose values are the lines of their input.
minutes:
  values: [{int: [0, 600]}]
  reference: |
    print("{} h {} min".format(*divmod(int(input("Minutes: ")), 60)))
  program: |
    total = int(input("Total "))
    hours = total // 60
    rest = total % 60
    print(hours, "h", rest, "min")
  mistakes:
    - [total // 60, total / 60]
    - [int(input("Total ")), input("Total ")]
    - [total % 60, total - hours]
countdown:
  values: [{int: [1, 9]}]
  reference: |
    print(*range(int(input()), 0, -1), "Go", sep="\n")
  program: |
    n = int(input())
    while n > 0:
        print(n)
        n = n - 1
    print("Go")
  mistakes:
    - [n > 0, n >= 0]
    - [print("Go"), '    print("Go")']
    - ["    print(n)\n    n = n - 1", "    n = n - 1\n    print(n)"]
