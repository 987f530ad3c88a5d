# Runs the public checks on one student's repository. It holds no hidden case.
# Whoever can push here can edit this file, so take its result as advice, not as a mark.
name: Check

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

env:
  SOURCE: $source
  PASS_MARK: $pass_mark
  LIBRARIES: $libraries

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: $python
      - name: Install the assignment's libraries
        run: echo "$LIBRARIES" | xargs -r python -I -m pip install --quiet
      - name: Check the work
        run: python -I check.pyz "./$SOURCE" --fail-under "$PASS_MARK" --out "$RUNNER_TEMP/reports"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: reports
          path: ${{ runner.temp }}/reports
          if-no-files-found: ignore
