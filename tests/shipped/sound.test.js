// The examples that have sound, in a window on each platform, played by their bots.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { frames, holds, launch, serve, started, visit } from "./browser.js";
import { BUILD, scratch, unpack, until } from "./support.js";
import "./wine.js";

const browser = await launch();
after(() => browser.close());
const FLAGS = ["--autoplay", "--seed=1"];

function audibleSamples(path) {
  const bytes = new Uint8Array(existsSync(path) ? readFileSync(path) : 0);
  return new Float32Array(bytes.buffer, 0, bytes.length >> 2).filter((sample) => Math.abs(sample) > 0.01).length;
}

for (const name of ["cards", "platformer"]) {
  test(`web: ${name} is heard`, async (t) => {
    const site = await serve(join(BUILD, "web", name));
    site.flags = FLAGS;
    const context = await browser.newContext({ viewport: { width: 640, height: 360 } });
    t.after(() => context.close());
    const tab = await visit(context, site.url);
    await started(tab);
    await tab.keyboard.press("j");
    await holds(tab, `windupPage.sound.state == "running" &&
      windupPage.module.SDL2.audio.currentOutputBuffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.01)`);
    await frames(tab, 60);
    await tab.screenshot({ path: join(scratch(name), "page.png") });
    assert.deepEqual(tab.lines.filter((line) => new RegExp(`^(error|warning|uncaught|${name})|GL_|WebGL:`).test(line)), []);
  });

  for (const platform of ["linux", "windows"]) {
    test(`${platform}: ${name} is heard`, async (t) => {
      const home = scratch(`${name}-${platform}`), sound = join(home, "sound.raw");
      const [program, ...flags] = [...platform === "windows" ? ["wine"] : [], unpack(BUILD, name, platform), ...FLAGS, "--size=320x180"];
      const game = spawn(program, flags, { stdio: "ignore",
        env: { ...process.env, XDG_DATA_HOME: home, SDL_AUDIODRIVER: "disk", SDL_DISKAUDIOFILE: sound } });
      const exited = once(game, "exit");
      t.after(() => (game.kill("SIGKILL"), exited));
      // Music lasts, as a click doesn't.
      await until(() => {
        assert.equal(game.exitCode, null);
        return audibleSamples(sound) > 100000;
      }, () => "a second of sound");
    });
  }
}
