#!/usr/bin/env bash
# The zip holds the grader and its libraries, so only Python is needed.
# If students may import a package such as numpy, install it here: apt-get install -y python3-numpy
set -euo pipefail

if ! command -v python3 >/dev/null; then
    apt-get update
    apt-get install -y python3
fi
python3 -I -c 'import sys; sys.exit("Choose a base image with Python 3.10 or later." if sys.version_info < (3, 10) else 0)'
