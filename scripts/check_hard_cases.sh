#!/bin/sh
# Checks that each hard case that has been met has its test: hard_01_... and so on.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh

for number in $(seq -w 1 60) $(seq 62 86); do
    grep -rqE "^(Parameterized)?[Tt]est\(.*\bhard_${number}_" --exclude-dir=node_modules tests ||
        fail "no test is named hard_${number}_..."
done
