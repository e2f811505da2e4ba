"""ship.py web|windows|dist FACTS: builds one game for a platform, and puts it together with its packed assets.

windup_ship writes FACTS, and its targets run this."""

import gzip
import hashlib
import html
import json
import os
import re
import shlex
import shutil
import struct
import sys
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

import libraries
from tools import MINGW, SHIP, WINDUP, Failure, cmake_build, run, taking_turns, toolchain


@dataclass
class Game:
    name: str
    title: str
    icon: Path
    console: bool
    project: Path
    build: Path
    assets: list[str]
    packer: str


def read_game(path: Path) -> Game:
    facts = dict(line.partition("=")[::2] for line in path.read_text(encoding="utf-8").splitlines())
    os.environ["PATH"] = f"{Path(facts['cmake']).parent}{os.pathsep}{os.environ['PATH']}"
    folders = [Path(facts[key]) for key in ("project", "build")]
    return Game(facts["name"], facts["title"], Path(facts["icon"]), facts["console"] == "TRUE", *folders,
                [folder for folder in facts["assets"].split(";") if folder], facts["packer"])


def own_settings(game: Game) -> dict[str, str | Path]:
    """The project's own options, as its author has set them. What CMake found on this system stays behind."""
    cache = (game.build / "CMakeCache.txt").read_text(encoding="utf-8")
    found = re.findall(r"(?m)^(\w+):(?:BOOL|STRING|UNINITIALIZED)=(.*)$", cache)
    return {name: value for name, value in found
            if name in ("WINDUP_URL", "WINDUP_WERROR") or not re.match("CMAKE_|CPACK_|WINDUP_|PKG_CONFIG", name)}


def compile_game(game: Game, platform: str, prefix: Path) -> Path:
    """Gives the folder that the program is in."""
    build = game.build / "ship" / platform
    # CMake remembers where it found the libraries.
    note = build / "libraries.txt"
    if build.is_dir() and (not note.is_file() or note.read_text(encoding="utf-8") != str(prefix)):
        shutil.rmtree(build)
    build.mkdir(exist_ok=True)
    note.write_text(str(prefix), encoding="utf-8")
    if platform == "windows":
        compile_resources(game, build)
    os.environ["PKG_CONFIG_PATH"] = os.environ["PKG_CONFIG_LIBDIR"] = str(prefix / "lib/pkgconfig")
    cmake_build(game.project, build, game.name, own_settings(game) | toolchain(platform) | {
        "WINDUP_PLATFORM": platform, "CMAKE_BUILD_TYPE": "Release", "CMAKE_FIND_ROOT_PATH": prefix,
        # Line numbers, for looking up a crash. The copy that is shipped is stripped of them.
        "CMAKE_C_FLAGS": "-msimd128" if platform == "web" else "-g1",
        "Windup_DIR": SHIP / "package", "CMAKE_FIND_ROOT_PATH_MODE_PACKAGE": "BOTH",
        "FETCHCONTENT_SOURCE_DIR_WINDUP": WINDUP,
        "WINDUP_CSV_LIBRARY": prefix / "lib/libcsv.a", "WINDUP_CSV_INCLUDE": prefix / "include",
        "WINDUP_FONTS": "OFF", "WINDUP_MODELS": "OFF", "WINDUP_PACKER": "OFF", "WINDUP_INSTALL": "OFF"})
    return build / "bin"


def read_icon(game: Game) -> tuple[bytes, int]:
    """Gives the file, and the length of its side."""
    png = game.icon.read_bytes()
    if len(png) < 24 or not png.startswith(b"\x89PNG"):
        raise Failure(f"{game.icon}: an icon must be a PNG file")
    width, height = struct.unpack(">II", png[16:24])
    if width != height or width > 256:
        raise Failure(f"{game.icon}: this is {width}x{height}, and an icon must be a square of 256 pixels at most")
    return png, width


def compile_resources(game: Game, build: Path) -> None:
    png, side = read_icon(game)
    # An icon file may hold a PNG as it is, after a heading of 22 bytes. A side of 256 is written as 0.
    heading = struct.pack("<3H4B2H2I", 0, 1, 1, side % 256, side % 256, 0, 0, 1, 32, len(png), 22)
    (build / "icon.ico").write_bytes(heading + png)
    shutil.copy(SHIP / "windows/manifest.xml", build)
    (build / "resources.rc").write_text('1 ICON "icon.ico"\n1 24 "manifest.xml"\n', encoding="utf-8")
    run(MINGW + "windres", "resources.rc", f"{game.name}-resources.o", folder=build)


def find_packer(game: Game) -> Path:
    """Windup may have been built before the packer's libraries were installed."""
    if game.packer:
        return Path(game.packer)
    try:
        run("pkg-config", "--print-errors", "--exists", "harfbuzz-subset >= 3", "sndfile")
    except Failure as failure:
        raise Failure(f"packing a game's assets takes HarfBuzz 3 or later and libsndfile\n{failure}") from None
    build = game.build / "ship/packer"
    cmake_build(WINDUP, build, "windup-pack", {"WINDUP_PROGRAMS": "OFF", "WINDUP_INSTALL": "OFF"})
    return build / "bin/windup-pack"


