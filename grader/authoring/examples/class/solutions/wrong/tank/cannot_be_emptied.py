class Tank:
    def __init__(self, capacity):
        self.capacity = capacity
        self.litres = 0

    def fill(self, amount):
        taken = min(amount, self.capacity - self.litres)
        self.litres += taken
        return amount - taken

    def drain(self, amount):
        if amount >= self.litres:
            raise ValueError("too little")
        self.litres -= amount

    def __str__(self):
        return f"{self.litres} of {self.capacity} litres"
