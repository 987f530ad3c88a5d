def longest_rise(numbers):
    # Return the length of the longest stretch in which each number is larger than the last.
    pass
