import random
import string

first = int(random.choice(string.digits))
second = int(random.choice(string.digits))
while int(input(f"What is {first} + {second}? ")) != first + second:
    print("Try again.")
print("Well done!")
