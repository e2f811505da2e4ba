#!/bin/sh
# Checks that gcc and clang, at -O0 and -O2, give the same hashes: for the core's scenes, and for scripted runs of
# the game. Warnings are errors in all four builds.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh

play() {
    printf 'toybox %s: ' "$*"
    quietly "$bin/toybox" --headless --seed 7 --character girl --report "$bin/report.json" "$@"
    grep -o '"hash": *"[0-9a-f]*"' "$bin/report.json"
}

for compiler in gcc clang; do
    for level in O0 O2; do
        name=$compiler-$level bin=build/hash/$name/bin
        # Once, all that there is: clang warns of things that gcc doesn't.
        if [ $name = clang-O0 ]; then wanted=all; else wanted='toybox core-hashes'; fi
        build . build/hash/$name "$wanted" -DCMAKE_C_COMPILER=$compiler -DCMAKE_BUILD_TYPE=None \
            -DCMAKE_C_FLAGS=-$level -DWINDUP_TESTS=ON -DWINDUP_WERROR=ON
        {
            "$bin/core-hashes"
            play --mode classic --autoplay --ticks 3600
            play --horde 2000 --autoplay --ticks 300
            play --mode survival --script tests/portability/round.script --ticks 3600
        } >build/hash/$name.txt
        same_lines $name build/hash/gcc-O0.txt build/hash/$name.txt
    done
done
