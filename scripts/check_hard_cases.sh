#!/bin/sh
# Checks that each hard case has a test named hard_NN_..., in C or in tests/shipped.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh

for number in $(seq -w 1 36) 67 83 84 85; do
    grep -rqE "^(Parameterized)?[Tt]est\(.*\bhard_${number}_" --exclude-dir=node_modules tests ||
        fail "no test is named hard_${number}_..."
done
