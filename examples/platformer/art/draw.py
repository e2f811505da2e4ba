#!/usr/bin/env python3
"""Draws every PNG of the game, from the parts in pictures.txt and from shapes. With --check, it only compares them."""

import math
import struct
import sys
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

HERE = Path(__file__).resolve().parent
ASSETS = HERE.parent / "assets"
TILE = 16

Point = tuple[int, int]
Picture = dict[Point, str]  # To a letter of the palette, or a colour in hexadecimal.
Placed = tuple[Picture, int, int]

PALETTE = dict(K="2b1b3d", E="4a3358", W="fff1d6", w="e3c7b0", O="f2762e", o="ffa24c", d="b8432f", P="ff8fa3", p="d9567f",
               T="3ec1b6", t="23858f", A="bfe9ff", Y="ffd94a", y="e8a023", z="b36a1e", c="dba56c", B="b97a4e", b="8a5240",
               G="8fdc5d", g="48a852", h="2a6e55", u="c9a6f2", V="9b6fd6", v="6a48a8", R="e8454f", r="a82c4e", S="8d8fb3",
               s="5d5d86", n="996360", M="7d4d55", m="63394d", I="5a9be6", i="3f68bd", j="32478f")
CAVE = dict(G="7fe3d0", g="3aa8a8", h="286b85", n="5a5c94", M="43437a", m="343160", I="3fb8c4", i="257d9e", j="1c4570")


def read_parts() -> dict[str, Picture]:
    parts = {}
    for block in (HERE / "pictures.txt").read_text(encoding="utf-8").split("\n: ")[1:]:
        name, *rows = block.split()
        parts[name] = {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row) if letter != "."}
    return parts


PARTS = read_parts()


def part(name: str, x: int, y: int) -> Placed:
    return PARTS[name], x, y


def stack(*layers: Placed) -> Picture:
    return {(x + left, y + top): color for picture, left, top in layers for (x, y), color in picture.items()}


def painted(width: int, height: int, paint: Callable[[int, int], str]) -> Picture:
    return {(x, y): color for y in range(height) for x in range(width) if (color := paint(x, y))}


def outlined(*layers: Placed) -> Picture:
    picture = stack(*layers)
    return {(x + dx, y + dy): "K" for x, y in picture for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))} | picture


def mirrored(picture: Picture) -> Picture:
    right = max(x for x, _ in picture)
    return {(right - x, y): color for (x, y), color in picture.items()}


def recoloured(picture: Picture, **colors: str) -> Picture:
    return {point: colors.get(color, color) for point, color in picture.items()}


def cropped(picture: Picture, width: int, height: int) -> Picture:
    return {(x, y): color for (x, y), color in picture.items() if 0 <= x < width and 0 <= y < height}


def noise(x: int, y: int = 0) -> float:
    return zlib.crc32(struct.pack("<iii", x * 7919, y * 104729, x * y)) * 2654435761 % 2**32 / 2**32


def save(name: str, width: int, height: int, picture: Picture) -> None:
    def pixel(x: int, y: int) -> bytes:
        color = picture.get((x, y), "00000000")
        return bytes.fromhex(PALETTE.get(color, color).ljust(8, "f"))

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + b"".join(pixel(x, y) for x in range(width)) for y in range(height))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    start, path = b"\x89PNG\r\n\x1a\n" + header, ASSETS / f"{name}.png"
    if "--check" not in sys.argv:
        path.write_bytes(start + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b""))
    elif zlib.decompressobj().decompress(path.read_bytes()[len(start) + 8:]) != rows:
        sys.exit(f"{path} is not what this script draws")


def save_frames(name: str, width: int, height: int, frames: Sequence[Picture]) -> None:
    """Side by side. A sprite's first frame also stands for it in Tiled."""
    save(name, width * len(frames), height, stack(*((cropped(frame, width, height), width * i, 0) for i, frame in enumerate(frames))))
    if name.startswith("sprites/"):
        save(f"levels/art/{Path(name).name}", width, height, frames[0])


