#!/usr/bin/env python3
"""Breaks the core's guarantees one at a time, in a copy, and checks that a named test notices each."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
COPY = ROOT / "build/mutants/source"
BUILD = ROOT / "build/mutants/build"


class Mutation(NamedTuple):
    fault: str
    file: str
    sound: str
    broken: str
    test: str


REVERSE_THE_JOBS = """
    char reversed[4096], *jobs = queue->draining.items;
    uint32_t count = queue->draining.count;
    for (uint32_t at = 0, size; at < count; at += size) {
        size = ((const WuJobHeader *)(jobs + at))->size;
        memcpy(reversed + count - at - size, jobs + at, size);
    }
    memcpy(jobs, reversed, count);
"""

MUTATIONS = [
    Mutation(
        "a listener outlives its state",
        "machine/transition.c",
        "wu_nodes_end_scope(world, instance->self.index, state);",
        "(void)0;",
        "machines/a_listener_ends_with_the_state_that_made_it",
    ),
    Mutation(
        "a second hide counts again",
        "entity/hide.c",
        "!wu_is_live_entity(slot)",
        "!slot",
        "entities/hard_01_hiding_twice_or_from_a_hide_hook_gives_one_hook_each",
    ),
    Mutation(
        "events lose their order",
        "kernel/queue.c",
        "    for (queue->next = ",
        REVERSE_THE_JOBS + "    for (queue->next = ",
        "events/they_are_copied_and_come_in_firing_order_across_types",
    ),
    Mutation(
        "a request from a state that was left counts",
        "machine/request.c",
        "wu_is_active(&instance, cx->state) && request(",
        "request(",
        "machines/a_request_from_a_state_that_was_left_is_void",
    ),
    Mutation(
        "a stale handle resolves",
        "kernel/actor.h",
        "slot->generation == actor.generation ? slot : NULL",
        "slot->generation & 1 ? slot : NULL",
        "entities/hard_02_a_stale_handle_never_resolves_again",
    ),
]


def run(*command: str | Path) -> None:
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    if result.returncode:
        sys.exit(result.stdout)


def passes(test: str) -> bool:
    """Builds the copy as it stands and runs one test."""
    run("cmake", "--build", BUILD, "--parallel", "--target", "test-core")
    command = [str(BUILD / "bin/test-core"), "--filter", test]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def is_caught(mutation: Mutation) -> bool:
    path = COPY / "src/core" / mutation.file
    source = path.read_text()
    if source.count(mutation.sound) != 1:
        sys.exit(f"src/core/{mutation.file} no longer has this just once: {mutation.sound}")
    if not passes(mutation.test):
        sys.exit(f"{mutation.test} fails with nothing broken")
    path.write_text(source.replace(mutation.sound, mutation.broken))
    caught = not passes(mutation.test)
    path.write_text(source)
    print(f"{mutation.fault}: {mutation.test} {'fails' if caught else 'STILL PASSES'}", flush=True)
    return caught


def main() -> int:
    run(ROOT / "scripts/packages.sh", "play", "test")
    shutil.rmtree(COPY.parent, ignore_errors=True)
    for folder in ("cmake", "include", "src/core", "tests/core", "tests/support"):
        shutil.copytree(ROOT / folder, COPY / folder)
    for file in ("CMakeLists.txt", "tests/CMakeLists.txt"):
        shutil.copy(ROOT / file, COPY / file)
    options = ("WINDUP_CONTENT=OFF", "WINDUP_INSTALL=OFF", "WINDUP_TESTS=ON", "CMAKE_BUILD_TYPE=None")
    run("cmake", "-S", COPY, "-B", BUILD, "-G", "Ninja", *(f"-D{option}" for option in options))
    caught = [is_caught(mutation) for mutation in MUTATIONS]
    return 0 if all(caught) else 1


if __name__ == "__main__":
    sys.exit(main())
