minutes = int(input("How long? "))
due = 0
if minutes > 30:
    while minutes > 0 and due < 12:
        due += 1.5
        minutes -= 60
print("Amount due: %.2f" % due)
