#!/bin/sh
# Uses Windup as a stranger would, in a scratch folder outside the checkout: from its Debian packages, from an
# install that was moved, through pkg-config, and from a git URL. It changes nothing on the system.
set -eu
checkout=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=scripts/common.sh
. "$checkout/scripts/common.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
prefix="$scratch/옮긴 폴더"
# As if neither pkg-config nor any library but libc were there.
hidden="-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DCMAKE_FIND_ROOT_PATH=$scratch/nothing
    -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY"

# plays PROGRAM [FLAG...]: its bot scores with no asset missing, and it draws. Prints the hash.
plays() {
    rm -f report.json picture.png
    quietly "$@" --headless --autoplay --seed 1 --ticks 1200 --size 320x180 --report report.json --screenshot picture.png
    { grep -q '"score": *[1-9]' report.json && grep -q '"errors": *0' report.json && [ -s picture.png ]; } ||
        fail "$1 didn't play: $(cat report.json)"
    grep -o '"hash": *"[0-9a-f]*"' report.json
}

plays_toybox() {
    hash=$(plays "$1" --mode survival --character girl)
    [ "$hash" = "${built_hash:=$hash}" ] || fail "$1 plays another game than the built one"
}

uses_plain_functions() {
    result=$("$1")
    [ "$result" = "gone at tick 32 with 0 errors" ] || fail "$1 says: $result"
}

# refuses MESSAGE COMMAND...
refuses() {
    message=$1
    shift
    if "$@" >refusal.txt 2>&1; then fail "this should be refused: $*"; fi
    tr -s ' \n' ' ' <refusal.txt | grep -q "$message" || fail "no \"$message\" in: $(cat refusal.txt)"
}

check_the_install_can_be_moved() {
    build "$checkout" "$checkout/build" all
    plays_toybox "$checkout/build/bin/toybox"
    quietly cmake --install "$checkout/build" --prefix first
    mv first "$prefix"
    plays_toybox "$prefix/bin/toybox"
    [ -s "$prefix/share/toybox/assets/sounds/music.wav" ] || fail "the sounds aren't installed"
    [ "$(cd "$prefix" && echo share/*/assets)" = share/toybox/assets ] || fail "an example's assets are installed"
    ! grep -rIlF -e "$checkout" -e "$scratch" "$prefix" || fail "those files hold an absolute path"
}

check_the_debian_packages() {
    quietly cpack --config "$checkout/build/CPackConfig.cmake" -B packages
    dpkg-deb -x packages/toybox-nightmare_*.deb game
    plays_toybox game/usr/bin/toybox-nightmare
    { [ ! -e game/usr/bin/toybox ] && [ ! "$(dpkg-deb -f packages/toybox-nightmare_*.deb Conflicts)" ]; } ||
        fail "the game can't be installed beside Debian's toybox"
    quietly desktop-file-validate game/usr/share/applications/toybox-nightmare.desktop
    [ -s game/usr/share/icons/hicolor/256x256/apps/toybox-nightmare.png ] || fail "the package has no icon"
    depends=$(dpkg-deb -f packages/toybox-nightmare_*.deb Depends)
    for wanted in libsdl2-2.0-0 libjansson4 libgl1; do
        case $depends in *"$wanted"*) ;; *) fail "the game doesn't depend on $wanted: $depends" ;; esac
    done
    for package in packages/*.deb; do
        quietly dpkg-checkbuilddeps -d "$(dpkg-deb -f "$package" Depends)" /dev/null
    done
    dpkg-deb -x packages/libwindup-dev_*.deb library
    build library/usr/share/windup/template from-package all -DCMAKE_PREFIX_PATH="$scratch/library/usr"
    plays from-package/mygame >/dev/null
}

check_each_header_alone() {
    for header in "$prefix"/include/windup/*.h; do
        name=${header##*/}
        printf '#include <windup/%s>\nint main(void) { return 0; }\n' "$name" >"alone-$name.c"
        # Without these a C++ file compiles, and then doesn't link.
        case $name in windup.h | macros.h) continue ;; esac
        grep -q '^WU_EXTERN_C_BEGIN' "$header" || fail "$name has no WU_EXTERN_C_BEGIN"
    done
    for compiler in 'gcc -std=c17' 'clang -std=c17' 'g++ -x c++ -std=c++17' 'clang++ -x c++ -std=c++20'; do
        # shellcheck disable=SC2086 # a list of words
        quietly $compiler -fsyntax-only -Wall -Wextra -Wpedantic -Wconversion -Werror -I"$prefix/include" alone-*.c
    done
}

