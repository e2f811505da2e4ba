#!/bin/sh
# Checks that the tests hard_01_... to hard_36_... are all there.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh

for number in $(seq -w 1 36); do
    grep -rqE "^(Parameterized)?Test\(.*\bhard_${number}_" tests || fail "no test is named hard_${number}_..."
done
