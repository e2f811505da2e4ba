#!/usr/bin/env python3
"""Measures everything in docs/performance.md, and rewrites that page's table and chart.

Run `make bench` first, and this on a quiet machine. It takes about seven minutes, and needs Xvfb and
matplotlib (Debian: xvfb, xauth, python3-matplotlib).
"""

import json
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

ROOT = Path(__file__).resolve().parent.parent
TOYBOX = str(ROOT / "build/bin/toybox")
PEERS = ("entt", "boost-msm", "priority-queue", "nanoflann", "detour", "sdl")
# The peer's time over ours. That of "tick" is against the bare loop.
TARGETS: dict[tuple[str, int], float] = {
    ("churn", 1000): 2, ("churn", 100000): 2, ("fsm", 1000): 3, ("fsm", 100000): 3, ("events", 10000): 1,
    ("timers", 1000): 8, ("timers", 100000): 5, ("cone", 1000): 5, ("cone", 100000): 5, ("crowd", 10000): 40,
    ("crowd-piled", 10000): 40, ("snapshot", 100000): 4, ("crowd-on-hills", 10000): 40, ("paths", 100): 2,
    ("paths", 2500): 2, ("paths-storeys", 3): 2, ("door", 10000): 2, ("door-path", 10000): 2,
    ("sprites", 1000): 2, ("sprites", 100000): 2, ("sprites-frame", 1000): 1, ("sprites-frame", 100000): 1,
    ("tile-map", 1000): 2, ("tile-map-frame", 1000): 1,
}  # fmt: skip

Results = dict[tuple[str, int], dict[str, float]]
Report = dict[str, Any]


@dataclass
class Row:
    workload: str
    n: int
    unit: str
    ours: float
    bare: float | None = None
    peer: str = ""
    theirs: float | None = None
    target: str = ""
    met: bool = True

    def markdown(self) -> str:
        peer = f"{self.peer} {short(self.theirs)}" if self.peer else ""
        ratio = f"{short(self.theirs / self.ours)}x" if self.theirs and self.ours and self.unit[1:2] == "s" else ""
        verdict = f"{self.target}: {'met' if self.met else '**missed**'}" if self.target else ""
        cells = [self.workload, f"{self.n:,}" if self.n else "", self.unit, short(self.ours), short(self.bare)]
        return "| " + " | ".join([*cells, peer, ratio, verdict]) + " |"


def short(number: float | None) -> str:
    if number is None:
        return ""
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def bench_rows(workload: str, n: int, unit: str, values: dict[str, float]) -> list[Row]:
    """Windup's row, and one for each other way in which it did the work."""
    peer = next((name for name in PEERS if name in values), "")
    row = Row(workload, n, unit, values["windup"], values.get("bare"), peer, values.get(peer))
    if workload == "tick":
        row.target, row.met = "1.1x bare", row.ours <= 1.1 * values["bare"]
    elif workload.endswith("/overlap"):
        row.target, row.met = "1%", row.ours <= 1
    elif (workload, n) in TARGETS and row.theirs:
        row.target, row.met = f"{TARGETS[workload, n]:g}x", row.theirs / row.ours >= TARGETS[workload, n]
    rows = [row]
    if theirs := values.get("sdl-geometry"):
        met = theirs / row.ours >= TARGETS.get((workload, n), 0)
        rows.append(Row(f"{workload} (geometry)", n, unit, row.ours, None, "sdl-geometry", theirs, row.target, met))
    others = [name for name in values if name.startswith("windup-")]
    return rows + [
        Row(f"{workload} ({name.removeprefix('windup-')})", n, unit, values[name], None, peer, row.theirs)
        for name in others
    ]


def run_bench() -> list[Row]:
    print("windup-bench", flush=True)
    output = subprocess.run([ROOT / "build/bin/windup-bench", "--json"], stdout=subprocess.PIPE, check=True).stdout
    results: Results = {}
    units: dict[str, str] = {}
    for entry in json.loads(output):
        results.setdefault((entry["workload"], entry["n"]), {})[entry["impl"]] = entry["value"]
        units[entry["workload"]] = entry["unit"]
    in_a_box = [values["windup"] for (workload, _), values in results.items() if workload.endswith("/in a box")]
    if any(in_a_box):
        raise SystemExit("an agent ended inside a box")
    rows: list[Row] = []
    for (workload, n), values in results.items():
        if is_listed(workload, n):
            rows += bench_rows(workload, n, units[workload], values)
    return rows


def is_listed(workload: str, n: int) -> bool:
    """The page keeps to the sizes that tell something."""
    if "/" in workload:
        return workload.startswith("paths") or (n == 10000 and not workload.endswith("/in a box"))
    return n != 10000 or workload.startswith(("crowd", "door", "events", "widgets", "long-list", "health-bars"))


