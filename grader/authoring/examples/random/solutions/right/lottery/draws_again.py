import random


def draw(count: int, highest: int) -> list[int]:
    balls: set[int] = set()
    while len(balls) < count:
        balls.add(int(random.random() * highest) + 1)
    return sorted(balls)
