#!/usr/bin/env python3
"""measure.py PROGRAM_FOLDER: gives the game what is past each limit, and what is ten times the usual size.

Each run has 2 GB of address space. Times are the whole process's CPU time, so a busy machine matters little."""

import json
import os
import resource
import shutil
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
MEGABYTE = 1 << 20
MOST_SECONDS = 1.0
MOST_GROWTH = 15.0

PREFAB, LAYOUT, THEME = "assets/characters/girl.json", "assets/ui/title.json", "assets/ui/theme.json"
TABLE, STRINGS, SOUND = "assets/tables/levels.csv", "assets/strings/game.csv", "assets/sounds/music.wav"
PROFILE, SAVE = "profile/profile.json", "profile/save.json"
GAME = "toybox --headless --assets assets --profile profile --ticks 60"
SAVED_ROUND = json.loads((ROOT / "tests/fuzz/seeds/save.json").read_text())

# Text, bytes, or the size of a file of zeros.
Files = dict[str, str | bytes | int]


class Trial(NamedTuple):
    files: Files
    command: str = GAME


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    status: int
    printed: str


def listed(item: str, count: int) -> str:
    return "[" + f"{item}," * (count - 1) + item + "]"


def rows(header: str, row: str, count: int) -> str:
    return header + "".join(row % number for number in range(1, count + 1))


def save_of(entities: str) -> str:
    return json.dumps({**SAVED_ROUND, "entities": 0}).replace('"entities": 0', f'"entities": {entities}')


