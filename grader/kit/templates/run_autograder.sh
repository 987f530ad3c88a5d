#!/usr/bin/env bash
set -euo pipefail
cd "${AUTOGRADER_ROOT:-/autograder}"

# Whatever goes wrong after this, the student is told that the score is not a mark.
mkdir -p results
cp source/fallback.json results/results.json

# Student code runs as nobody, who may read the engine and nothing else here.
chmod go-rwx source/assignment results submission
if [ -e submission_metadata.json ]; then chmod go-rwx submission_metadata.json; fi
chmod go=x . source
chmod -R go=rX source/engine

# setup.sh has made this one, unless the image's own would do.
PATH="$PWD/python/venv/bin:$PATH"
if python3 -I -X utf8 source/engine/start.py "$PWD" "$PWD/results/.partial"; then
    mv results/.partial results/results.json
else
    echo "The grader failed with status $?. The fallback result stands."
    rm -f results/.partial
fi
