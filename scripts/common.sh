# shellcheck shell=sh
# For the check scripts to source.

jobs=$(getconf _NPROCESSORS_ONLN)

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Runs a command, and shows what it printed only if it fails.
quietly() {
    printed=$("$@" 2>&1) || fail "$*
$(printf '%s\n' "$printed" | grep -v '^\[[0-9]*/[0-9]*\] ')"
}

# build SOURCE FOLDER TARGETS [CMAKE_FLAG...]
build() {
    build_source=$1 build_folder=$2 build_targets=$3
    shift 3
    quietly cmake -S "$build_source" -B "$build_folder" "$@"
    # shellcheck disable=SC2086 # a list of words
    quietly cmake --build "$build_folder" -j "$jobs" --target $build_targets
}

# same_lines NAME EXPECTED_FILE FILE
same_lines() {
    [ -s "$2" ] || fail "$2 is empty"
    cmp -s "$2" "$3" || fail "$1 differs, first at:
$(diff "$2" "$3" | grep -m1 '^<')
$(diff "$2" "$3" | grep -m1 '^>')"
    echo "$1: $(wc -l <"$3") hashes agree; the last is $(tail -n 1 "$3")"
}
