#!/bin/bash
# Draws the UI's icons (assets/icons) and the desktop icon from prefabs. Run it after changing one of them.
# usage: draw.sh WINDUP_VIEW. It needs ImageMagick.
set -euo pipefail
view=$(realpath "${1:?usage: draw.sh WINDUP_VIEW}")
cd "$(dirname "$0")/.."
shot=$(mktemp --suffix .png)
trap 'rm -f "$shot"' EXIT

# draw PNG PREFAB [FLAGS]: the prefab fills a square, with a dark outline that parts it from any background.
draw() {
  "$view" "${@:2}" --transparent --quality high --detail near --lighting day --size 768x768 -o "$shot" >/dev/null
  convert "$shot" -trim +repage -resize 476x476 -background none -gravity center -extent 512x512 \
    \( +clone -channel A -morphology Dilate Disk:14 +channel -fill '#241a33' -colorize 100 \) \
    +swap -composite -resize 256x256 -depth 8 -strip -quality 95 "$1"
}

# icon PREFAB [FLAGS]
icon() {
  draw "assets/icons/$(basename "$1" .json).png" "$@"
}

mkdir -p assets/icons
for prefab in icons/*.json; do
  icon "$prefab" --yaw 0 --pitch 4
done
for prefab in assets/characters/sheep.json assets/enemies/*.json assets/props/clock.json; do
  icon "$prefab" --yaw -6 --pitch 10
done
icon assets/characters/girl.json --yaw 8 --pitch 0 --look-at 0,1.45,0 --distance 3.2
icon assets/characters/boy.json --yaw 8 --pitch 0 --look-at 0,1.43,0 --distance 2.8
draw toybox.png icons/desktop/toybox.json --yaw 0 --pitch 4
cp assets/icons/key.png ../../cmake/ship/icon.png
