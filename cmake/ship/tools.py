"""What the shipping scripts share: running programs, and each platform's compiler."""

import fcntl
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SHIP = Path(__file__).resolve().parent
WINDUP = SHIP.parent.parent
MINGW = "x86_64-w64-mingw32-"


class Failure(Exception):
    """Its text is all that the user needs to read."""


def need(program: str) -> str:
    if not shutil.which(program):
        raise Failure(f"{program} is missing: install it, and put it on the PATH")
    return program


def run(*command: str | Path, folder: Path | None = None) -> str:
    """Gives what the command printed, and shows it only if the command fails."""
    need(str(command[0]))
    result = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                            errors="replace", check=False)
    if result.returncode:
        lines = [line for line in result.stdout.splitlines() if not line.startswith("[")]
        raise Failure("\n".join([f"{Path(command[0]).name} failed:", *lines]))
    return result.stdout


def cmake_build(source: Path, build: Path, target: str, settings: dict[str, str | Path]) -> None:
    run("cmake", "-G", "Ninja", "-S", source, "-B", build, *(f"-D{name}={value}" for name, value in settings.items()))
    run("cmake", "--build", build, "--target", target, "--", "-k", "10")


@contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """Games that are shipped at once share their folders."""
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "lock", "w", encoding="utf-8") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def toolchain(platform: str) -> dict[str, str | Path]:
    if platform == "web":
        # Debian's emscripten keeps its modules here, where only Debian's own node looks.
        os.environ.setdefault("NODE_PATH", "/usr/share/nodejs")
        root = Path(run("em-config", "EMSCRIPTEN_ROOT").splitlines()[-1])
        return {"CMAKE_TOOLCHAIN_FILE": root / "cmake/Modules/Platform/Emscripten.cmake"}
    if platform == "windows":
        return {"CMAKE_SYSTEM_NAME": "Windows", "CMAKE_C_COMPILER": need(MINGW + "gcc"),
                "CMAKE_FIND_ROOT_PATH_MODE_LIBRARY": "ONLY", "CMAKE_FIND_ROOT_PATH_MODE_INCLUDE": "ONLY"}
    return {}


def compiler_version(platform: str) -> str:
    compiler = {"web": "emcc", "windows": MINGW + "gcc"}.get(platform, "cc")
    return run(compiler, "--version")
