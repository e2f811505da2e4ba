// Loads the game, and does for it what only a page can. library.js is how the game calls `Page`.
const element = (id) => document.getElementById(id);

// An error whose text is for the player.
class Refusal extends Error {}

class Page {
  constructor(settings) {
    this.settings = settings;
    this.canvas = element("canvas");
    this.typist = new Typist(element("typing"), this.canvas);
    this.link = splitArguments(new URLSearchParams(location.search).get("args") ?? "");
    this.arguments = [...settings.arguments, ...this.link];
    this.draws = !settings.console && !this.arguments.includes("--headless");
    this.files = new PlayerFiles(settings.name, () =>
      this.notify("This browser refuses to store anything here, so your game won't be kept after you leave."));
    this.lines = [];
    this.context = this.contexts = 1;
    this.received = 0;
  }

  // Anyone can send a player a link, so what the game writes under one stays in memory.
  keep(path) {
    if (!this.link.length) this.files.keep(path);
    else if (!this.toldOfLink) this.notify("This game was opened by a link with its own settings, so nothing is kept.");
    this.toldOfLink = true;
  }

  get fullscreen() {
    return this.fullscreenAsked ?? document.fullscreenElement != null;
  }

  async setFullscreen(wanted) {
    if (wanted === this.fullscreen || !document.fullscreenEnabled) return;
    this.fullscreenAsked = wanted;
    const change = wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    // It is refused unless the player has just pressed something, and the game's setting then goes back.
    await change.catch(() => {});
    this.fullscreenAsked = undefined;
  }

  notify(text) {
    Object.assign(element("notice"), { textContent: text, hidden: false });
    clearTimeout(this.noticeTimer);
    this.noticeTimer = setTimeout(() => (element("notice").hidden = true), 10000);
  }

  cover(text, { button = "", output = false } = {}) {
    element("cover").hidden = false;
    element("progress").hidden = element("fullscreen").hidden = true;
    element("message").textContent = text;
    Object.assign(element("output"), { textContent: this.lines.join("\n"), hidden: !output || !this.lines.length });
    Object.assign(element("again"), { textContent: button, hidden: !button, onclick: () => location.reload() });
    element("again").focus();
  }

  print(line) {
    console.log(line);
    this.lines = [...this.lines.slice(-199), line];
  }

  end(status) {
    if (this.ended) return;
    this.ended = true;
    document.exitPointerLock?.();
    this.sound?.suspend();
    document.body.dataset.status = status;
    if (status) this.cover("The game has stopped because of an error.", { button: "Try again", output: true });
    else if (this.draws) this.cover("The game has ended.", { button: "Play again" });
    else this.cover("", { output: true });
  }

  fail(error) {
    if (error?.name === "ExitStatus" || error === "unwind") return;
    if (error instanceof Refusal) return this.cover(error.message, { button: error.cause ? "Try again" : "" });
    this.print(String(error));
    this.end(1);
  }

  checkBrowser() {
    if (location.protocol === "file:")
      throw new Refusal("This page must come from a web server. To try it, run python3 -m http.server in its folder.");
    const probe = this.draws && document.createElement("canvas").getContext("webgl2");
    if (this.draws && !probe)
      throw new Refusal("This game needs WebGL 2, which this browser lacks or has turned off. " +
                        "Turn on graphics acceleration in its settings, or try another browser.");
    if (probe) probe.getExtension("WEBGL_lose_context")?.loseContext();
    // Every browser that has these also has the vector instructions that the game is compiled with.
    if (!window.WebAssembly || !window.DecompressionStream || !("inert" in document.body))
      throw new Refusal("This browser is too old for this game. Please update it, or try another.");
  }

  async download(name) {
    const count = new TransformStream({
      transform: (chunk, stream) => {
        element("progress").value = (this.received += chunk.length) / this.settings.bytes;
        stream.enqueue(chunk);
      },
    });
    try {
      const response = await fetch(`${name}?${this.settings.version}`);
      if (!response.ok) throw new Error(`error ${response.status}`);
      let stream = response.body.pipeThrough(count);
      if (name === "game.data") stream = stream.pipeThrough(new DecompressionStream("gzip"));
      return new Uint8Array(await new Response(stream).arrayBuffer());
    } catch (cause) {
      throw new Refusal(`The game couldn't be loaded (${name}: ${cause.message}).`, { cause });
    }
  }

