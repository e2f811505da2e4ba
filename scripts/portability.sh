#!/bin/sh
# portability.sh [PLATFORM...]: builds the core for Windows, ARM and WebAssembly, runs the scenes of
# tests/portability on each, and compares their hashes with this machine's.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh
out=$PWD/build/portability

build_for() {
    platform=$1
    shift
    build tests/portability "$out/$platform" core-hashes -DCMAKE_BUILD_TYPE=Release -DWINDUP_WERROR=ON "$@"
}

run_native() {
    build_for native
    "$out/native/core-hashes"
}

run_windows() {
    build_for windows -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc
    WINEPREFIX=$out/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' \
        wine "$out/windows/core-hashes.exe"
}

run_arm() {
    build_for arm -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
        -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_EXE_LINKER_FLAGS=-static
    qemu-aarch64 "$out/arm/core-hashes"
}

run_wasm() {
    # Debian's emscripten keeps its modules here, where only Debian's own node looks.
    export NODE_PATH=/usr/share/nodejs
    build_for wasm -DCMAKE_TOOLCHAIN_FILE="$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
        -DCMAKE_EXE_LINKER_FLAGS='-sSINGLE_FILE -sALLOW_MEMORY_GROWTH'
    node "$out/wasm/core-hashes.js"
}

[ $# -gt 0 ] || set -- windows arm wasm
mkdir -p "$out"
run_native >"$out/native.txt"
for name in "$@"; do
    case $name in windows | arm | wasm) ;; *) fail "the platforms are windows, arm and wasm, not $name" ;; esac
    "run_$name" >"$out/$name.txt"
    sed -i 's/\r$//' "$out/$name.txt"
    same_lines "$name" "$out/native.txt" "$out/$name.txt"
done
