#!/bin/sh
# Runs the game under ThreadSanitizer: the crowd on four threads, then the window's loop, where assets are read
# in the background and the mixer has a thread of its own.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh

scripts/packages.sh play
build . build/threads toybox -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS='-O1 -g1' -DWINDUP_SANITIZE=thread
profile=$(mktemp -d)
trap 'rm -rf "$profile"' EXIT
# Mesa isn't instrumented, so it is kept to one thread.
export TSAN_OPTIONS=halt_on_error=1 LP_NUM_THREADS=0 MESA_SHADER_CACHE_DISABLE=true
export SDL_VIDEODRIVER=offscreen SDL_AUDIODRIVER=dummy

play() {
    quietly build/threads/bin/toybox --autoplay --threads 4 --size 160x90 --profile "$profile" "$@"
    echo "toybox $*: no race"
}

play --headless --horde 20000 --ticks 120
play --ticks 3
play --character girl --ticks 1200