  get sound() {
    const context = this.module?.SDL2?.audioContext;
    return context?.state === "closed" ? undefined : context;
  }

  // A browser lets sound start only in answer to the player. A hidden game is silent.
  followSound() {
    const follow = () => (document.hidden || this.ended ? this.sound?.suspend() : this.sound?.resume());
    for (const type of ["pointerdown", "pointerup", "touchend", "keydown", "gamepadconnected"])
      addEventListener(type, follow, true);
    document.addEventListener("visibilitychange", follow);
  }

  followContext() {
    this.canvas.addEventListener("webglcontextlost", (event) => {
      // Without this the browser wouldn't give it back.
      event.preventDefault();
      this.context = 0;
      if (!this.ended) this.cover("The picture was lost. Waiting for the browser to bring it back…", { button: "Reload" });
    });
    this.canvas.addEventListener("webglcontextrestored", () => {
      this.context = ++this.contexts;
      if (!this.ended) this.uncover();
    });
  }

  followInput() {
    this.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    // In another site's frame, keys come only once the frame has the focus.
    this.canvas.addEventListener("pointerdown", () => this.typist.isOpen || this.canvas.focus());
    // SDL would take every key, but reloading, zooming, the address bar, the cover and typing are the browser's.
    const guard = (event) => {
      const shortcut = (event.ctrlKey || event.metaKey) && "rl+-=0".includes(event.key.toLowerCase());
      const isBrowsers = shortcut || ["F5", "F12"].includes(event.key) || !element("cover").hidden;
      if (isBrowsers || this.typist.takes(event)) event.stopImmediatePropagation();
    };
    addEventListener("keydown", guard, true);
    addEventListener("keypress", guard, true);
  }

  offerFullscreen() {
    const button = element("fullscreen");
    const wake = () => {
      button.classList.remove("resting");
      clearTimeout(this.restTimer);
      this.restTimer = setTimeout(() => button.classList.add("resting"), 6000);
    };
    button.onclick = () => {
      this.setFullscreen(!this.fullscreen);
      this.canvas.focus();
    };
    addEventListener("resize", wake);
    addEventListener("pointermove", (event) => {
      const near = event.clientX < 70 && event.clientY < 70;
      if (near && event.pointerType === "mouse" && !event.buttons) wake();
    });
    wake();
  }

  uncover() {
    element("cover").hidden = true;
    element("fullscreen").hidden = !document.fullscreenEnabled;
    this.canvas.focus({ preventScroll: true });
  }

  async start() {
    this.checkBrowser();
    const [script, wasmBinary, data] = await Promise.all(
      [this.download("game.js"), this.download("game.wasm"), this.download("game.data"), this.files.open()]);
    const tag = document.createElement("script");
    tag.textContent = new TextDecoder().decode(script);
    document.head.append(tag);

    this.followSound();
    this.followContext();
    this.followInput();
    addEventListener("error", (event) => this.fail(event.error ?? event.message));
    const fill = ({ FS }) => {
      let at = data.indexOf(10) + 1;
      for (const [path, size] of JSON.parse(new TextDecoder().decode(data.subarray(0, at))))
        placeFile(FS, path, data.subarray(at, (at += size)));
      this.files.mount(FS);
    };
    const print = (line) => this.print(line);
    this.module = { page: this, canvas: this.canvas, arguments: this.arguments, wasmBinary, preRun: [fill],
                    print, printErr: print, onExit: (status) => this.end(status) };
    await createGame(this.module);
    if (this.ended) return;
    if (!this.draws) return this.cover("Running…");
    // The game has asked for its first frame before this, so there is no black one in between.
    requestAnimationFrame(() => this.ended || this.uncover());
    this.offerFullscreen();
  }
}

// At spaces, but not within quotes.
function splitArguments(text) {
  return (text.match(/(?:"[^"]*"|[^\s"])+/g) ?? []).map((argument) => argument.replaceAll('"', ""));
}

function startGame(settings) {
  const page = (window.windupPage = new Page(settings));
  page.start().catch((error) => page.fail(error));
}
