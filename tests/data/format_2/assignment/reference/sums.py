import sys


def mean(numbers):
    if not numbers:
        raise ValueError("there are no numbers")
    total = 0
    for number in numbers:
        total += number
    return total / len(numbers)


def save(numbers, name):
    with open("unit.txt") as unit, open(name, "w") as file:
        print(round(mean(numbers), PLACES), unit.read(), file=file)


if __name__ == "__main__":
    save([int(word) for word in open(sys.argv[1]).read().split()], input())
