class Tank:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.litres = 0

    def fill(self, litres: int) -> int:
        spilt = max(0, self.litres + litres - self.capacity)
        self.litres += litres - spilt
        return spilt

    def drain(self, litres: int) -> None:
        if litres > self.litres:
            raise ValueError("there is not that much in the tank")
        self.litres -= litres

    def __str__(self) -> str:
        return f"{self.litres} of {self.capacity} litres"
