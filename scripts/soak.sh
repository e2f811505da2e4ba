#!/bin/sh
# The long forms of three quick tests, in an optimised build: two hours of each mode, random input across the
# menus, and each failed allocation played to the round's end.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh

scripts/packages.sh play test
build . build/optimised 'test-faults test-toybox-ui' -DWINDUP_TESTS=ON
export SOAK_MINUTES=120 TOYBOX_ACTIONS=200000 TICKS_AFTER_FAULT=400
build/optimised/bin/test-faults --verbose
build/optimised/bin/test-toybox-ui --verbose --filter 'random_input/*'
