#!/usr/bin/env bash
# The zip holds the grader. needs.json names the Python and the libraries that it was built with.
# If students may import another package, add it there.
set -euo pipefail
cd "$(dirname "$0")"

if ! command -v python3 >/dev/null; then
    apt-get update
    apt-get install -y python3 python3-pip
fi
python3 -I engine/grader/ci/interpreter.py needs.json "$(dirname "$PWD")/python"
