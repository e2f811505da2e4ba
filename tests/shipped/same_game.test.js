// Each shipped program beside the build that it was developed with.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { ask, ended, launch, serve, storeFile, visit } from "./browser.js";
import { BUILD, EXAMPLES, TEMPLATE, developed, difference, resultIn, run, scratch, unpack } from "./support.js";
import "./wine.js";

const browser = await launch();
after(() => browser.close());

// Each runs a game headless, and gives its result. `load` and `keep` are a file that goes in and one that comes
// out, and the flags call them IN and OUT.
const naming = (flags, load, keep) => ["--headless", ...flags.map((flag) => ({ IN: load, OUT: keep })[flag] ?? flag)];
const PLATFORMS = {
  linux: async (build, name, flags, { load, keep } = {}) =>
    resultIn(run(unpack(build, name, "linux"), ...naming(flags, load, keep))),
  windows: async (build, name, flags, { load, keep } = {}) =>
    resultIn(run("wine", unpack(build, name, "windows"), ...naming(flags, load, keep))),
  web: async (build, name, flags, { load, keep } = {}) => {
    const site = await serve(join(build, "web", name)), context = await browser.newContext();
    if (load) await storeFile(await visit(context, `${site.url}LICENCES.txt`), name, "/in/file", readFileSync(load));
    const byLink = !load && !keep, all = naming(flags, "/in/file", "/out");
    if (!byLink) site.flags = all;
    const tab = await visit(context, site.url + (byLink ? `?args=${all.join("+")}` : ""));
    assert.equal(await ended(tab), 0, tab.lines.join("\n"));
    if (keep) writeFileSync(keep, Buffer.from(await ask(tab, `[...windupPage.module.FS.readFile("/out")]`)));
    const result = resultIn(await ask(tab, "output.textContent"));
    await context.close();
    return result;
  },
};

const NIGHT = ["--autoplay", "--mode=survival", "--character=girl", "--seed=1"];
const wholeNight = developed(BUILD, "toybox", ...NIGHT);

for (const [platform, play] of Object.entries(PLATFORMS)) {
  test(`${platform}: the bot's night has the same hash`, async (t) => {
    t.diagnostic(wholeNight);
    assert.match(wholeNight, /over true/);
    assert.equal(await play(BUILD, "toybox", NIGHT), wholeNight);
  });

  test(`${platform}: the template and the examples play the same`, async () => {
    const flags = ["--autoplay", "--seed=1", "--ticks=1200"];
    for (const [build, name] of [[TEMPLATE, "mygame"], ...EXAMPLES.map((example) => [BUILD, example])])
      assert.equal(await play(build, name, flags), developed(build, name, ...flags), name);
  });

  test(`${platform}: a skinned glTF is drawn in the same poses`, async () => {
    const folder = scratch(`flag-${platform}`), pictures = [];
    for (const ticks of [1, 20]) {
      const flags = ["--size=320x240", `--ticks=${ticks}`, "--screenshot"];
      const [expected, keep] = ["expected", "drawn"].map((name) => join(folder, `${name}-${ticks}.png`));
      assert.equal(await play(TEMPLATE, "probe", [...flags, "OUT"], { keep }), developed(TEMPLATE, "probe", ...flags, expected));
      pictures.push(readFileSync(keep));
      assert.ok(difference(readFileSync(expected), pictures.at(-1)) < 0.002);
    }
    assert.ok(difference(...pictures) > 0.01, "the flag has moved");
  });
}

test("a save from each platform goes on, on each, as the unbroken night does", async () => {
  const folder = scratch("saves"), unbroken = developed(BUILD, "toybox", ...NIGHT, "--ticks=7200");
  assert.match(unbroken, /^tick 7200,/);
  for (const [from, save] of Object.entries(PLATFORMS)) {
    const file = join(folder, `${from}.json`);
    await save(BUILD, "toybox", [...NIGHT, "--ticks=5400", "--save", "OUT"], { keep: file });
    for (const [to, load] of Object.entries(PLATFORMS))
      assert.equal(await load(BUILD, "toybox", ["--autoplay", "--ticks=7200", "--load", "IN"], { load: file }), unbroken,
                   `from ${from} to ${to}`);
  }
});

test("the Linux program links nothing but libc, and opens a window", () => {
  const toybox = unpack(BUILD, "toybox", "linux"), home = scratch("home"), report = join(home, "report.json");
  for (const [, name] of run("readelf", "-d", toybox).matchAll(/NEEDED.*\[(.*)\]/g)) assert.match(name, /^(libc|libm|ld-linux.*)\.so/);
  execFileSync(toybox, ["--ticks=120", "--size=320x180", "--report", report],
               { env: { ...process.env, HOME: home, XDG_DATA_HOME: "", SDL_AUDIODRIVER: "dummy" } });
  const { errors, frames, triangles } = JSON.parse(readFileSync(report));
  assert.ok(errors === 0 && frames > 0 && triangles > 0);
  assert.ok(existsSync(join(home, ".local/share/toybox")));
});
