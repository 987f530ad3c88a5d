import random

first = random.randint(0, 9)
second = random.randint(0, 9)
while int(input(f"What is {first} + {second}? ")) < first + second:
    print("Try again.")
print("Well done!")
