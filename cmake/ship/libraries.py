"""The libraries that a shipped game links: their sources, their builds and their licences.

They are built once for each platform, and kept in the user's cache for all games."""

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from tools import SHIP, WINDUP, Failure, cmake_build, compiler_version, run, taking_turns, toolchain

# By the names of Debian's source packages. A folder is known by a file that only it has.
MARKS = {"libsdl2": "src/SDL.c", "jansson": "src/jansson.h", "libcsv": "libcsv.c",
         "expat": "expat/lib/xmlparse.c", "zlib": "inflate.c", "libzstd": "lib/zstd.h"}
NAMES = "SDL 2, jansson, libcsv, Expat, zlib and Zstandard"
DOCS = Path("/usr/share/doc")


def cache() -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(os.environ.get("WINDUP_CACHE") or Path(home) / "windup").resolve()


def write_source_lists(parts: Path) -> None:
    """The system's own lists of repositories, turned to their sources."""
    parts.mkdir()
    lists = [Path("/etc/apt/sources.list"), *Path("/etc/apt/sources.list.d").glob("*")]
    for number, path in enumerate(path for path in lists if path.is_file()):
        text = re.sub(r"(?m)^deb-src\s.*", "", path.read_text(encoding="utf-8"))
        text = re.sub(r"(?m)^Types:.*", "Types: deb-src", re.sub(r"(?m)^deb\s", "deb-src ", text))
        (parts / f"{number}{path.suffix}").write_text(text, encoding="utf-8")


def fetch_sources(folder: Path) -> None:
    """Needs no root, and leaves the system's apt as it is."""
    if not shutil.which("apt-get"):
        raise Failure(f"without apt, unpack the sources of {NAMES} in one folder, and name that folder in the "
                      "variable WINDUP_SOURCES")
    print(f"Fetching the sources of {NAMES}", flush=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as name:
        work = Path(name)
        for part in "lists/partial", "cache/archives/partial", "sources":
            (work / part).mkdir(parents=True)
        write_source_lists(work / "parts")
        apt = ["apt-get", "-qq", "-o", "Dir::Etc::SourceList=/dev/null", "-o", f"Dir::Etc::SourceParts={work}/parts",
               "-o", f"Dir::State::Lists={work}/lists", "-o", f"Dir::Cache={work}/cache"]
        # Another maker's repository may have no sources. If the system's has none, the next step says so.
        subprocess.run([*apt, "update"], capture_output=True, check=False)
        run(*apt, "source", *MARKS, folder=work / "sources")
        (work / "sources").rename(folder)


def find_sources() -> dict[str, Path]:
    own = os.environ.get("WINDUP_SOURCES")
    # A release that needs other libraries fetches them into a folder of its own.
    folder = Path(own).resolve() if own else cache() / f"sources-{hashlib.sha256(' '.join(MARKS).encode()).hexdigest()[:8]}"
    with taking_turns(cache()):
        if not own and not folder.is_dir():
            fetch_sources(folder)
    sources = {}
    for name, mark in MARKS.items():
        found = sorted(path for path in folder.glob("*") if (path / mark).is_file())
        if not found:
            raise Failure(f"{folder}: no folder here has {mark}, so the sources of {name} are missing")
        sources[name] = found[-1]
    # These two are headers, so the system's own serve every platform.
    headers = {name: Path(run("pkg-config", "--variable=includedir", name).strip()) for name in ("stb", "cglm")}
    return sources | {name: path / name if (path / name).is_dir() else path for name, path in headers.items()}


def prepare(platform: str, sources: dict[str, Path]) -> Path:
    """Gives the folder that the libraries are installed in."""
    project = SHIP / "libraries"
    recipe = f"{(project / 'CMakeLists.txt').read_text(encoding='utf-8')}{compiler_version(platform)}{sources}"
    prefix = cache() / f"{platform}-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}"
    with taking_turns(cache()):
        if prefix.is_dir():
            return prefix
        print(f"Compiling the libraries, once, into {prefix}", flush=True)
        # Our sdl2.pc goes over SDL's own. CMake would take it for installed if both were written in one second.
        os.environ["CMAKE_INSTALL_ALWAYS"] = "1"
        with tempfile.TemporaryDirectory(dir=cache()) as name:
            work = Path(name)
            cmake_build(project, work / "build", "install", toolchain(platform) | {
                "CMAKE_BUILD_TYPE": "MinSizeRel", "CMAKE_INSTALL_PREFIX": work / "prefix",
                "SDL_SOURCE": sources["libsdl2"], "JANSSON_SOURCE": sources["jansson"], "CSV_SOURCE": sources["libcsv"],
                "EXPAT_SOURCE": sources["expat"] / "expat", "ZLIB_SOURCE": sources["zlib"], "ZSTD_SOURCE": sources["libzstd"],
                "STB_SOURCE": sources["stb"], "CGLM_SOURCE": sources["cglm"]})
            (work / "prefix").rename(prefix)
    return prefix


def text_of(*places: Path) -> str:
    """Of the first that is there."""
    for path in places:
        if path.is_file():
            return path.read_text(encoding="utf-8", errors="replace").strip()
    raise Failure(f"a licence that must be shipped is missing: {' or '.join(map(str, places))}")


def packaged_licence(debian: str, other: str) -> str:
    return text_of(DOCS / debian / "copyright", *sorted(Path("/usr/share/licenses", other).glob("*")))


def licences(platform: str, sources: dict[str, Path]) -> dict[str, str]:
    """By what each covers."""
    stb = text_of(sources["stb"] / "stb_image.h")
    texts = {
        "Windup": text_of(WINDUP / "LICENSE"),
        "SDL": text_of(sources["libsdl2"] / "LICENSE.txt"),
        "HIDAPI, in SDL": text_of(sources["libsdl2"] / "src/hidapi/LICENSE-orig.txt"),
        "yuv2rgb, in SDL": text_of(sources["libsdl2"] / "src/video/yuv2rgb/LICENSE"),
        "jansson": text_of(sources["jansson"] / "LICENSE"),
        "Expat": text_of(sources["expat"] / "expat/COPYING"),
        "zlib": text_of(sources["zlib"] / "LICENSE"),
        "Zstandard": text_of(sources["libzstd"] / "LICENSE"),
        "stb": stb[stb.rindex("This software is available under"):].removesuffix("*/").strip(),
        "cglm": packaged_licence("libcglm-dev", "cglm"),
        "libcsv": "\n\n".join([text_of(sources["libcsv"] / "libcsv.c").partition("*/")[0].removeprefix("/*").strip(),
                               text_of(sources["libcsv"] / "COPYING.LESSER")]),
    }
    if platform == "web":
        root = Path(toolchain(platform)["CMAKE_TOOLCHAIN_FILE"]).parents[3]
        texts["Emscripten and musl"] = text_of(root / "LICENSE", DOCS / "emscripten/copyright")
    if platform == "windows":
        texts["The MinGW-w64 runtime"] = packaged_licence("mingw-w64-common", "mingw-w64-crt")
    return texts
