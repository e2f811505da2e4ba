// Systems that users have and CI doesn't, as far as they can be made up here.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BUILD, developed, difference, resultIn, run, scratch } from "./support.js";

const SOURCE = join(BUILD, "..");
const textsIn = (folder) => readdirSync(folder, { recursive: true }).filter((name) => /\.[ch]$/.test(name))
  .map((name) => readFileSync(join(folder, name), "utf8"));

// SDL's headers say since when each function and hint has been there.
test("hard_83_nothing_newer_than_sdl_2_0_18_is_used", () => {
  const headers = textsIn(join(run("pkg-config", "--variable=includedir", "sdl2").trim(), "SDL2")).join("\n");
  const newer = new Set();
  for (const [, comment, name] of headers.matchAll(/\/\*\*((?:(?!\*\/)[^])*)\*\/\s*(?:#define|extern[^(;]*SDLCALL) (SDL_\w+)/g)) {
    const [, minor, patch] = comment.match(/[^]*since SDL 2\.(\d+)\.(\d+)/) ?? [];
    if (minor > 0 || patch > 18) newer.add(name);
  }
  assert.ok(newer.has("SDL_HINT_VIDEODRIVER") && newer.has("SDL_GetWindowSizeInPixels"));
  const code = ["src", "tools", "games", "examples"].flatMap((folder) => textsIn(join(SOURCE, folder))).join("\n");
  const used = code.replace(/\/\*[^]*?\*\/|"[^"\n]*"/g, "").match(/\bSDL_\w+/g);
  assert.deepEqual(used.filter((name) => newer.has(name)), []);
});

test("hard_83_clang_19_builds_the_game_and_it_draws_with_no_offscreen_driver_or_stb_image_resize", () => {
  const folder = scratch("clang-19"), build = join(BUILD, "clang-19");
  run("cmake", "-G", "Ninja", "-S", SOURCE, "-B", build, "-DCMAKE_C_COMPILER=clang-19", "-DCMAKE_BUILD_TYPE=Debug",
      "-DWINDUP_WERROR=ON");
  run("cmake", "--build", build);
  assert.doesNotMatch(run("sh", "-c", 'ninja -C "$0" -t deps | grep stb_ | sort -u', build), /stb_image_resize/);

  writeFileSync(join(folder, "older.c"), 'const char *SDL_GetVideoDriver(int index) { return "x11"; }\n');
  run("cc", "-shared", "-o", join(folder, "older.so"), join(folder, "older.c"));
  const flags = ["--autoplay", "--seed=1", "--ticks=300", "--size=320x180", "--screenshot"];
  const [expected, drawn] = ["expected.png", "drawn.png"].map((name) => join(folder, name));
  const output = run("env", `LD_PRELOAD=${join(folder, "older.so")}`, join(build, "bin/toybox"), "--headless", ...flags, drawn);
  assert.equal(resultIn(output), developed(BUILD, "toybox", ...flags, expected));
  assert.ok(difference(readFileSync(expected), readFileSync(drawn)) < 0.002);
});
