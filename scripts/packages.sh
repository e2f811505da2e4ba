#!/bin/sh
# packages.sh GROUP...: installs the system packages of each group that are missing, on Debian and Ubuntu.
# Elsewhere it names them, and leaves the build to say if one is lacking.
set -eu

compiling='gcc libc6-dev cmake ninja-build'

packages_of() {
    case $1 in
    play) echo "$compiling" pkg-config libsdl2-dev libcglm-dev \
        libstb-dev libjansson-dev libcsv-dev libassimp-dev libmeshoptimizer-dev \
        libsndfile1-dev libexpat1-dev zlib1g-dev libzstd-dev \
        libgl1 libegl1 libgles2 libgl1-mesa-dri libegl-mesa0 \
        fonts-cherrybomb fonts-dosis fonts-nanum fonts-mplus ;;
    pack) echo libharfbuzz-dev ;;
    web) echo "$(packages_of shipping)" emscripten nodejs ;;
    windows) echo "$(packages_of shipping)" gcc-mingw-w64-x86-64-win32 ;;
    dist) echo "$(packages_of shipping)" g++ ;;
    shipping) echo "$(packages_of play) $(packages_of pack)" python3 dpkg-dev ;;
    test) echo "$(packages_of pack)" libcriterion-dev g++ librecast-dev libunibreak-dev python3 xvfb xauth xdotool tiled ;;
    lint) echo clang-format clang-tidy python3 shellcheck ;;
    peers) echo g++ libboost-dev librecast-dev libnanoflann-dev ;;
    deb) echo dpkg-dev file ;;
    check-install) echo g++ clang git desktop-file-utils ;;
    check-shipping) echo chromium wine wine64 xvfb xauth xdotool unzip clang-19 clang-tidy \
        "$(command -v npm >/dev/null || echo npm)" ;;
    check-hash) echo clang ;;
    fuzz) echo clang libclang-rt-dev ;;
    coverage) echo gcovr ;;
    limits) echo time ;;
    portability) echo "$compiling" gcc-mingw-w64-x86-64 wine wine64 gcc-aarch64-linux-gnu libc6-dev-arm64-cross \
        qemu-user emscripten nodejs ;;
    *) echo "packages.sh: there is no group $1" >&2 && exit 2 ;;
    esac
}

is_installed() { dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed; }

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

install_missing() {
    missing=
    for package in "$@"; do is_installed "$package" || missing="$missing $package"; done
    [ "$missing" ] || return 0
    echo "Installing the system packages that are missing:$missing"
    as_root apt-get update -qq
    # shellcheck disable=SC2086 # a list of words
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
}

# Debian 12 has no EnTT, and conda-forge has.
install_entt() {
    [ ! -d build/peers/include/entt ] && [ ! -d /usr/include/entt ] || return 0
    if command -v apt-cache >/dev/null && apt-cache show libentt-dev >/dev/null 2>&1; then
        install_missing libentt-dev
    elif command -v micromamba >/dev/null; then
        echo "Installing EnTT from conda-forge into build/peers"
        micromamba create -y -q -p "$PWD/build/peers" -c conda-forge entt >/dev/null || echo "EnTT is left out."
    else
        echo "EnTT is left out. To compare with it, install micromamba, or put its headers in build/peers/include."
    fi
}

wanted=
for group in "$@"; do wanted="$wanted $(packages_of "$group")"; done
if command -v dpkg-query >/dev/null && command -v apt-get >/dev/null; then
    # shellcheck disable=SC2086 # a list of words
    install_missing $wanted
else
    echo "This needs your system's counterparts of these Debian packages:$wanted"
fi
case " $* " in *" peers "*) install_entt ;; esac
