#!/bin/bash
# Usage: scripts/fuzz.sh SECONDS [TARGET...]
#
# Builds the readers with clang, libFuzzer and the sanitizers in build/fuzz, and runs each target (by default all in
# tests/fuzz/seeds.txt) for that long. Each keeps its corpus from run to run. An input that finds a fault is left in
# build/fuzz/found: mend the fault, and move the input to tests/fuzz/found, where the tests replay it.
set -euo pipefail
shopt -s nullglob
cd "$(dirname "$0")/.."

if [[ ! ${1:-} =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: scripts/fuzz.sh SECONDS [TARGET...]" >&2
    exit 2
fi
seconds=$1
shift
targets=${*:-$(cut -d' ' -f1 tests/fuzz/seeds.txt | uniq)}
build=build/fuzz

scripts/packages.sh play test fuzz
cmake -S . -B $build -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_C_FLAGS=-O1 -DWINDUP_TESTS=ON -DWINDUP_MODELS=OFF \
    -DWINDUP_SANITIZE=fuzzer-no-link,address,undefined > /dev/null
cmake --build $build --target windup-fuzz --parallel "$(nproc)" > /dev/null

# Each run writes a file, and a disk would be the slowest part of it.
folder=$(mktemp -d -p /dev/shm 2> /dev/null || mktemp -d)
trap 'rm -rf "$folder"' EXIT
status=0
for target in $targets; do
    corpus=$build/corpus/$target
    log=$build/$target.log
    mkdir -p "$corpus" $build/found
    while read -r name pattern; do
        [[ $name == "$target" ]] || continue
        for seed in $pattern; do cp "$seed" "$corpus/${seed//\//-}"; done
    done < tests/fuzz/seeds.txt

    if FUZZ_TARGET=$target FUZZ_FOLDER=$folder $build/bin/windup-fuzz "$corpus" -max_total_time="$seconds" \
        -dict=tests/fuzz/words.dict -timeout=10 -rss_limit_mb=2048 -artifact_prefix="$build/found/$target-" 2> "$log"; then
        echo "$target: $(grep -E '^#[0-9]+\s+DONE' "$log" | awk '{print substr($1, 2), "runs,", $4, "edges"}'), no fault"
    else
        echo "$target: FAULT; see $log"
        grep -E 'SUMMARY|^broken|^set FUZZ|Test unit written' "$log" || true
        status=1
    fi
done
exit $status
