def fahrenheit(celsius):
    return celsius * 9 // 5 + 32


boiling = fahrenheit(100)
