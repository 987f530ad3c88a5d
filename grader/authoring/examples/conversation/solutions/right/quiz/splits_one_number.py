import random

tens, ones = divmod(random.randrange(100), 10)
while True:
    print(f"Add these up: {tens}+{ones}")
    if input() == str(tens + ones):
        break
    print("No, try again.")
print("Yes, well done.")
