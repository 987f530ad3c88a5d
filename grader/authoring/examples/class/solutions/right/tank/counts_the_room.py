class Tank:
    def __init__(self, size):
        self._size = self._room = size

    @property
    def litres(self):
        return self._size - self._room

    def fill(self, amount):
        taken = min(amount, self._room)
        self._room -= taken
        return amount - taken

    def drain(self, amount):
        if self._room + amount > self._size:
            raise ValueError
        self._room += amount

    def __str__(self):
        return "%d of %d litres" % (self.litres, self._size)
