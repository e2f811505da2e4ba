import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { ask, ended, frames, holds, launch, serve, started, storedFiles, touch, visit } from "./browser.js";
import * as night from "./night.js";
import { BUILD, TEMPLATE, Trace, difference, run, scratch, until } from "./support.js";

const browser = await launch();
after(() => browser.close());
const pictures = scratch("page");
const toybox = await serve(join(BUILD, "web/toybox"));
toybox.flags = ["--seed=1", "--trace=/dev/stdout"];
const probe = await serve(join(TEMPLATE, "web/probe"));

const DESK = { viewport: { width: 640, height: 360 } };
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const ON_PHONE = { survival: [0.5, 0.79], boy: [0.82, 0.5], save: [0.5, 0.59], continue: [0.5, 0.78], resume: [0.5, 0.33] };

async function visitor(t, device = DESK) {
  const context = await browser.newContext(device);
  t.after(() => context.close());
  return context;
}

const text = (tab, id) => ask(tab, `document.getElementById("${id}").innerText`);
const look = (tab, name) => tab.screenshot({ path: join(pictures, `${name}.png`) });
const says = (tab, words, meanwhile = () => {}) =>
  until(async () => tab.lines.some((line) => line.includes(words)) || void (await meanwhile()), () => `${words}\n${tab.lines}`);

function deskHands(tab) {
  const moveTo = ([x, y]) => tab.mouse.move(x * DESK.viewport.width, y * DESK.viewport.height);
  const press = (key) => tab.keyboard.press(key).then(() => frames(tab, 3));
  return {
    click: async (place) => { await moveTo(place); await tab.mouse.down(); await tab.mouse.up(); await frames(tab, 5); },
    pause: () => press("Escape"),
    fight: async () => { await moveTo([0.8, 0.4]); await tab.keyboard.down("d"); await tab.mouse.down(); await frames(tab, 5); },
    rest: async () => { await tab.keyboard.up("d"); await tab.mouse.up(); },
    chooseCard: () => press("1"),
    look: (name) => frames(tab, 10).then(() => look(tab, `desk-${name}`)),
  };
}

function fingers(tab) {
  const click = async (place) => { await touch(tab, "touchStart", place); await touch(tab, "touchEnd"); };
  return {
    click,
    pause: () => click([0.92, 0.15]),
    fight: async () => {
      await touch(tab, "touchStart", [0.2, 0.7], [0.8, 0.7]);
      await touch(tab, "touchMove", [0.3, 0.65], [0.85, 0.62]);
      await look(tab, "phone-fight");
      await touch(tab, "touchEnd");
    },
    rest: async () => {},
    look: (name) => frames(tab, 10).then(() => look(tab, `phone-${name}`)),
  };
}

async function openToybox(context, makeHands = deskHands) {
  const tab = await visit(context, toybox.url);
  await started(tab);
  return [tab, new Trace(() => tab.lines), makeHands(tab)];
}

test("Toybox's page is at most 6 MB gzipped, and the template's 1.5 MB", (t) => {
  for (const [folder, limit] of [[join(BUILD, "web/toybox"), 6e6], [join(TEMPLATE, "web/mygame"), 1.5e6]]) {
    const size = readdirSync(folder).reduce((sum, name) => sum + gzipSync(readFileSync(join(folder, name))).length, 0);
    t.diagnostic(`${folder}: ${size} bytes`);
    assert.ok(size <= limit);
  }
});

test("a night is played with the mouse and keys, and continued after a reload", async (t) => {
  const [tab, trace, hands] = await openToybox(await visitor(t));
  await trace.see(night.TITLE);
  assert.equal(await ask(tab, "windupPage.sound.state"), "suspended");
  await night.begin(trace, hands, night.AT_DESK);
  // What the game hands to the browser is more than silence.
  await holds(tab, `windupPage.sound.state == "running" &&
    windupPage.module.SDL2.audio.currentOutputBuffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.001)`);
  const seconds = await night.fightAndSave(trace, hands, night.AT_DESK);

  await tab.reload();
  trace.mark = tab.lines.length = 0;
  await started(tab);
  await night.resume(trace, hands, night.AT_DESK, seconds);
  await night.lose(trace, hands);
  await hands.look("results");
  assert.deepEqual(tab.lines.filter((line) => /^(error|warning|uncaught|toybox)|GL_|WebGL:/.test(line)), []);
});

