#!/bin/sh
# Reads docs/tutorial.md as its reader does.
#
#   tutorial.sh files FOLDER    writes the game's files there, as they are at the end of the page
#   tutorial.sh follow FOLDER   follows the page in that empty folder: every command and file, in order
#
# A file is a code block after a line that ends "as `PATH`:", or for more of it, "to the end of `PATH`:".
set -eu
windup=$(cd "$(dirname "$0")/.." && pwd)

# Prints the page as a shell script; with 0, without its commands.
as_script() {
    awk -v commands="$1" '
        /^```/ && open { if (path) print "END_OF_FILE"; open = 0; path = last = ""; next }
        /^```/ {
            open = 1
            if (match(last, /(as|to the end of) `[^`]+`:$/)) {
                split(substr(last, RSTART), words, "`")
                path = words[2]
                print "cat " (words[1] == "as " ? ">" : ">>") path " <<\047END_OF_FILE\047"
            }
            run = commands && $0 == "```sh"
            next
        }
        open && path { print; next }
        open { if (run && NF) print $0 " || exit"; next } # sh -e would pass over a failure before &&
        NF { last = $0 }
    ' "$windup/docs/tutorial.md"
}

case ${1-}:$# in
files:2)
    mkdir -p "$2/assets/ui" && cd "$2"
    as_script 0 | sh -e
    ;;
follow:2)
    # The page starts in the clone and works beside it. With no display, each run of the game ends by itself.
    mkdir -p "$2" && cd "$2" && ln -s "$windup" windup && cd windup
    unset DISPLAY WAYLAND_DISPLAY
    TMPDIR=$(cd .. && pwd) sh -exc "$(as_script 1)"
    ;;
*) echo "usage: tutorial.sh files|follow FOLDER" >&2 && exit 2 ;;
esac
