def digit_sum(number):
    """The last digit, plus the sum of the others."""
    if number < 10:
        return number
    return number % 10 + digit_sum(number // 10)