test("hard_85_a_save_by_finger_is_there_when_the_tab_was_closed_just_after_it", async (t) => {
  const context = await visitor(t, PHONE);
  let [tab, trace, hands] = await openToybox(context, fingers);
  await night.begin(trace, hands, ON_PHONE);
  await holds(tab, "windupPage.sound.state == 'running'");
  tab.on("console", (message) => message.text().includes('"WuSaved"') && tab.close());
  const { click } = hands;
  hands.click = (place) => click(place).catch((error) => assert.ok(trace.find({ type: "WuSaved" }), error));
  const seconds = await night.fightAndSave(trace, hands, ON_PHONE);

  [tab, trace, hands] = await openToybox(context, fingers);
  await night.resume(trace, hands, ON_PHONE, seconds);
  await tab.setViewportSize({ width: 844, height: 390 });
  await holds(tab, "canvas.width == 844 && canvas.height == 390");
  await hands.look("sideways");
});

// A headless browser never hides a tab, so the page is told that it has.
const setHidden = (tab, hidden) => ask(tab, `
  Object.defineProperty(document, "hidden", { value: ${hidden}, configurable: true });
  Object.defineProperty(document, "visibilityState", { value: "${hidden ? "hidden" : "visible"}", configurable: true });
  document.dispatchEvent(new Event("visibilitychange"))`);

test("hard_85_a_hidden_tab_pauses_and_falls_silent", async (t) => {
  const [tab, trace, hands] = await openToybox(await visitor(t));
  await night.begin(trace, hands, night.AT_DESK);
  await holds(tab, "windupPage.sound.state == 'running'");
  await trace.after(() => setHidden(tab, true), night.PAUSED);
  await holds(tab, "windupPage.sound.state == 'suspended'");
  await setHidden(tab, false);
  await holds(tab, "windupPage.sound.state == 'running'");
});

