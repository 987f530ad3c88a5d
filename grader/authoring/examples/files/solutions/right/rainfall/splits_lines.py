import sys

if len(sys.argv) != 3:
    print("Usage: rainfall.py IN OUT")
    sys.exit(1)
rows = [line.strip().split(",") for line in open(sys.argv[1])][1:]
out = open(sys.argv[2], "w")
out.write("month,total\n")
for month in dict(rows):
    print(month, sum(int(mm) for name, mm in rows if name == month), sep=",", file=out)
