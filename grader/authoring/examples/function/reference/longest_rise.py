def longest_rise(numbers: list[int]) -> int:
    rises: list[list[int]] = []
    for number in numbers:
        if rises and number > rises[-1][-1]:
            rises[-1].append(number)
        else:
            rises.append([number])
    return max(map(len, rises), default=0)
