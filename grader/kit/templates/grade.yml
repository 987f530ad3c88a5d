# Grades the students whose files changed, or everyone if the assignment did or it is run by hand.
# .github/grader holds solutions and hidden cases: no student may read this repository.
name: Grade

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

env:
  SOURCE: $source
  PASS_MARK: $pass_mark
  ASSIGNMENT: $assignment
  INSTALL_FROM: $install_from
  LIBRARIES: $libraries

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: $python
      - name: Install the assignment's libraries
        run: echo "$LIBRARIES" | xargs -r python -I -m pip install --quiet
      - name: Install the grader
        # -I keeps a student's file from standing in for a module.
        run: python -I -m pip install --quiet "$INSTALL_FROM"
      - name: Grade
        env:
          BEFORE: ${{ github.event.pull_request.base.sha || github.event.before }}
        # The results lie outside the checkout, where no commit can plant a cache or overrides.
        run: >-
          python -I -m grader grade "./$SOURCE" --assignment "$ASSIGNMENT"
          --changed-since "$BEFORE" --fail-under "$PASS_MARK" --require-sandbox
          --out "$RUNNER_TEMP/reports"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: reports
          path: ${{ runner.temp }}/reports
          if-no-files-found: ignore
