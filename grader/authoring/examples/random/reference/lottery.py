import random


def draw(count: int, highest: int) -> list[int]:
    return sorted(random.sample(range(1, highest + 1), count))