def crowded_save(count: int) -> str:
    enemy = next(each for each in SAVED_ROUND["entities"] if each["kind"] == "Enemy")
    crowd = [{**enemy, "pose": [i % 250 / 2 - 62, 0, i // 250 / 2 - 62, 0, 1]} for i in range(count)]
    return save_of(json.dumps(SAVED_ROUND["entities"] + crowd))


def wav(seconds: int) -> bytes:
    fields = (b"RIFF", 36 + seconds * 8000, b"WAVEfmt ", 16, 1, 1, 8000, 8000, 1, 8, b"data", seconds * 8000)
    return struct.pack("<4sI8sIHHIIHH4sI", *fields) + bytes(seconds * 8000)


def png(side: int) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT" + zlib.compress(bytes(side * (side // 8 + 1)))) + chunk(b"IEND")


def too_large(path: str, megabytes: int, command: str = GAME) -> tuple[Callable[[], Trial], str]:
    return lambda: Trial({path: megabytes * MEGABYTE + 1}, command), "the limit is"


def too_deep(path: str, megabytes: int) -> tuple[Callable[[], Trial], str]:
    return lambda: Trial({path: "[" * (megabytes * MEGABYTE)}), "nested more than"


def holding(path: str, text: Callable[[], str | bytes], cause: str) -> tuple[Callable[[], Trial], str]:
    return lambda: Trial({path: text()}), cause


BOX, PANEL = '{"shape": "box"}', '{"size": [9, 9], "fill": "#fff"}'
COMMENTS = "".join(f'"//{number}": 0,' for number in range(200_000))
TABLE_HEADER, STRINGS_HEADER = "id,experience\n", (ROOT / "games/toybox" / STRINGS).read_text(encoding="utf-8")

# Each with what its message must say.
REFUSALS: dict[str, tuple[Callable[[], Trial], str]] = {
    "prefab, size": too_large(PREFAB, 8),
    "layout, size": too_large(LAYOUT, 8),
    "theme, size": too_large(THEME, 8),
    "table, size": too_large(TABLE, 32),
    "strings, size": too_large(STRINGS, 32),
    "sound, size": too_large(SOUND, 128),
    "profile, size": too_large(PROFILE, 1),
    "save, size": too_large(SAVE, 128),
    "script, size": too_large("input", 16, f"{GAME} --script input"),
    "recording, size": too_large("input", 128, "toybox --headless --replay input"),
    "model, size": (lambda: Trial({PREFAB: '{"model": "a.glb"}', "assets/characters/a.glb": 257 * MEGABYTE}), "the limit is"),
    "image, size": (
        lambda: Trial(
            {LAYOUT: '{"widgets": [{"size": [99, 99], "image": "icons/gem"}]}', "assets/icons/gem.png": png(16384)},
            f"{GAME} --size 160x90 --screenshot shot.png",
        ),
        "pixels across at most",
    ),
    "prefab, nesting": too_deep(PREFAB, 8),
    "layout, nesting": too_deep(LAYOUT, 8),
    "theme, nesting": too_deep(THEME, 8),
    "profile, nesting": too_deep(PROFILE, 1),
    "save, nesting": too_deep(SAVE, 128),
    "prefab, 400,000 parts": holding(PREFAB, lambda: f'{{"parts": {listed(BOX, 400_000)}}}', "8192"),
    "prefab, 200,000 comments": holding(PREFAB, lambda: f'{{"parts": [{{{COMMENTS}"shape": "box", "repeat": {{"count": 1000}}}}]}}', "100"),
    "layout, 200,000 widgets": holding(LAYOUT, lambda: f'{{"widgets": {listed(PANEL, 200_000)}}}', "100000"),
    "table, 33 million blank lines": holding(TABLE, lambda: "\n" * 33_000_000, "empty"),
    "table, 33 million columns": holding(TABLE, lambda: TABLE_HEADER + "," * 33_000_000 + "1", "cells at most"),
    "table, 3 million rows": holding(TABLE, lambda: rows(TABLE_HEADER, "%d,1\n", 3_000_000), "1000000 rows"),
    "strings, 2 million rows": holding(STRINGS, lambda: rows(STRINGS_HEADER, "k%d,a,b\n", 2_000_000), "1000000 rows"),
    "sound, 4 hours": holding(SOUND, lambda: wav(4 * 3600), "the limit is 600"),
    "save, 4,000,001 entities": holding(SAVE, lambda: save_of(listed('{"kind":"Enemy","fields":{}}', 4_000_001)), "4000000"),
    "world, 4,000,001 entities": (lambda: Trial({}, "fill-world 4000001"), "4000000"),
    "--horde 1000001": (lambda: Trial({}, f"{GAME} --horde 1000001"), "1000000"),
}

# Each with its smaller size.
GROWTHS: dict[str, tuple[Callable[[int], Trial], int]] = {
    "prefab, parts": (lambda count: Trial({PREFAB: f'{{"parts": {listed(BOX, count)}}}'}), 200),
    "layout, widgets": (lambda count: Trial({LAYOUT: f'{{"widgets": {listed(PANEL, count)}}}'}), 1900),
    "table, rows": (lambda count: Trial({TABLE: rows(TABLE_HEADER, "%d,1\n", count)}), 90_000),
    "strings, rows": (lambda count: Trial({STRINGS: rows(STRINGS_HEADER, "k%d,a,b\n", count)}), 90_000),
    "sound, seconds": (lambda count: Trial({SOUND: wav(count)}), 60),
    "profile, settings": (lambda count: Trial({PROFILE: rows('{"version": 1, "settings": {', '"s%d": 1,', count) + '"s": 1}}'}), 6000),
    "script, lines": (lambda count: Trial({"input": rows("", "%d tap W\n", count)}, f"{GAME} --script input"), 90_000),
    "save, entities": (lambda count: Trial({SAVE: crowded_save(count), "input": "50 tap Return"}, f"{GAME} --script input"), 5000),
    "world, entities": (lambda count: Trial({}, f"fill-world {count}"), 400_000),
    "--horde": (lambda count: Trial({}, f"{GAME} --horde {count}"), 10_000),
}


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (2048 * MEGABYTE, 2048 * MEGABYTE))


def lay_out(folder: Path, files: Files) -> None:
    shutil.copytree(ROOT / "games/toybox/assets", folder / "assets")
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(exist_ok=True)
        if isinstance(content, int):
            path.write_bytes(b"")
            os.truncate(path, content)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)


def measure(programs: Path, trial: Trial) -> Cost:
    """Through GNU time, since a child's own peak would count this script's memory at the fork."""
    name, *arguments = trial.command.split()
    with tempfile.TemporaryDirectory() as folder:
        lay_out(Path(folder), trial.files)
        command = ["time", "--quiet", "--format", "\n%U %S %M", str(programs / name), *arguments]
        ran = subprocess.run(command, cwd=folder, preexec_fn=cap_memory, capture_output=True, timeout=600, check=False)
    printed, _, figures = ran.stderr.decode(errors="replace").rstrip().rpartition("\n")
    user, system, kilobytes = map(float, figures.split())
    return Cost(max(user + system, 0.01), kilobytes / 1024, ran.returncode, printed)


def report(name: str, figures: str, good: bool, printed: str) -> bool:
    print(f"{name:32}{figures}" + ("" if good else f"  FAILED\n{printed[:400]}"), flush=True)
    return good


def is_refused_quickly(programs: Path, name: str) -> bool:
    make, cause = REFUSALS[name]
    cost = measure(programs, make())
    good = cost.seconds < MOST_SECONDS and cost.status <= 2 and cause in cost.printed
    return report(name, f"refused in {cost.seconds:.2f} s, {cost.megabytes:.0f} MB", good, cost.printed)


def grows_in_proportion(programs: Path, name: str) -> bool:
    make, count = GROWTHS[name]
    small, large = measure(programs, make(count)), measure(programs, make(count * 10))
    growth = max(large.seconds / small.seconds, large.megabytes / small.megabytes)
    figures = f"{count} to {count * 10}: {small.seconds:.2f} to {large.seconds:.2f} s, "
    figures += f"{small.megabytes:.0f} to {large.megabytes:.0f} MB"
    return report(name, figures, growth <= MOST_GROWTH and small.status == large.status == 0, large.printed)


def main() -> int:
    programs = Path(sys.argv[1]).resolve()
    results = [is_refused_quickly(programs, name) for name in REFUSALS]
    results += [grows_in_proportion(programs, name) for name in GROWTHS]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
