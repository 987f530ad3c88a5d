format: 1
title: A first course
roster: gradebook.csv
late: {penalty: 10%, cap: 50%, grace: 15 minutes, slip_days: 3}
counts: best
drop_lowest: 1
extensions: {007: 2 days}
assignments:
  - {name: lab1, assignment: labs/1, source: downloads/lab1.zip, due: 2026-01-31 23:59 America/Toronto, weight: 2}
  - name: Lab 2
    assignment: word-counter
    source: downloads\lab2.zip
    column: Word counter
    out_of: 12.5