def own_sources(game: Game, build: Path) -> list[Path]:
    """The game's files that went into its program, and not another program's or Windup's."""
    commands = [shlex.split(line) for line in run("ninja", "-t", "commands", game.name, folder=build).splitlines()]
    objects = [words[words.index("-o") + 1] for words in commands if "-MF" in words]
    listed = run("ninja", "-t", "deps", *objects, folder=build).splitlines()
    files = {(build / line.strip()).resolve() for line in listed if line.startswith(" ")}
    return sorted(path for path in files
                  if (path.suffix == ".c" or path.is_relative_to(game.project.resolve()))
                  and not path.is_relative_to(WINDUP / "src") and not path.is_relative_to(WINDUP / "include"))


def pack_assets(game: Game, packer: Path, build: Path) -> tuple[Path | None, dict[str, str]]:
    """Gives the packed folder, and its fonts' licences."""
    if not game.assets:
        return None, {}
    packed, fonts = game.build / "ship" / f"{game.name}-assets", game.build / "ship" / f"{game.name}-fonts.txt"
    sources = [word for path in own_sources(game, build) for word in ("--sources", path)]
    print(run(packer, "--output", packed, "--licences", fonts, *sources, *game.assets), end="", flush=True)
    return packed, {"Fonts": fonts.read_text(encoding="utf-8").strip()}


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def make_page(game: Game, programs: Path, assets: Path | None, folder: Path) -> None:
    shutil.copy(programs / f"{game.name}.js", folder / "game.js")
    shutil.copy(programs / f"{game.name}.wasm", folder / "game.wasm")
    (folder / "icon.png").write_bytes(read_icon(game)[0])
    # A line of JSON that lists the files, and then their bytes. Many hosts wouldn't compress it themselves.
    files = {f"/assets/{game.name}/{path.relative_to(assets).as_posix()}": path.read_bytes()
             for path in files_in(assets)} if assets else {}
    index = json.dumps([[path, len(data)] for path, data in files.items()])
    (folder / "game.data").write_bytes(gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0))

    parts = {part: (folder / part).read_bytes() for part in ("game.js", "game.wasm", "game.data")}
    settings = {"name": game.name, "console": game.console, "bytes": sum(map(len, parts.values())), "arguments": [],
                # In each address, so that a browser never mixes the files of two releases.
                "version": hashlib.sha256(b"".join(parts.values())).hexdigest()[:12]}
    fills = {"TITLE": html.escape(game.title), "SETTINGS": json.dumps(settings),
             "STYLE": (SHIP / "page/page.css").read_text(encoding="utf-8"),
             "SCRIPT": "\n".join((SHIP / "page" / name).read_text(encoding="utf-8")
                                 for name in ("storage.js", "typing.js", "page.js"))}
    page = re.sub("@([A-Z]+)@", lambda mark: fills[mark[1]], (SHIP / "page/index.html").read_text(encoding="utf-8"))
    (folder / "index.html").write_text(page, encoding="utf-8")


def make_folder(game: Game, platform: str, programs: Path, assets: Path | None, folder: Path) -> None:
    name, strip = (f"{game.name}.exe", MINGW + "strip") if platform == "windows" else (game.name, "strip")
    run(strip, "-o", folder / name, programs / name)
    if assets:
        shutil.copytree(assets, folder / "assets" / game.name)


def as_anyones(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member


def make_archive(game: Game, platform: str, folder: Path) -> Path:
    endings = {"web": "web.zip", "windows": "windows.zip", "dist": "linux.tar.gz"}
    path = game.build / "dist" / f"{game.name}-{endings[platform]}"
    path.parent.mkdir(exist_ok=True)
    if platform == "dist":
        with tarfile.open(path, "w:gz") as tar:
            tar.add(folder, game.name, filter=as_anyones)
        return path
    # itch.io looks for index.html at the top of a zip.
    top = Path("" if platform == "web" else game.name)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in files_in(folder):
            archive.write(file, top / file.relative_to(folder))
    return path


def ship(game: Game, platform: str) -> None:
    read_icon(game)
    packer = find_packer(game)
    sources = libraries.find_sources()
    licences = libraries.licences(platform, sources)
    prefix = libraries.prepare(platform, sources)
    print(f"Compiling {game.name} in {game.build / 'ship' / platform}", flush=True)
    programs = compile_game(game, platform, prefix)
    assets, font_licences = pack_assets(game, packer, programs.parent)
    licences |= font_licences

    folder = game.build / "web" / game.name if platform == "web" else game.build / "ship" / f"{game.name}-{platform}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    if platform == "web":
        make_page(game, programs, assets, folder)
    else:
        make_folder(game, platform, programs, assets, folder)
    sections = [f"{'=' * 72}\n{name}\n{'=' * 72}\n\n{text}\n" for name, text in licences.items()]
    (folder / "LICENCES.txt").write_text(
        "\n".join([f"{game.title} is made with these: {'; '.join(licences)}.\n", *sections]), encoding="utf-8")
    archive = make_archive(game, platform, folder)
    also = f"{folder / 'index.html'} and " if platform == "web" else ""
    print(f"Made {also}{archive} ({archive.stat().st_size / 1e6:.1f} MB)")


def main() -> int:
    try:
        game = read_game(Path(sys.argv[2]))
        with taking_turns(game.build / "ship"):
            ship(game, sys.argv[1])
    except (Failure, OSError) as failure:
        print(f"error: {failure}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
