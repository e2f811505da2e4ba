#!/usr/bin/env python3
"""Holds the manual to the code: its links, anchors, paths and names, and the numbers in docs/limits.md."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = "bench cmake docs examples games include scripts src template tests tools".split()
# Sizes of the code's own arrays, which nothing that a user does can reach.
NOT_LIMITS = {"WU_MAX_NODE_CLASSES", "WU_MAX_SHAPE_POINTS"}


def files(*patterns: str) -> list[Path]:
    return sorted(path for folder in FOLDERS for pattern in patterns for path in (ROOT / folder).rglob(pattern)
                  if "node_modules" not in path.parts)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def without_code_blocks(text: str) -> str:
    return re.sub(r"^```.*?^```", "", text, flags=re.M | re.S)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", without_code_blocks(read(page)), re.M)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", without_code_blocks(read(page))):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"the link to {link} leads nowhere"


def missing_paths(page: Path) -> Iterator[str]:
    for path in re.findall(rf"`((?:{'|'.join(FOLDERS)})/[\w./-]*)`", read(page)):
        if not (ROOT / path).exists() and not (page.parent / path).exists():
            yield f"there is no {path}"


def unknown_names(page: Path, known: set[str]) -> Iterator[str]:
    for name in sorted(set(re.findall(r"\b(?:wu_|WU_|Wu[A-Z])\w*[^\W_]\b", read(page))) - known):
        yield f"the code has no {name}"


def constants(code: str) -> dict[str, str]:
    """The text of each define and enumerator that has a value."""
    enumerators = re.findall(r"\b([A-Z][A-Z_]+) = ([^,}\n]+)", code)
    return dict(enumerators + re.findall(r"^#define (\w+) +(.+?)(?: */\*.*)?$", code, re.M))


def value_of(expression: str, known: dict[str, str]) -> float:
    """Of a C constant expression: numbers, other constants and arithmetic."""
    plain = re.sub(r"\(size_t\)|(?<=\d)[uf]\b", "", expression)
    plain = re.sub(r"[A-Z][A-Z_]+", lambda name: str(value_of(known[name[0]], known)), plain)
    return eval(plain, {"__builtins__": {}})


def wrong_limits(page: Path, known: dict[str, str]) -> Iterator[str]:
    rows = re.findall(r"\| ([\d,]+)( MB)?[^|\n]* \| `(\w+)`( - 1)? \|", read(page))
    for number, megabytes, name, less in rows:
        stated = int(number.replace(",", "")) << (20 if megabytes else 0)
        if name not in known:
            yield f"the code has no {name}"
        elif stated != (actual := value_of(name + less, known)):
            yield f"{name}{less} is {actual}, not {stated}"
    for name in sorted(known.keys() - NOT_LIMITS - {row[2] for row in rows}):
        if name.startswith("WU_MAX_"):
            yield f"{name} has no row"


def main() -> int:
    code = "\n".join(read(path) for path in files("*.c", "*.h") if ROOT / "tests" not in path.parents)
    names = set(re.findall(r"\w+", code))
    limits = ROOT / "docs/limits.md"
    faults = [(limits, fault) for fault in wrong_limits(limits, constants(code))]
    for page in [*ROOT.glob("*.md"), *files("*.md")]:
        faults += [(page, fault) for fault in (*broken_links(page), *missing_paths(page), *unknown_names(page, names))]
    for page, fault in faults:
        print(f"{page.relative_to(ROOT)}: {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
