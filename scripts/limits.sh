#!/bin/sh
# Times the refusal of what is past a limit, and the growth of what is within one, in an optimised build.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh

scripts/packages.sh play test limits
build . build/optimised 'toybox fill-world' -DWINDUP_TESTS=ON
tests/limits/measure.py build/optimised/bin
