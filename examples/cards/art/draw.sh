#!/bin/sh
# Draws the game's pictures from the SVG files here, at twice their size. It needs rsvg-convert (librsvg2-bin).
set -eu
cd "$(dirname "$0")"
for source in */*.svg; do
    mkdir -p "../assets/$(dirname "$source")"
    rsvg-convert --zoom 2 --output "../assets/${source%.svg}.png" "$source"
done