test("hard_85_with_storage_refused_the_game_plays_and_says_so", async (t) => {
  const context = await visitor(t);
  await context.addInitScript(`indexedDB.open = () => { throw new DOMException("denied", "SecurityError"); }`);
  const [tab, trace, hands] = await openToybox(context);
  assert.match(await text(tab, "notice"), /won't be kept/);
  await look(tab, "storage-refused");
  await night.begin(trace, hands, night.AT_DESK);
  await night.fightAndSave(trace, hands, night.AT_DESK);
  await trace.see({ type: "TitleReached", can_continue: true });
});

test("hard_85_a_lost_gl_context_pauses_the_game_and_is_recovered", async (t) => {
  const [tab, trace, hands] = await openToybox(await visitor(t));
  await night.begin(trace, hands, night.AT_DESK);
  await trace.see({ type: "ClockChanged", seconds: 1 });
  await trace.after(hands.pause, night.PAUSED);
  await frames(tab, 60);
  const before = await look(tab, "before-loss");
  await trace.after(hands.pause, { op: "exit", state: "paused" });
  await trace.after(() => ask(tab, `window.loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
                                    loser.loseContext()`), night.PAUSED);
  await holds(tab, "!cover.hidden");
  assert.match(await text(tab, "message"), /picture was lost/);
  await ask(tab, "loser.restoreContext()");
  await started(tab);
  await until(async () => difference(before, await look(tab, "after-loss")) < 0.08, () => "the picture is back");
  await trace.after(hands.pause, { op: "exit", state: "paused" });
});

test("a link can't name files, and what is played from one isn't kept", async (t) => {
  const context = await visitor(t), site = await serve(join(BUILD, "web/toybox"));
  const refused = await visit(context, `${site.url}?args=--headless --report /profile/toybox/profile.json`);
  assert.equal(await ended(refused), 2);
  assert.match(await text(refused, "output"), /--report can't be given in a link/);
  await look(refused, "refused");

  const played = await visit(context, `${site.url}?args=--autoplay --mode classic --lang ko --seed 1`);
  await started(played);
  await ask(played, `windupPage.module.FS.writeFile("/profile/toybox/profile.json", "{}"); windupPage.keep("/profile/toybox/profile.json")`);
  assert.match(await text(played, "notice"), /nothing is kept/);
  await frames(played, 30);
  await look(played, "korean");
  assert.deepEqual(await storedFiles(played, "toybox"), {});
});

test("a setting changed in one tab reaches the files of another", async (t) => {
  const context = await visitor(t), other = await visit(context, probe.url), tab = await visit(context, probe.url);
  await Promise.all([started(other), started(tab)]);
  await tab.keyboard.press("F11");
  await holds(other, `windupPage.module.FS.analyzePath("/profile/probe/profile.json").exists`);
});

test("the bar shows how much has come, and a file that doesn't come is named", async (t) => {
  const site = await serve(join(TEMPLATE, "web/probe"));
  let refuse;
  const refusal = new Promise((_, reject) => (refuse = reject));
  site.hold = (name) => name === "game.data" && refusal;
  const tab = await visit(await visitor(t), site.url);
  await holds(tab, "progress.value > 0.1 && progress.value < 1 && !cover.hidden");
  assert.equal(await ask(tab, "document.querySelector('h1').innerText"), 'Probe <b> & "게임"');
  refuse();
  await holds(tab, "message.innerText.includes('game.data: error 404') && !again.hidden");
});

test("without WebGL 2 the page says so", async (t) => {
  const plain = await launch("--disable-webgl2");
  t.after(() => plain.close());
  const tab = await visit(await plain.newContext(DESK), toybox.url);
  await holds(tab, "message.innerText.includes('needs WebGL 2') && progress.hidden");
  await look(tab, "no-webgl");
});

test("the picture has a pixel for each of a dense screen's", async (t) => {
  const tab = await visit(await visitor(t, { ...DESK, deviceScaleFactor: 2 }), probe.url);
  await started(tab);
  assert.deepEqual(await ask(tab, "[canvas.width, canvas.height, canvas.clientWidth]"), [1280, 720, 640]);
});

test("full screen follows the page's button, and F11 knows of it", async (t) => {
  const tab = await visit(await visitor(t), probe.url);
  await started(tab);
  await until(async () => await ask(tab, "!!document.fullscreenElement") || void (await deskHands(tab).click([0.04, 0.08])),
              () => "full screen");
  await frames(tab, 10);
  await tab.keyboard.press("F11");
  await holds(tab, "!document.fullscreenElement");
});

test("the pointer is locked, turns the view, and loses the focus when the browser frees it", async (t) => {
  const tab = await visit(await visitor(t), probe.url);
  await started(tab);
  await tab.keyboard.press("c");
  await until(async () => await ask(tab, "!!document.pointerLockElement") || void (await deskHands(tab).click([0.5, 0.5])),
              () => "a locked pointer");
  await says(tab, "looked right", async () => { await tab.mouse.move(200, 180); await frames(tab, 3); await tab.mouse.move(400, 180); });
  tab.lines.length = 0;
  await ask(tab, "document.exitPointerLock()");
  await says(tab, "focus lost");
});

test("a gamepad that is plugged in steers and presses", async (t) => {
  const tab = await visit(await visitor(t), probe.url);
  await started(tab);
  await ask(tab, `
    window.pad = { id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 1, axes: [0, 0, 0, 0],
                   buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
    navigator.getGamepads = () => [pad];
    dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad: pad }))`);
  await frames(tab, 5);
  await ask(tab, "pad.axes[0] = 1; pad.buttons[0] = { pressed: true, value: 1 }; pad.timestamp++");
  await says(tab, "moved right");
  await says(tab, "jumped");
});

test("a game that quits or crashes says so, and offers to start again", async (t) => {
  for (const [key, status, words] of [["q", 0, /has ended/], ["k", 1, /because of an error/]]) {
    const tab = await visit(await visitor(t), probe.url);
    await started(tab);
    await tab.keyboard.press(key);
    assert.equal(await ended(tab), status);
    assert.match(await text(tab, "message"), words);
    await look(tab, `ended-${status}`);
    await Promise.all([tab.waitForEvent("load"), tab.click("#again")]);
    await started(tab);
  }
});

test("the examples with a loop of their own, or no window, run too", async (t) => {
  const context = await visitor(t);
  const picnic = await visit(context, (await serve(join(BUILD, "web/own_renderer"))).url);
  await started(picnic);
  await frames(picnic, 10);
  const title = await look(picnic, "own-renderer");
  await picnic.keyboard.press("Enter");
  await until(async () => difference(title, await look(picnic, "own-renderer-round")) > 0.2, () => "a round");
  const machine = await visit(context, (await serve(join(BUILD, "web/plain_machine"))).url);
  assert.equal(await ended(machine), 0);
  assert.equal(await ask(machine, "output.textContent"), run(join(BUILD, "bin/plain_machine")).trimEnd());
});
