import sys

if len(sys.argv) != 3:
    sys.exit("Two names, please")
totals = {}
for line in open(sys.argv[1]).readlines()[1:]:
    month, mm = line.split(",")
    totals[month] = int(mm)
with open(sys.argv[2], "w") as out:
    out.write("month,total\n")
    for month in totals:
        out.write(f"{month},{totals[month]}\n")
