def fahrenheit(celsius: float) -> float:
    return celsius * 9 / 5 + 32


boiling = fahrenheit(100)
