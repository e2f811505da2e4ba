// Windows programs under Wine, on the display that check.sh has made.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BUILD, run, until } from "./support.js";

const PREFIX = join(BUILD, "shipped-wine");
Object.assign(process.env, { WINEPREFIX: PREFIX, WINEDEBUG: "-all", LC_ALL: "C.UTF-8",
                             WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=" });

export const userFolder = (name) => join(PREFIX, "drive_c/users", userInfo().username, "AppData/Roaming", name);
export const textOf = (path) => (existsSync(path) ? readFileSync(path, "utf8") : "");
export const xdotool = (...words) => run("xdotool", ...words.map(String));

// As a double click starts it: with no console, and nowhere for its output to go.
export function open(program, ...flags) {
  const child = spawn("wine", [program, ...flags], { stdio: "ignore", detached: true,
                                                     env: { ...process.env, SDL_AUDIODRIVER: "dummy" } });
  child.status = new Promise((resolve) => child.on("exit", resolve));
  return child;
}

export function windowsNamed(title) {
  try {
    return xdotool("search", "--onlyvisible", "--name", `^${title}$`).trim().split("\n");
  } catch {
    return [];
  }
}

// There is no window manager to give it the focus.
export async function focus(title, other) {
  const window = await until(() => windowsNamed(title).find((id) => id !== other), () => `a window named ${title}`);
  xdotool("windowfocus", "--sync", window);
  return window;
}

// Gives it the focus again first, and does nothing if it has gone meanwhile.
export function pressIn(title, other, key) {
  const window = windowsNamed(title).find((id) => id !== other);
  if (window) spawnSync("xdotool", ["windowfocus", window, "key", key]);
}

export function handsOn(window, [width, height]) {
  const moveTo = ([x, y]) => xdotool("mousemove", "--window", window, Math.round(x * width), Math.round(y * height));
  const press = async (...words) => void (xdotool(...words), await sleep(300));
  return {
    click: (place) => (moveTo(place), press("click", 1)),
    pause: () => press("key", "Escape"),
    fight: () => (moveTo([0.8, 0.4]), press("keydown", "d", "mousedown", 1)),
    rest: () => press("keyup", "d", "mouseup", 1),
    chooseCard: () => press("key", "1"),
  };
}
