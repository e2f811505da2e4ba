#!/bin/sh
# check.sh [TEST_FILE...]: ships the template as a user would, and then plays it and the project's own shipped games in
# Chromium, under Wine and here. `make check-shipping` has made those games. Screenshots are left in build/shipped.
set -eu
cd "$(dirname "$0")"
checkout=$(cd ../.. && pwd)
# shellcheck source=scripts/common.sh
. "$checkout/scripts/common.sh"
work=$checkout/build/shipped
game="$work/내 게임"

ship_the_template() {
    rm -rf "$work"
    quietly cmake --build "$checkout/build" -j "$jobs"
    quietly cmake --install "$checkout/build" --prefix "$work/first" --component windup
    mv "$work/first" "$work/옮긴 폴더"
    cp -r "$work/옮긴 폴더/share/windup/template" "$game"
    cp -r probe "$game"
    cp -r "$checkout/tests/pack/fixtures" "$game/probe/assets"
    cp -r ../greeter "$game"
    printf 'add_subdirectory(%s)\n' probe greeter >>"$game/CMakeLists.txt"
    quietly cmake -S "$game" -B "$game/build" -DCMAKE_PREFIX_PATH="$work/옮긴 폴더" -DWINDUP_WERROR=ON
    quietly make -C "$game" web windows dist
}

echo "Shipping the template"
ship_the_template
# `make lint` can't see the code that is for Windows alone. There abort() calls its handler like any function.
quietly clang-tidy --quiet -p "$checkout/build/ship/windows" --extra-arg=--target=x86_64-w64-mingw32 \
    --checks=-bugprone-signal-handler "$checkout"/src/content/platform/*.c
[ -d node_modules ] || quietly npm ci
[ $# -gt 0 ] || set -- ./*.test.js
# One file at a time, since they share a display.
xvfb-run -a node --test --test-concurrency=1 --test-reporter=spec "$@"
