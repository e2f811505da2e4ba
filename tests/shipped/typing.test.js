// The text field in the page: keys, the clipboard, an input method and a phone's keyboard.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { ask, ended, frames, holds, launch, serve, started, touch, visit } from "./browser.js";
import { TEMPLATE, Trace, resultIn, run, scratch } from "./support.js";

const browser = await launch();
after(() => browser.close());
const pictures = scratch("typing");
const site = await serve(join(TEMPLATE, "web/greeter"));
const VIEW = { width: 640, height: 360 };
const NAME = [0.5, 0.125], AGE = [0.37, 0.3], BUTTON = [0.62, 0.3], NOTHING = [0.1, 0.9];
const IS_TYPING = "document.activeElement.id === 'typing'";

async function open(t, device = {}) {
  site.flags = ["--trace=/dev/stdout"];
  const context = await browser.newContext({ viewport: VIEW, ...device });
  t.after(() => context.close());
  const tab = await visit(context, site.url);
  await started(tab);
  const trace = new Trace(() => tab.lines);
  await trace.see({ type: "WuFormOpened" });
  return {
    tab, trace,
    click: ([x, y]) => tab.mouse.click(x * VIEW.width, y * VIEW.height),
    tap: (place) => touch(tab, "touchStart", place).then(() => touch(tab, "touchEnd")),
    keys: async (...keys) => { for (const key of keys) await tab.keyboard.press(key); },
    compose: (text) => tab.session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length }),
    commit: (text) => tab.session.send("Input.insertText", { text }),
    gives: (text, action, type = "Holds") => trace.after(action, { type, text }),
  };
}

test("keys and the clipboard edit a field, and are the game's again afterwards", async (t) => {
  const { tab, trace, click, keys, gives } = await open(t);
  await click(NAME);
  await holds(tab, IS_TYPING);
  await gives("Wolf 😀1", () => tab.keyboard.type("Wolf 😀1"));
  await gives(" 😀WolfWolf", () => keys("Backspace", "Home", "Control+Shift+ArrowRight", "Control+x", "End", "Control+v", "Control+v"));
  await tab.mouse.dblclick(0.5 * VIEW.width, NAME[1] * VIEW.height);
  await holds(tab, "typing.selectionStart < typing.selectionEnd");
  await gives(" a", () => keys("a"));
  await gives(" a", () => keys("Enter"), "Greeted");
  await click(AGE);
  await holds(tab, "typing.value === '' && typing.inputMode === 'numeric'");
  await gives("12", () => tab.keyboard.type("1x2", { delay: 100 }));
  await holds(tab, "typing.value === '12'");
  assert.ok(!trace.entries.some((entry) => entry.type === "Jumped"));
  await click(NOTHING);
  await holds(tab, `!(${IS_TYPING})`);
  await trace.after(() => keys("w"), { type: "Jumped" });
});

test("Korean is composed in place, and a click on a button keeps its last syllable", async (t) => {
  const { tab, click, compose, commit, gives } = await open(t);
  await click(NAME);
  await holds(tab, IS_TYPING);
  for (const text of ["ㅁ", "미", "민"]) await gives(text, () => compose(text));
  await gives("민수", () => commit("민").then(() => compose("ㅅ")).then(() => compose("수")));
  await frames(tab, 3);
  await tab.screenshot({ path: join(pictures, "composing.png") });
  const box = await ask(tab, "JSON.stringify(typing.getBoundingClientRect())").then(JSON.parse);
  assert.deepEqual([box.left, box.top, box.width, box.height].map(Math.round), [170, 21, 300, 48]);
  await click([0.27, NAME[1]]);
  await holds(tab, "typing.selectionEnd === 0");
  await gives("김민수", () => compose("김"));
  await gives("김민수", () => click(BUTTON), "Greeted");
});

test("a tap brings up a phone's keyboard from within the touch, and its corrections arrive", async (t) => {
  const { tab, tap, keys, compose, commit, gives } = await open(t, { hasTouch: true, isMobile: true });
  await ask(tab, "typing.addEventListener('focus', () => (window.focusedIn ??= window.touching));" +
                 "addEventListener('touchend', () => { window.touching = true; setTimeout(() => (window.touching = false)); }, true);" +
                 "addEventListener('touchend', () => requestAnimationFrame(() => (window.touching = false)), true)");
  await tap(NAME);
  await holds(tab, IS_TYPING);
  assert.equal(await ask(tab, "focusedIn"), true);
  for (const text of ["t", "te", "teh"]) await gives(text, () => compose(text));
  await gives("the ", () => commit("the "));
  await gives("The ", () => tab.session.send("Input.imeSetComposition",
    { text: "The", selectionStart: 3, selectionEnd: 3, replacementStart: 0, replacementEnd: 3 }));
  await gives("The ", () => commit("The").then(() => keys("Enter")), "Greeted");
  await holds(tab, `!(${IS_TYPING})`);
  await tap(NAME);
  await holds(tab, IS_TYPING);
  await tap(BUTTON);
  await holds(tab, `!(${IS_TYPING})`);
});

test("the page measures a Japanese label as the unpacked game does", async (t) => {
  const script = "5 pointer 640 90\n5 tap MouseLeft\n9 type To 갂 髙橋\n12 tap Return\n";
  const file = join(pictures, "script.txt");
  writeFileSync(file, script);
  const flags = ["--headless", "--lang=ja", "--ticks=30"];
  site.flags = [...flags, "--script=/script.txt"];
  const context = await browser.newContext();
  t.after(() => context.close());
  await context.route("**/game.js*", async (route) => {
    const body = await (await route.fetch()).text();
    await route.fulfill({ body: `${body};const make = createGame; createGame = (module) => {
      module.preRun.push(({ FS }) => FS.writeFile("/script.txt", ${JSON.stringify(script)})); return make(module); }` });
  });
  const tab = await visit(context, site.url);
  assert.equal(await ended(tab), 0, tab.lines.join("\n"));
  assert.equal(resultIn(tab.lines.join("\n")), resultIn(run(join(TEMPLATE, "greeter/greeter"), ...flags, `--script=${file}`)));
});
