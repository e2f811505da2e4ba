#!/usr/bin/env python3
"""Checks that includes point down only, that one layer holds what differs between systems, and that programs use public headers alone."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Lowest first, each with the public headers that it implements.
LAYERS: dict[str, str] = {
    "core/base": "types macros math ease random log names fields trace document",
    "core/kernel": "scope time",
    "core/event": "event",
    "core/asset": "asset table",
    "core/input": "input player controls settings",
    "core/machine": "machine task",
    "core/body": "pose body query zone",
    "core/way": "crowd ways",
    "core/camera": "camera",
    "core/space": "sketch",
    "core/animation": "matrix prefab animation looks draw sprite",
    "core/sound": "sound",
    "core/entity": "entity status instances",
    "core/ui": "text typeset typing layout widget form",
    "core/drawing": "drawing",
    "core/procedure": "procedure",
    "core/scene": "scene",
    "core/tile": "tilemap map_data",
    "core/tween": "tween",
    "core/world": "world inspect checkpoint",
    "core/save": "save windup",
    "content/platform": "content",
    "content": "profile slot",
    "host/render": "",
    "host/canvas": "",
    "host/audio": "",
    "host/run": "host",
    "host/inspector": "",
    "host/window": "",
    "host/main": "",
}
RANKS = {layer: rank for rank, layer in enumerate(LAYERS)}
PUBLIC = {f"windup/{name}.h": layer for layer, names in LAYERS.items() for name in names.split()}
PROGRAMS = ("games", "examples", "template")
LIBC = set("assert ctype errno float inttypes limits math stdalign stdarg stdbool stddef stdint stdio stdlib string".split())
# Headers that differ between systems, or that some lack.
SYSTEM = re.compile(r"(unistd|pthread|fcntl|dirent|dlfcn|link|signal|spawn|io|windows|emscripten)\.h|(sys|emscripten)/.*")


def includes(path: Path) -> Iterator[tuple[int, str, bool]]:
    """Each include's line, name, and whether it is in quotes."""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        match = re.match(r'\s*#\s*include\s*([<"])([^>"]+)', line)
        if match:
            yield number, match[2], match[1] == '"'


def layer_of(path: Path) -> str | None:
    name = path.relative_to(ROOT).as_posix()
    if name.startswith("include/"):
        return PUBLIC.get(name.removeprefix("include/"))
    return next((layer for layer in LAYERS if name.startswith(f"src/{layer}/")), None)


def included_layer(path: Path, name: str, quoted: bool) -> str | None:
    """None for a header from outside the libraries."""
    folders = [ROOT / "include"]
    if quoted:
        folders = [path.parent, ROOT / "src/core", ROOT / "src/content", ROOT / "src/host", *folders]
    found = next((folder / name for folder in folders if (folder / name).is_file()), None)
    return layer_of(found.resolve()) if found else None


def library_faults(path: Path) -> Iterator[str]:
    own = layer_of(path)
    if own is None:
        yield "1: belongs to no layer; add it to scripts/check_includes.py"
        return
    for number, name, quoted in includes(path):
        other = included_layer(path, name, quoted)
        if name.startswith("stb_image_resize"):
            yield f"{number}: includes {name}, but some systems have only that header's first version and others its second"
        elif other and RANKS[other] > RANKS[own]:
            yield f"{number}: {own} includes {name}, which is above it in {other}"
        elif not other and own.startswith("core/") and name.removesuffix(".h") not in LIBC:
            yield f"{number}: the core includes {name}, which is not libc's"
        elif not other and own != "content/platform" and SYSTEM.fullmatch(name):
            yield f"{number}: {own} includes {name}, which only the platform layer may"


def program_faults(path: Path) -> Iterator[str]:
    for number, name, quoted in includes(path):
        in_program = any((folder / name).is_file() for folder in path.parents if ROOT in folder.parents)
        if quoted and (not in_program or "src/" in name):
            yield f"{number}: includes {name}, which is neither its own nor a public header"


def sources(*folders: str) -> list[Path]:
    return sorted(path for folder in folders for path in (ROOT / folder).rglob("*.[ch]"))


def main() -> int:
    faults = [(path, fault) for path in sources("include", "src") for fault in library_faults(path)]
    faults += [(path, fault) for path in sources(*PROGRAMS) for fault in program_faults(path)]
    for path, fault in faults:
        print(f"{path.relative_to(ROOT)}:{fault}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
