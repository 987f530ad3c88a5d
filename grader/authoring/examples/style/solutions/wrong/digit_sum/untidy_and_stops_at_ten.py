import math


def digit_sum(number):
    """Adds up the digits."""
    total=0
    while number > 10:
        total += number % 10
        number //= 10
    return total + number
