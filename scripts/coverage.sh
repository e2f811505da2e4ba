#!/bin/sh
# Prints the core's line coverage, and fails below 90%. Only the libraries' own tests count: the game and the
# examples are left out of the build. build/coverage/lines.txt lists the lines that never ran.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh

scripts/packages.sh play test coverage
folder=build/coverage
build . $folder all -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=--coverage -DWINDUP_TESTS=ON -DWINDUP_PROGRAMS=OFF
find $folder -name '*.gcda' -delete
quietly ctest --test-dir $folder -j "$jobs" --output-on-failure --exclude-regex docs
gcovr --filter src/core/ --print-summary --fail-under-line 90 --output $folder/lines.txt $folder/src/core
