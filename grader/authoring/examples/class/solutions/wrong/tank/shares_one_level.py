class Tank:
    litres = 0

    def __init__(self, capacity):
        self.capacity = capacity
        Tank.litres = 0

    def fill(self, amount):
        taken = min(amount, self.capacity - Tank.litres)
        Tank.litres += taken
        return amount - taken

    def drain(self, amount):
        if amount > Tank.litres:
            raise ValueError("too little")
        Tank.litres -= amount

    def __str__(self):
        return f"{Tank.litres} of {self.capacity} litres"
