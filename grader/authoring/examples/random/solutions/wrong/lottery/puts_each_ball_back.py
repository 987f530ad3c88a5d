import random


def draw(count: int, highest: int) -> list[int]:
    return sorted(random.randint(1, highest) for _ in range(count))