check_only_wu_names_are_exported() {
    nm --defined-only --extern-only --format=just-symbols "$prefix"/lib*/libwindup*.a | grep -v -e ':$' -e '^$' >names
    grep -qx wu_main names || fail "nm lists no wu_main"
    ! grep -v '^wu_' names || fail "the libraries export those names"
}

check_the_template_with_the_install() {
    cp -r "$prefix/share/windup/template" "내 게임"
    refuses "DWINDUP_URL=URL to fetch it" cmake -S "내 게임" -B without -DCMAKE_DISABLE_FIND_PACKAGE_Windup=ON
    build "내 게임" from-install all -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_C_FLAGS='-Wextra -Werror' \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    grep -q -e -ffp-contract=off from-install/compile_commands.json || fail "a game doesn't get -ffp-contract=off"
    template_hash=$(plays from-install/mygame)
    quietly cmake --install from-install --prefix shipped
    rm -r "내 게임"
    [ "$(plays shipped/bin/mygame)" = "$template_hash" ] || fail "the shipped template plays another game"
}

check_pkg_config() {
    export PKG_CONFIG_PATH
    PKG_CONFIG_PATH=$(echo "$prefix"/lib*/pkgconfig)
    pkg-config --cflags windup-host | grep -q -e -ffp-contract=off || fail "a game doesn't get -ffp-contract=off"
    # pkg-config escapes spaces for a shell to read, as the one under make does.
    eval "quietly cc \"\$checkout\"/template/src/*.c -o by-hand $(pkg-config --cflags --libs windup-host)"
    [ "$(plays ./by-hand --assets "$checkout/template/assets")" = "$template_hash" ] || fail "it plays another game"
    # Every member of the library, to show that the file names all that any of them needs.
    eval "quietly cc alone-content.h.c -o content $(pkg-config --cflags windup-content) \
        -Wl,--whole-archive -lwindup_content -Wl,--no-whole-archive $(pkg-config --libs windup-content)"
    flags=$(PKG_CONFIG_LIBDIR=$scratch/nothing pkg-config --cflags --libs windup)
    eval "quietly c++ \"\$checkout\"/tests/install/core/plain_functions.cpp -o core $flags"
    uses_plain_functions ./core
    unset PKG_CONFIG_PATH
}

check_the_template_from_a_git_url() {
    # The files as they stand, committed or not.
    mkdir repository
    tar -C "$checkout" --exclude=./build --exclude=./.git -cf - . | tar -C repository --no-same-owner -xf -
    quietly git init repository
    quietly git -C repository add .
    quietly git -C repository -c user.name=test -c user.email=test -c commit.gpgsign=false commit -m Windup
    cp -r "$checkout/template" fetching
    build fetching from-git all -DWINDUP_URL="file://$scratch/repository" -DCMAKE_BUILD_TYPE=Debug
    [ "$(plays from-git/mygame)" = "$template_hash" ] || fail "it plays another game"
    quietly cmake --install from-git --prefix shipped-alone
    [ "$(echo shipped-alone/*/*)" = "shipped-alone/bin/mygame shipped-alone/share/mygame" ] ||
        fail "a game's install holds more than the game"
}

# shellcheck disable=SC2086 # a list of words
check_the_core_needs_no_other_package() {
    build "$checkout/tests/install/core" core-installed all -DCMAKE_PREFIX_PATH="$prefix" $hidden
    uses_plain_functions core-installed/plain_functions
    build "$checkout/tests/install/core" core-fetched all -DWINDUP_URL="file://$scratch/repository" $hidden
    uses_plain_functions core-fetched/plain_functions
    refuses "needs the development files of: pkg-config, libcsv" \
        cmake -S fetching -B host-hidden -DCMAKE_PREFIX_PATH="$prefix" $hidden
}

check_the_tutorial() { quietly "$checkout/scripts/tutorial.sh" follow "$scratch/tutorial"; }

for check in the_install_can_be_moved the_debian_packages each_header_alone only_wu_names_are_exported \
    the_template_with_the_install pkg_config the_template_from_a_git_url the_core_needs_no_other_package \
    the_tutorial; do
    echo "Checking: $check" | tr _ ' '
    "check_$check"
done
echo "The install works."
