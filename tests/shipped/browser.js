// Chromium, and a server for the pages under test. A test gives a game flags by rewriting its index.html.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { until } from "./support.js";

const TYPES = { html: "text/html", png: "image/png", txt: "text/plain" };

// `site.flags` go to the game, and `site.hold` may keep a file waiting or, by throwing, refuse it.
export async function serve(folder) {
  const site = { flags: [], hold: async () => {} };
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.slice(1) || "index.html";
    try {
      await site.hold(name);
      let body = await readFile(join(folder, name));
      if (name === "index.html")
        body = String(body).replace('"arguments": []', `"arguments": ${JSON.stringify(site.flags)}`);
      response.writeHead(200, { "Content-Type": TYPES[name.split(".").pop()] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}/` });
}

export function launch(...flags) {
  const executablePath = process.env.CHROMIUM ?? String(execFileSync("sh", ["-c", "command -v chromium"])).trim();
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic",
                "--autoplay-policy=document-user-activation-required", ...flags];
  return chromium.launch({ executablePath, args });
}

// A tab, with what its game has printed in `lines`.
export async function visit(context, url) {
  const tab = await context.newPage();
  tab.setDefaultTimeout(0);
  tab.lines = [];
  tab.on("console", (message) => tab.lines.push(message.text()));
  tab.on("pageerror", (error) => tab.lines.push(`uncaught: ${error}`));
  await tab.goto(url);
  return tab;
}

// Playwright's own evaluate counts as the player's touch, which would let sound and full screen start.
export async function ask(tab, expression) {
  tab.session ??= await tab.context().newCDPSession(tab);
  const answer = await tab.session.send("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true });
  if (answer.exceptionDetails) throw new Error(answer.exceptionDetails.exception.description);
  return answer.result.value;
}

export const holds = (tab, expression) => until(() => ask(tab, expression), () => `${expression}\n${tab.lines.slice(-20).join("\n")}`);
export const started = (tab) => holds(tab, "document.getElementById('cover')?.hidden");

export async function ended(tab) {
  await holds(tab, "'status' in document.body.dataset");
  return Number(await ask(tab, "document.body.dataset.status"));
}

export const frames = (tab, count) =>
  ask(tab, `(async () => { for (let i = 0; i < ${count}; i++) await new Promise(requestAnimationFrame); })()`);

// `fingers` are all those that are down, as [x, y] in parts of the screen.
export async function touch(tab, type, ...fingers) {
  const { width, height } = tab.viewportSize();
  const touchPoints = fingers.map(([x, y], id) => ({ x: x * width, y: y * height, id }));
  await ask(tab, "0");
  await tab.session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await frames(tab, 3);
}

const withFiles = (name, work) => `new Promise((resolve) => {
  const request = indexedDB.open("windup/${name}", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  request.onsuccess = () => {
    const transaction = request.result.transaction("files", "readwrite"), files = transaction.objectStore("files");
    const result = {};
    ${work};
    transaction.oncomplete = () => { request.result.close(); resolve(result); };
  };
})`;

// What the browser has stored for a game, as Buffers by path.
export async function storedFiles(tab, name) {
  const found = await ask(tab, withFiles(name, `files.openCursor().onsuccess = ({ target: { result: cursor } }) => {
    if (cursor) result[cursor.key] = btoa(Array.from(cursor.value, (byte) => String.fromCharCode(byte)).join(""));
    cursor?.continue();
  }`));
  return Object.fromEntries(Object.entries(found).map(([path, text]) => [path, Buffer.from(text, "base64")]));
}

export const storeFile = (tab, name, path, bytes) => ask(tab, withFiles(name,
  `files.put(Uint8Array.from(atob("${bytes.toString("base64")}"), (letter) => letter.charCodeAt(0)), "${path}")`));
