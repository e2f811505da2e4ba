import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { PNG } from "pngjs";

export const BUILD = fileURLToPath(new URL("../../build", import.meta.url));
// Where check.sh has built its copy of the template, with the probe.
export const TEMPLATE = join(BUILD, "shipped/내 게임/build");
export const EXAMPLES = ["cards", "idle", "jump", "platformer", "rpg"];

// Files are left here until the next check, to be looked at.
export function scratch(name) {
  mkdirSync(join(BUILD, "shipped/scratch"), { recursive: true });
  return mkdtempSync(join(BUILD, "shipped/scratch", `${name}-`));
}

// The limit only ends a test that is stuck. It is far beyond what a loaded machine needs.
const PATIENCE_SECONDS = Number(process.env.PATIENCE ?? 600);

export async function until(condition, describe) {
  for (const limit = Date.now() + PATIENCE_SECONDS * 1000; Date.now() < limit; await sleep(50)) {
    const result = await condition();
    if (result) return result;
  }
  throw new Error(`this never came true: ${describe()}`);
}

export const run = (program, ...flags) => execFileSync(program, flags, { encoding: "utf8", maxBuffer: Infinity });

// The line that a headless run ends with.
export function resultIn(output) {
  const line = String(output).match(/^tick \d+, hash [^\r\n]*/m);
  assert.ok(line, `no result in: ${output}`);
  return line[0];
}

// Of the build that isn't shipped, with its assets unpacked. It is the oracle for all the others.
export const developed = (build, name, ...flags) =>
  resultIn(run(join(build, build === BUILD ? "bin" : name === "probe" ? "probe" : "", name), "--headless", ...flags));

// Unpacks an archive into a folder with an awkward name, and gives the program.
export function unpack(build, name, platform) {
  const folder = join(scratch(name), "게임 é");
  mkdirSync(folder);
  if (platform === "linux") run("tar", "-C", folder, "-xf", join(build, "dist", `${name}-linux.tar.gz`));
  else run("unzip", "-q", "-d", folder, join(build, "dist", `${name}-windows.zip`));
  return join(folder, name, platform === "linux" ? name : `${name}.exe`);
}

// The share of two pictures' pixels that differ clearly.
export function difference(first, second) {
  const [a, b] = [first, second].map((png) => PNG.sync.read(png).data);
  assert.equal(a.length, b.length);
  let count = 0;
  for (let i = 0; i < a.length; i += 4) count += [0, 1, 2].some((part) => Math.abs(a[i + part] - b[i + part]) > 32);
  return count / (a.length / 4);
}

// Follows a game's trace. `lines` gives all that it has written so far.
export class Trace {
  constructor(lines) {
    this.lines = lines;
    this.mark = 0;
  }

  get entries() {
    return this.lines().filter((line) => /^\{.*\}\s*$/.test(line)).map((line) => JSON.parse(line));
  }

  find(wanted) {
    const matches = (entry) => Object.entries(wanted).every(([key, value]) =>
      value instanceof Function ? value(entry[key]) : entry[key] === value);
    return this.entries.slice(this.mark).find(matches);
  }

  // Waits for an entry since the last `after` began, doing `meanwhile` between looks.
  see(wanted, meanwhile = () => {}) {
    const look = async () => this.find(wanted) ?? void (await meanwhile());
    return until(look, () => `${JSON.stringify(wanted)}\n${this.lines().slice(-20).join("\n")}`);
  }

  after(action, wanted) {
    this.mark = this.entries.length;
    return action().then(() => this.see(wanted));
  }

  // For an action that a form lets pass while it is sliding in.
  insist(action, wanted) {
    this.mark = this.entries.length;
    return this.see(wanted, action);
  }
}
