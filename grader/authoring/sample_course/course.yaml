# yaml-language-server: $schema=course.schema.json
# After each new download, run: grader course THIS_FOLDER
format: 1
roster: gradebook.csv  # your gradebook's own export
late: {penalty: 10%, cap: 50%, grace: 15 minutes, slip_days: 2}
counts: last  # or best: the attempt that scores most, after its penalty
drop_lowest: 1
extensions: {s004: 2 days}  # for every assignment
assignments:
  - {name: lab1, assignment: labs/1, source: downloads/lab1.zip, due: 2026-01-16 23:59 America/Toronto}
  - {name: lab2, assignment: labs/2, source: downloads/lab2.zip, due: 2026-01-23 23:59 America/Toronto}
  - {name: lab3, assignment: labs/3, source: downloads/lab3.zip, due: 2026-01-30 23:59 America/Toronto, weight: 2}
  # Until its download is there, an assignment is left out.
  - {name: lab4, assignment: labs/4, source: downloads/lab4.zip, due: 2026-02-06 23:59 America/Toronto}
