#!/bin/sh
# Checks that gcc and clang, at -O0 and -O2, give the same hashes: for the core's scenes, and for scripted runs of
# the game. Warnings are errors in all four builds. Then checks that a whole night survives being saved.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh

# Walks a square while it sweeps its aim round, changes weapon at each corner, and takes the first card on offer.
mkdir -p build/hash
awk 'BEGIN {
    for (tick = 5; tick < 3600; tick += 5) {
        print tick, "pointer", int(640 + 130 * cos(tick / 20)), int(360 + 110 * sin(tick / 20))
        if (tick % 180 != 5) continue
        key = substr("DWAS", int(tick / 180) % 4 + 1, 1)
        print tick, "down", key "\n" tick, "down MouseLeft\n" tick + 170, "up MouseLeft"
        print tick + 172, "tap Tab\n" tick + 174, "tap 1\n" tick + 179, "up", key
    }
}' >build/hash/round.script

play() {
    printf 'toybox %s: ' "$*"
    quietly "$bin/toybox" --headless --seed 7 --character girl --report "$bin/report.json" "$@"
    grep -q '"kills": *[1-9]' "$bin/report.json" || fail "no toy fell in: toybox $*"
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
            play --horde 1000 --autoplay --ticks 600
            play --mode survival --script build/hash/round.script --ticks 3600
        } >build/hash/$name.txt
        same_lines $name build/hash/gcc-O0.txt build/hash/$name.txt
    done
done

build . build/hash/gcc-O2 check-saves
bin=$PWD/build/hash/gcc-O2/bin
night() { "$bin/check-saves" 100 50000 "$bin/toybox" --autoplay --mode survival "$@"; }
night --seed 3 &
night --seed 4 --asset-delay 7
wait $!