def blobs(discs: Sequence[tuple[float, float, float]], shades: str) -> Picture:
    """Discs that are lit from the upper left, each over those before it."""
    picture = {}
    for cx, cy, radius in discs:
        for y in range(int(cy - radius), int(cy + radius) + 1):
            for x in range(int(cx - radius), int(cx + radius) + 1):
                if math.hypot(x - cx, y - cy) <= radius:
                    away = math.hypot(x - cx + radius * 0.3, y - cy + radius * 0.5) / radius + noise(x // 2, y // 2) * 0.25
                    picture[x, y] = shades[0 if away < 0.6 else 1 if away < 1.2 else 2]
    return picture


def pip(head: str, tail: str, bob: int, back: Point, front: Point, *paws: Point) -> Picture:
    """`back` and `front` move his feet from where they stand."""
    running = tail == "tail_back"
    return outlined(part(tail, 1 if running else 3, (13 if running else 11) + bob), part("foot", 10 + back[0], 17 + back[1]),
                    part("body", 9, 14 + bob), part("foot", 13 + front[0], 17 + front[1]), part(head, 7, 4 + bob),
                    *([part("scarf", 6, 12 + bob)] if running else []), *(part("paw", x, y + bob) for x, y in paws))


def draw_creatures() -> None:
    still = (0, 0)
    strides = [(0, (-2, -1), (2, 0)), (1, (-1, 0), (0, 0)), (0, (2, -1), (-2, 0)), (-1, (4, -1), (-5, -1)), (0, (2, 0), (-2, -1)), (-1, (-2, -1), (2, -1))]
    save_frames("sprites/pip", 24, 20, [
        pip("head", "tail_up", 0, still, still), pip("head", "tail_low", 1, still, still), pip("head_blink", "tail_up", 0, still, still),
        *(pip("head_swept" if bob < 0 else "head", "tail_back", bob, back, front) for bob, back, front in strides),
        pip("head_swept", "tail_low", -1, (-1, 0), (1, -2), (16, 14)), pip("head", "tail_up", -1, (-1, -1), (1, 0), (17, 14), (8, 15)),
        pip("head_blink", "tail_low", 2, (-1, 0), (1, 0)), pip("head_hurt", "tail_up", 0, (-2, -1), (2, -1), (17, 15), (7, 15)),
        pip("head_glad", "tail_up", 0, still, still, (16, 15), (8, 15)), pip("head_glad", "tail_low", -3, (-1, -3), (1, -3), (17, 14), (7, 14))])
    save_frames("sprites/snail", 20, 14, [outlined(part("snail", 3, 4), part("shell", 3, 3)), outlined(part("snail_long", 2, 4), part("shell", 3, 3))])
    save_frames("sprites/bee", 16, 14, [outlined(part("wing", x, y), part("wing", x + 3, y), part("bee", 2, 5 + bob)) for x, y, bob in ((4, 1, 0), (2, 3, 1))])
    save_frames("sprites/bat", 22, 14, [outlined(part(wing, 1, y), (mirrored(PARTS[wing]), 14, y), part("bat", 7, 4 + bob))
                                        for wing, y, bob in (("bat_wing_up", 2, 1), ("bat_wing_down", 7, 0))])


def halo(radius: float) -> Picture:
    def paint(x: int, y: int) -> str:
        away = math.hypot(x - 23, y - 23)
        return "ffe9a048" if away < radius * 0.6 else "ffd07028" if away < radius else ""
    return painted(47, 47, paint)


def doorway(width: int, height: int, paint: Callable[[int, int], str]) -> Picture:
    half = (width - 1) / 2
    return painted(width, height, lambda x, y: paint(x, y) if y > half or math.hypot(x - half, y - half) < half + 0.6 else "")


def draw_props() -> None:
    coins = [PARTS["coin_0"], PARTS["coin_1"], PARTS["coin_2"], recoloured(PARTS["coin_1"], W="Y", Y="y", y="z")]
    save_frames("sprites/coin", 12, 14, [outlined((coin, 2, 1)) for coin in coins])
    save("ui/coin", 80, 88, {(x, y): color for y in range(88) for x in range(80) if (color := outlined((coins[0], 1, 1)).get((x // 8, y // 8)))})
    save_frames("sprites/spring", 18, 18, [outlined(part("stalk", 7, 10), part(cap, x, y)) for cap, x, y in (("cap", 2, 6), ("cap_flat", 1, 12), ("cap", 2, 3))])
    lamps = [outlined(part("post", 12, 18), part(lamp, 16, 21)) for lamp in ("lamp_dark", "lamp_lit")]
    save_frames("sprites/lantern", 40, 42, [lamps[0], *(stack((halo(radius), -4, 2), (lamps[1], 0, 0)) for radius in (14, 15.5))])
    logs = painted(46, 6, lambda x, y: "" if x in (0, 45) and y in (0, 5) else "Yyyyyz"[y] if x in (6, 7, 38, 39) else
                   "b" if noise(x // 4, y) < 0.15 else "ccBBBb"[y])
    save_frames("sprites/raft", 48, 8, [outlined((logs, 1, 1))])
    mound = blobs([(28, 22, 17), (13, 33, 11), (43, 32, 11), (28, 36, 14)], "SSs")
    save_frames("sprites/burrow", 56, 44, [outlined((mound, 0, 0), (blobs([(21, 9, 6), (31, 7, 5), (8, 25, 4)], "Ggh"), 0, 0),
                                                    (doorway(20, 26, lambda x, y: "E" if x < 2 or y < 3 else "K"), 18, 19))])
    spots = ((14, 13, 4), (29, 6, 3), (40, 15, 4), (26, 17, 2.5))
    roof = painted(54, 24, lambda x, y: "" if math.hypot((x - 26.5) / 27, (y - 22) / 22) > 1 else "r" if y > 20 or x - y > 32 else
                   "W" if any(math.hypot(x - cx, y - cy) < r for cx, cy, r in spots) else "R")
    window = doorway(7, 8, lambda x, y: "z" if x == 3 or y == 4 else "Y")
    save_frames("sprites/home", 56, 52, [outlined((painted(36, 28, lambda x, y: "w" if x > 30 or y < 5 else "W"), 10, 24), (roof, 1, 1), (window, 12, 34), (window, 37, 34),
                                                  (doorway(14, 20, lambda x, y: "Y" if (x, y) == (10, 12) else "b" if x % 4 == 0 else "B"), 21, 32))])


def draw_effects() -> None:
    save_frames("effects/dust", 24, 10, [blobs([(11.5 - out, 8 - up, r), (11.5 + out, 8 - up, r)], "WWw") for out, up, r in ((4, 0, 2.4), (7, 1, 2.9), (9, 2, 2), (10, 4, 1))])
    save_frames("effects/poof", 24, 24, [blobs([(11.5 + out * math.cos(i * 1.047), 11.5 + out * math.sin(i * 1.047), r) for i in range(6)], "WWw")
                                         for out, r in ((2, 4), (6, 4), (8, 2.6), (10, 1.3))])
    save_frames("effects/sparkle", 8, 8, [PARTS["spark_0"], PARTS["spark_1"]])


def ground(solid: Callable[[int, int], bool], seed: int) -> Picture:
    """`solid` tells of the pixels round the tile too."""
    def paint(x: int, y: int) -> str:
        if not solid(x, y):
            return ""
        depth = next((d for d in range(9) if not solid(x, y - d - 1)), 99)
        turf = 4 + (1, 2, 2, 1, 0, 0, 1, 0)[x % 8]
        if not (solid(x - 1, y) and solid(x + 1, y) and solid(x, y + 1) and depth):
            return "K"
        if depth <= turf + 2:
            return "G" if depth <= 2 else "g" if depth <= turf else "h" if depth == turf + 1 else "m"
        if not (solid(x + 3, y) and solid(x, y + 3)):
            return "m"
        pebbles = [(int(noise(seed, i) * 11) + 2, int(noise(i, seed + 50) * 5) + 2 + 7 * i) for i in range(2)]
        if any(0 <= x - px < 3 and y == py + 1 for px, py in pebbles):
            return "m"
        return "n" if not solid(x - 2, y) or any(0 <= x - px < 2 and y == py for px, py in pebbles[:seed % 3]) else "M"
    return painted(TILE, TILE, paint)


def block(edges: int) -> Callable[[int, int], bool]:
    """`edges` has a bit for each open side: the top, right, bottom and left."""
    def solid(x: int, y: int) -> bool:
        gaps = [gap if edges >> i & 1 else 99 for i, gap in enumerate((y, 15 - x, 15 - y, x))]
        return all(gap >= 0 and gap + gaps[i - 1] >= 2 for i, gap in enumerate(gaps))
    return solid


def water(frame: int) -> Picture:
    def paint(x: int, y: int) -> str:
        below = y - round(4 + 1.2 * math.sin((x + 4 * frame) * math.pi / 8))
        return "" if below < 0 else "A" if below == 0 else "I" if below < 4 or (y == 11 and (x - 4 * frame) % 16 < 4) else "i"
    return painted(TILE, TILE, paint)


def tiles(cave: bool) -> Picture:
    """In the order that the tile sets give them: eight to a row."""
    def standing(picture: Picture, x: int) -> Picture:
        return stack((picture, x, 15 - max(y for _, y in picture)))

    slopes: list[Callable[[int, int], bool]] = [lambda x, y: x + y >= 15, lambda x, y: y >= x, lambda x, y: x + y >= -1, lambda x, y: y >= x - 16]
    plank = PARTS["plank"]
    flower = PARTS["toadstool" if cave else "flower"]
    swayed = recoloured(flower, A="W", T="A") if cave else {(x + (y < 3), y): color for (x, y), color in flower.items()}
    cells = [*(ground(block(edges), edges) for edges in range(16)), *(ground(slope, 3) for slope in slopes), ground(block(0), 31), ground(block(0), 47),
             outlined((cropped(plank, 15, 4), 1, 1)), outlined((plank, 0, 1)), outlined((plank, -1, 1)), outlined(part("crate", 1, 1)),
             outlined(part("prize", 1, 1)), outlined((recoloured(PARTS["prize"], y="Y", Y="W", z="y"), 1, 1)),
             outlined((recoloured(PARTS["prize"], W="b", Y="B", y="b", z="m"), 1, 1)), outlined(part("thorns", 0, 9)),
             painted(TILE, TILE, lambda x, y: "i" if y < 4 or (y < 8 and (x + y) % 2) else "j"), painted(TILE, TILE, lambda x, y: "j"),
             *(water(frame) for frame in range(4)), standing(flower, 5), standing(swayed, 5), standing(PARTS["tuft"], 3),
             standing(PARTS["crystal"] if cave else recoloured(flower, P="W"), 3), outlined(part("stone", 4, 12)), outlined(part("sign", 2, 7)), stack(part("drip", 1, 0))]
    if cave:
        dome = painted(44, 18, lambda x, y: "" if math.hypot((x - 21.5) / 22, (y - 16) / 16) > 1 else "v" if y > 14 else "u" if noise(x // 3, y // 3) < 0.14 else "V")
        tree = stack((painted(8, 40, lambda x, y: "S" if x < 5 else "s"), 20, 24), (dome, 2, 12))
    else:
        tree = stack((painted(12, 30, lambda x, y: "" if abs(x - 5.5) > 3 + max(y - 25, 0) * 0.7 else "b" if x < 6 and y > 9 else "m"), 18, 34),
                     (blobs([(24, 14, 13), (12, 24, 11), (36, 24, 11), (18, 33, 8), (31, 33, 8), (24, 24, 10)], "Ggh"), 0, 0))
    bush = cropped(blobs([(16, 11, 9), (7, 14, 6), (25, 14, 6)], "nMm" if cave else "Ggh"), 32, 16)
    picture = stack(*((cropped(cell, TILE, TILE), i % 8 * TILE, i // 8 * TILE) for i, cell in enumerate(cells)), (tree, 0, 96), (bush, 48, 96))
    return recoloured(picture, **CAVE) if cave else picture


WIDTH, HEIGHT = 384, 288


def wave(x: int, *terms: tuple[int, float, float]) -> float:
    """A sum of sines that repeats with the picture. A term is its cycles, height and phase."""
    return sum(height * math.sin(2 * math.pi * cycles * x / WIDTH + phase) for cycles, height, phase in terms)


def bands(y: int, x: int, top: int, step: int, colors: Sequence[str]) -> str:
    """The edge between two bands is dithered."""
    return colors[min(max((y - top + 2 * ((x + y) % 2)) // step, 0), len(colors) - 1)]


def draw_meadow_backdrop() -> None:
    def sky(x: int, y: int) -> str:
        if math.hypot(x - 270, y - 176) < 17:
            return "fff1c0"
        if y < 140 and noise(x, y) < 0.0016:
            return "W" if noise(y, x) < 0.4 else "u"
        return bands(y, x, 70, 19, ("3b3470", "504087", "74509c", "a562a3", "d9799f", "f79a92", "ffbf8f", "ffd9a0"))

    def pines(x: int, y: int, spacing: int, base: float, color: str) -> str:
        tree, across = divmod(x, spacing)
        below = y - (base + wave(tree * spacing, (2, 7, 1), (5, 3, 0)) - 14 * noise(tree, spacing))
        return color if abs(across - spacing / 2) <= below * 0.28 + below % 5 * 0.4 and below >= 0 else ""

    clouds = [(cx + i * 11, cy - (5 if 0 < i < count - 1 else 0) + 3 * noise(cx, i), 7 + 3 * noise(i, cx))
              for cx, cy, count in ((30, 136, 5), (170, 126, 4), (290, 150, 4)) for i in range(count)]
    floors = {30: 141, 170: 131, 290: 155}
    puffs = {(x, y): color for (x, y), color in blobs(clouds, "WWw").items() if y <= floors[min(floors, key=lambda left: abs(left + 20 - x))]}
    save("levels/art/sky", WIDTH, HEIGHT, painted(WIDTH, HEIGHT, sky))
    save("levels/art/hills", WIDTH, HEIGHT, recoloured(puffs, W="f9b4b0", w="dd8cab") | painted(WIDTH, HEIGHT, lambda x, y:
         "8f6aa8" if y > 204 + wave(x, (2, 8, 2), (5, 4, 1)) else "bd82ae" if y > 188 + wave(x, (3, 11, 0), (7, 4, 2), (16, 1, 0)) else ""))
    save("levels/art/woods", WIDTH, HEIGHT, painted(WIDTH, HEIGHT, lambda x, y: pines(x, y, 24, 226, "46457e") or pines((x + 7) % WIDTH, y, 16, 212, "655696")))


def draw_cave_backdrop() -> None:
    def teeth(x: int, y: int, spacing: int, reach: int, color: str) -> str:
        tooth, across = divmod(x, spacing)
        sharp = (1 - abs(across - spacing / 2) / (spacing / 2)) ** 1.4
        return color if y < 96 + sharp * reach * noise(tooth, spacing) or y > 246 - sharp * reach * noise(spacing, tooth) else ""

    save("levels/art/depths", WIDTH, HEIGHT, painted(WIDTH, HEIGHT, lambda x, y: "57a8c0" if noise(x, y) < 0.0012 else
                                                     bands(y, x, 100, 26, ("1d1e42", "222852", "273561", "2c4470", "30547e"))))
    save("levels/art/pillars", WIDTH, HEIGHT, painted(WIDTH, HEIGHT, lambda x, y: teeth(x, y, 32, 85, "20244b")))
    save("levels/art/teeth", WIDTH, HEIGHT, painted(WIDTH, HEIGHT, lambda x, y: teeth(x, y + 14 if y < 170 else y - 6, 48, 60, "181633")))


if __name__ == "__main__":
    draw_creatures()
    draw_props()
    draw_effects()
    draw_meadow_backdrop()
    draw_cave_backdrop()
    save("levels/art/meadow_tiles", 128, 160, tiles(cave=False))
    save("levels/art/cave_tiles", 128, 160, tiles(cave=True))
