def holds(answer: list[int], count: int, highest: int) -> None:
    assert isinstance(answer, list), "The answer should be a list."
    assert len(answer) == count, f"The list's length should be {count}."
    assert all(n in range(1, highest + 1) for n in answer), f"Balls go from 1 to {highest}."
    assert len(set(answer)) == count, "No ball should come twice."
    assert answer == sorted(answer), "The balls should be in rising order."
