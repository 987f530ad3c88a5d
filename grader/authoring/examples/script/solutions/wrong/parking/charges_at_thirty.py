minutes = int(input("How long? "))
due = 0
if minutes >= 30:
    due = (minutes + 59) // 60 * 1.5
if due > 12:
    due = 12
print("Amount due: %.2f" % due)
