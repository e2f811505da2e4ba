#!/usr/bin/env python3
"""Lets the bot play Survival over many seeds, and reports how the nights went.

Prints a line for each seed and a table of cards, and plots survival time, level and enemy count.
The plot needs matplotlib (Debian: python3-matplotlib).
"""

import argparse
import csv
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Iterable

ROOT = Path(__file__).resolve().parent.parent
# In the order of Source in games/toybox/names.h.
SOURCES = ["lightning", "frost", "stink", "slime", "tops", "nightlight", "marbles", "planes", "jack", "train"]
# A card counts as part of a build if it was taken by then, so that a long life doesn't pass for a good card.
EARLY_SECONDS = 300


@dataclass
class Night:
    seed: int
    won: bool = False
    kills: int = 0
    # One value for each second.
    levels: list[int] = field(default_factory=list)
    enemies: list[int] = field(default_factory=list)
    picks: list[tuple[int, int]] = field(default_factory=list)  # (second, card)
    damage: list[int] = field(default_factory=list)

    @property
    def seconds(self) -> int:
        return len(self.levels) - 1


def read_trace(seed: int, lines: Iterable[str]) -> Night:
    night, level, enemies = Night(seed), 1, 0
    for line in lines:
        # Most lines are enemies' own, and needn't be parsed.
        if '"event"' not in line:
            if '"enemies/' in line:
                enemies += ('"show"' in line) - ('"enter"' in line and '"dying"' in line)
            continue
        event: dict[str, Any] = json.loads(line)
        if event["type"] == "ExperienceChanged":
            level = event["level"]
        elif event["type"] == "ClockChanged":
            night.levels.append(level)
            night.enemies.append(enemies)
        elif event["type"] == "CardTaken":
            night.picks.append((night.seconds, event["card"]))
        elif event["type"] == "RoundEnded":
            night.won, night.kills, night.damage = event["outcome"] == 1, event["kills"], event["damage"]
    return night


def play(program: Path, assets: Path, seed: int) -> Night:
    with tempfile.TemporaryDirectory() as folder:
        trace = Path(folder) / "trace.jsonl"
        flags = ["--headless", "--autoplay", "--mode", "survival", "--character", "girl", "--seed", str(seed)]
        done = subprocess.run([program, *flags, "--assets", assets, "--trace", trace], capture_output=True, text=True)
        if done.returncode != 0:
            sys.exit(f"\nseed {seed} ended with status {done.returncode}:\n{done.stderr}")
        with trace.open(encoding="utf-8") as lines:
            return read_trace(seed, lines)


def play_all(program: Path, assets: Path, seeds: range, jobs: int) -> list[Night]:
    nights: list[Night] = []
    with ThreadPoolExecutor(jobs) as pool:
        for future in as_completed([pool.submit(play, program, assets, seed) for seed in seeds]):
            nights.append(future.result())
            won = sum(night.won for night in nights)
            print(f"\r{len(nights)}/{len(seeds)} played, {won} won", end="", file=sys.stderr, flush=True)
    print(file=sys.stderr)
    return sorted(nights, key=lambda night: night.seed)


def root_the_player(assets: Path) -> None:
    """The bot still aims, fires and picks cards."""
    path = assets / "tables/tuning.csv"
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = [[row[0], "0", *row[2:]] if row[:1] == ["player_speed"] else row for row in csv.reader(file)]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def card_ids() -> list[str]:
    """In the order of Card, which is how a trace numbers them."""
    text = (ROOT / "games/toybox/names.c").read_text(encoding="utf-8")
    return text[text.index("card_ids") :].split('"')[1::2]


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def print_nights(nights: list[Night]) -> None:
    print("seed  result   time  level   kills  most enemies  damage")
    for night in nights:
        shares = sorted(zip(night.damage, SOURCES), reverse=True)[:3]
        damage = ", ".join(f"{name} {dealt / max(sum(night.damage), 1):.0%}" for dealt, name in shares if dealt)
        print(
            f"{night.seed:4}  {'won' if night.won else 'lost':6}  {clock(night.seconds):>5}  {night.levels[-1]:5}"
            f"  {night.kills:6}  {max(night.enemies):12}  {damage}"
        )
    print(f"\nWon {sum(night.won for night in nights)} of {len(nights)};", end=" ")
    print(f"the median night lasts {clock(statistics.median(night.seconds for night in nights))}.")
    paces = []
    for start in range(0, max(night.seconds for night in nights), 120):
        played = sum(min(max(night.seconds - start, 0), 120) for night in nights)
        picks = sum(start <= second < start + 120 for night in nights for second, _ in night.picks)
        paces.append(f"{played / picks:.0f}" if picks else "-")
    print(f"Seconds between cards, in each two minutes: {', '.join(paces)}.")


def print_cards(nights: list[Night]) -> None:
    print(f"\ncard          nights with it by {clock(EARLY_SECONDS)}   won  mean time")
    for card, name in enumerate(card_ids()):
        held = [night for night in nights if any(pick == card and at <= EARLY_SECONDS for at, pick in night.picks)]
        if held:
            won, lasted = statistics.mean(n.won for n in held), statistics.mean(n.seconds for n in held)
            print(f"{name:12}  {len(held):22}  {won:4.0%}  {clock(lasted):>9}")


def print_sources(nights: list[Night]) -> None:
    print("\nsource      nights used  mean share of their damage  nights it dealt most")
    for source, name in enumerate(SOURCES):
        used = [night for night in nights if night.damage[source]]
        if used:
            share = statistics.mean(night.damage[source] / sum(night.damage) for night in used)
            most = sum(night.damage[source] == max(night.damage) for night in used)
            print(f"{name:10}  {len(used):11}  {share:26.0%}  {most:20}")


def plot(nights: list[Night], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(12, 3.4), layout="constrained")
    time, level, enemies = figure.subplots(1, 3)
    for night in nights:
        color = "#1b9e77" if night.won else "#d95f02"
        minutes = [second / 60 for second in range(len(night.levels))]
        time.bar(night.seed, night.seconds / 60, color=color)
        level.plot(minutes, night.levels, color=color, linewidth=0.8, alpha=0.7)
        enemies.plot(minutes, night.enemies, color=color, linewidth=0.8, alpha=0.7)
    time.set(title="Minutes survived (green: won)", xlabel="seed")
    time.xaxis.get_major_locator().set_params(integer=True)
    level.set(title="Level", xlabel="minute")
    enemies.set(title="Enemies alive", xlabel="minute")
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20, help="how many nights to play (20)")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many at once (one a core)")
    parser.add_argument("--still", action="store_true", help="the bot fights but cannot move")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/toybox")
    parser.add_argument("--assets", type=Path, default=ROOT / "games/toybox/assets")
    parser.add_argument("--plot", type=Path, metavar="FILE.png", help="where to draw the plot")
    options = parser.parse_args()
    if options.seeds < 1 or options.jobs < 1:
        parser.error("--seeds and --jobs must be 1 or more")
    if not options.program.is_file():
        parser.error(f"there is no {options.program}: run `make build` first")

    # A copy, so that the tables can be edited meanwhile.
    with tempfile.TemporaryDirectory() as folder:
        assets = Path(shutil.copytree(options.assets, Path(folder) / "assets"))
        if options.still:
            root_the_player(assets)
        seeds = range(options.first_seed, options.first_seed + options.seeds)
        nights = play_all(options.program, assets, seeds, options.jobs)
    print_nights(nights)
    print_cards(nights)
    print_sources(nights)
    if options.plot:
        plot(nights, options.plot)


if __name__ == "__main__":
    main()
