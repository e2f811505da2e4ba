import assert from "node:assert/strict";
import { readFileSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import * as night from "./night.js";
import { BUILD, TEMPLATE, Trace, developed, resultIn, run, scratch, unpack, until } from "./support.js";
import { focus, handsOn, open, pressIn, textOf, userFolder, windowsNamed, xdotool } from "./wine.js";

const SIZE = [640, 360];
const toybox = unpack(BUILD, "toybox", "windows");

test("the zip holds a program with an icon, no console and none but the system's DLLs", () => {
  assert.deepEqual(readdirSync(dirname(toybox)).sort(), ["LICENCES.txt", "assets", "toybox.exe"]);
  const headers = run("x86_64-w64-mingw32-objdump", "-p", toybox);
  assert.match(headers, /Subsystem.*Windows GUI/);
  const system = /^(advapi32|gdi32|imm32|kernel32|msvcrt|ole32|oleaut32|setupapi|shell32|user32|version|winmm)\.dll$/i;
  for (const [, name] of headers.matchAll(/DLL Name: (\S+)/g)) assert.match(name, system);
  assert.ok(readFileSync(toybox).includes(readFileSync(join(BUILD, "../games/toybox/toybox.png"))));
  assert.match(textOf(join(dirname(toybox), "LICENCES.txt")), /made with these: Windup; SDL;.*libcsv; The MinGW.*Fonts/);
});

test("hard_84_a_game_in_a_korean_folder_finds_its_files", () => {
  const flags = ["--autoplay", "--seed=2", "--ticks=600"], report = join(dirname(toybox), "보고 é.json");
  const result = resultIn(run("wine", toybox, "--headless", "--report", report, ...flags));
  assert.equal(result, developed(BUILD, "toybox", ...flags));
  assert.equal(JSON.parse(textOf(report)).errors, 0);
});

test("a night is played with the mouse and keys, saved, and continued after a new start", async (t) => {
  rmSync(userFolder("toybox"), { recursive: true, force: true });
  const start = async () => {
    const path = join(scratch("trace"), "trace.jsonl");
    const game = open(toybox, "--size", SIZE.join("x"), "--seed=1", "--trace", path);
    t.after(() => game.kill());
    const window = await focus("Toybox Nightmare");
    const hands = handsOn(window, SIZE);
    return [game, new Trace(() => textOf(path).split("\n")), hands];
  };
  let [game, trace, hands] = await start();
  await night.begin(trace, hands, night.AT_DESK);
  const seconds = await night.fightAndSave(trace, hands, night.AT_DESK);
  game.kill();
  await game.status;
  await until(() => !windowsNamed("Toybox Nightmare").length, () => "the window has gone");

  [game, trace, hands] = await start();
  await night.resume(trace, hands, night.AT_DESK, seconds);
  await night.lose(trace, hands);
  await until(() => /best/.test(textOf(join(userFolder("toybox"), "profile.json"))), () => "the best is in the profile");
});

// The box's own text can't be read from here, so the test sees that it waits, and reads the log.
async function dismissBox(game, title, gameWindow) {
  await focus(title, gameWindow);
  assert.equal(game.exitCode, null);
  await until(() => game.exitCode !== null || void pressIn(title, gameWindow, "Return"), () => "the game has ended");
  assert.notEqual(await game.status, 0);
}

test("a failed start leaves a log, and a box that waits", async (t) => {
  await until(() => !windowsNamed("Toybox Nightmare").length, () => "the last test's window has gone");
  const game = open(toybox, "--assets", "nowhere");
  t.after(() => game.kill());
  await dismissBox(game, "Toybox Nightmare");
  assert.match(textOf(join(userFolder("toybox"), "log.txt")), /nowhere: can't read the assets folder/);
});

test("a crash leaves a log that names the place, and a box that waits", async (t) => {
  const log = join(userFolder("probe"), "log.txt");
  rmSync(log, { force: true });
  const game = open(unpack(TEMPLATE, "probe", "windows"), "--size=320x180");
  t.after(() => game.kill());
  const window = await focus("probe");
  await until(() => /crashed/.test(textOf(log)) || void xdotool("key", "k"), () => "a crash");
  await dismissBox(game, "probe", window);
  const offset = textOf(log).match(/crashed with exception 0xC000001D\s+at probe\.exe\+(0x\w+)/)[1];
  const address = (0x140000000n + BigInt(offset)).toString(16);
  assert.match(run("x86_64-w64-mingw32-addr2line", "-fe", join(TEMPLATE, "ship/windows/bin/probe.exe"), address), /^update/);
});
