def digit_sum(number: int) -> int:
    """Adds up the digits of a number that is 0 or more."""
    total = 0
    while number:
        total += number % 10
        number //= 10
    return total