def play(*arguments: str, window: bool = False) -> Report:
    print("toybox", *arguments, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        command = [TOYBOX, "--seed", "1", "--profile", folder, "--report", str(report), *arguments]
        command = ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24", *command] if window else [*command, "--headless"]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        result: Report = json.loads(report.read_text())
        return result


def horde(n: int, threads: int = 1) -> Report:
    """The best of three."""
    arguments = ("--horde", str(n), "--autoplay", "--ticks", "3600", "--threads", str(threads))
    return min((play(*arguments) for _ in range(3)), key=lambda report: report["tick_ms"]["median"])


def horde_rows(detour: float | None) -> list[Row]:
    small, large, threaded = horde(10000), horde(100000), horde(100000, threads=2)
    if threaded["hash"] != large["hash"]:
        raise SystemExit("two threads give another hash")
    low, median, p99 = small["tick_ms"]["median"], large["tick_ms"]["median"], large["tick_ms"]["p99"]
    two, each = threaded["tick_ms"]["median"], large["bytes"] / 100000
    main = Row("horde", 100000, "ms a tick", median)
    if detour:
        main.peer, main.theirs, main.target, main.met = "detour, 10,000:", detour, "2x", detour >= 2 * median
    return [
        Row("horde", 10000, "ms a tick", low, target="a 14th of 100,000's", met=14 * low >= median),
        main,
        Row("horde, 99th percentile", 100000, "ms a tick", p99, target="2x the median", met=p99 <= 2 * median),
        Row("horde, two threads", 100000, "ms a tick", two, target="1.5x faster", met=1.5 * two <= median),
        Row("horde, memory", 100000, "bytes an enemy", each, target="320", met=each <= 320),
    ]


def frame_row(name: str, least: float, *arguments: str) -> Row:
    report = play("--character", "boy", "--autoplay", *arguments, window=True)
    rate = 1000 / report["frame_ms"]["median"]
    return Row(name, report["game"]["enemies"], "frames a second", rate, target=f"{least:g}" if least else "", met=rate >= least)


def start_up_row() -> Row:
    def seconds(*command: str) -> float:
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    with tempfile.TemporaryDirectory() as folder:
        command = (TOYBOX, "--headless", "--ticks", "2", "--screenshot", f"{folder}/title.png")
        return Row("start-up to a PNG of the title", 0, "ms", 1000 * min(seconds(*command) for _ in range(3)))


def draw_chart(rows: list[Row], path: Path) -> None:
    bars = [(row, row.theirs / row.ours) for row in rows if (row.workload, row.n) in TARGETS and row.theirs][::-1]
    figure = Figure(figsize=(8, 0.34 * len(bars) + 1), layout="tight")
    axes = figure.subplots()
    labels = [f"{row.workload}, {row.n:,}: {row.peer}" for row, _ in bars]
    axes.barh(labels, [ratio for _, ratio in bars], color=["#4c8bd6" if row.met else "#e0913a" for row, _ in bars])
    for place, (_, ratio) in enumerate(bars):
        axes.text(0.42, place, f"{ratio:.3g}x", color="white", verticalalignment="center")
    axes.scatter([TARGETS[row.workload, row.n] for row, _ in bars], labels, marker="|", s=260, color="black", label="target", zorder=3)
    axes.set(xscale="log", xlim=(0.4, None), xlabel="The peer's time over Windup's (orange: target missed)")
    axes.xaxis.set_major_formatter("{x:g}x")
    axes.legend(loc="upper right")
    figure.savefig(path, dpi=100, metadata={"Software": None})


def main() -> None:
    rows = run_bench()
    rows += horde_rows(next((row.theirs for row in rows if (row.workload, row.n) == ("crowd", 10000)), None))
    rows += [
        frame_row("window: Classic", 30, "--mode", "classic", "--skip", "1200", "--ticks", "2400"),
        frame_row("window: Survival, 8:00 to 9:00", 20, "--mode", "survival", "--skip", "29800", "--ticks", "33400"),
        frame_row("window: horde", 0, "--horde", "10000", "--skip", "600", "--ticks", "1500"),
        start_up_row(),
    ]
    heading = "| Workload | N | Unit | Windup | Bare C | Peer | Peer / Windup | Target |\n|---|--:|---|--:|--:|---|--:|---|\n"
    table = heading + "".join(row.markdown() + "\n" for row in rows)
    page = ROOT / "docs/performance.md"
    page.write_text(re.sub(r"(?m)^\| Workload \| N .*\n(\|.*\n)*", lambda _: table, page.read_text()))
    draw_chart(rows, ROOT / "docs/images/performance.png")
    print(table)


if __name__ == "__main__":
    main()
