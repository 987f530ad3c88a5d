import csv
import sys

if len(sys.argv) != 3:
    sys.exit("Give the file to read and the file to write.")
totals: dict[str, int] = {}
with open(sys.argv[1], newline="") as source:
    for row in csv.DictReader(source):
        totals[row["month"]] = totals.get(row["month"], 0) + int(row["mm"])
with open(sys.argv[2], "w", newline="") as target:
    csv.writer(target).writerows([("month", "total"), *totals.items()])
