#!/bin/sh
# Checks the format, the direction of includes, the shell scripts, and clang-tidy's rules on all code, tests too.
set -eu
cd "$(dirname "$0")/.."

sources() { find include src games examples tools bench tests template docs -name node_modules -prune -o -type f \( "$@" \) -print 2>/dev/null | sort; }

sources -name '*.c' -o -name '*.h' -o -name '*.cpp' | xargs clang-format --dry-run --Werror
python3 scripts/check_includes.py
{ sources -name '*.sh' && ls scripts/*.sh .ci/run; } | xargs shellcheck -x

cmake -S . -B build/lint --log-level=WARNING -DCMAKE_BUILD_TYPE=Debug -DWINDUP_TESTS=ON >/dev/null
# For a file that the build leaves out, clang-tidy takes the flags of the one most like it. A benchmark's peer that
# isn't installed can't be checked. Each file gets a process, or the analyser mistakes other calls for va_start.
{
    sed -n 's/^ *"file": "\(.*\)",*$/\1/p' build/lint/compile_commands.json
    sources -name '*.c' -o -name '*.cpp' | grep -v ^bench/peers/ | while read -r file; do echo "$PWD/$file"; done
} | sort -u |
    xargs -d '\n' -P "$(getconf _NPROCESSORS_ONLN)" -n 1 clang-tidy --quiet -p build/lint 2>build/lint/stderr ||
    { grep -v 'warnings\? generated' build/lint/stderr >&2 || true; exit 1; }
echo "Format, includes, scripts and clang-tidy: clean."
