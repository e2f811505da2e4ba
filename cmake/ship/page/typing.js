// While the game has a text field in use, an unseen <input> lies over it and holds the same text. So the browser's
// own input methods, clipboard and on-screen keyboards do the editing, and the game is told what changed.
const characters = (text) => [...text];

class Typist {
  constructor(input, canvas) {
    Object.assign(this, { input, canvas, edits: [], session: null, isComposing: false });
    this.remember();
    input.addEventListener("input", (event) => this.read(event.isComposing));
    input.addEventListener("compositionend", () => this.read(false));
    // A phone's keyboard would otherwise stay over whatever Return brings up.
    input.addEventListener("keyup", (event) => event.key === "Enter" && this.isByTouch && canvas.focus());
    addEventListener("pointerdown", (event) => (this.isByTouch = event.pointerType === "touch"), true);
  }

  get isOpen() {
    return document.activeElement === this.input;
  }

  // The game has only the keys that work its menus, and none that an input method is using.
  takes(event) {
    const isGames = ["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown", "F1", "F11"].includes(event.key);
    return this.isOpen && (!isGames || event.isComposing || event.keyCode === 229);
  }

  get selection() {
    const { value, selectionStart, selectionEnd, selectionDirection } = this.input;
    const ends = [selectionStart, selectionEnd].map((end) => characters(value.slice(0, end)).length);
    return selectionDirection === "backward" ? ends.reverse() : ends;
  }

  // `around` is the text before and after what is being composed.
  remember() {
    Object.assign(this, { text: this.input.value, ends: this.selection, around: null });
  }

  // Finds the part that has changed, which lies round the caret, and gives its range in the old text.
  findChange(text) {
    const [old, now] = [characters(this.text), characters(text)];
    const mostAfter = Math.min(old.length, now.length - Math.max(...this.selection));
    let after = 0, before = 0;
    while (after < mostAfter && old.at(-1 - after) === now.at(-1 - after)) after++;
    const mostBefore = Math.min(old.length - after, now.length - after, ...this.ends);
    while (before < mostBefore && old[before] === now[before]) before++;
    this.around = [now.slice(0, before).join(""), now.slice(now.length - after).join("")];
    return [before, old.length - after];
  }

  read(isComposing) {
    const text = this.input.value;
    this.isComposing = isComposing;
    if (text !== this.text || (this.around && !isComposing)) {
      const goesOn = this.around && text.startsWith(this.around[0]) &&
                     text.slice(this.around[0].length).endsWith(this.around[1]);
      const range = goesOn ? [-1, -1] : this.findChange(text);
      const [before, after] = this.around;
      const typed = text.slice(before.length, text.length - after.length), end = characters(before + typed).length;
      this.edits.push({ range, typed, isComposing });
      Object.assign(this, { text, ends: [end, end], around: isComposing && typed ? this.around : null });
    }
    if (this.around || String(this.selection) === String(this.ends)) return;
    this.ends = this.selection;
    this.edits.push({ range: this.ends });
  }

  nextEdit() {
    if (this.session !== null && !this.edits.length) this.read(this.isComposing);
    return this.edits.shift();
  }

  // It must be called from within the tap, before the game has seen that.
  open() {
    if (this.isOpen) this.input.blur();
    this.input.focus({ preventScroll: true });
  }

  // The game's field as it stands once it has had every edit, or null. Its ends are in UTF-16, as the input's are.
  show(field) {
    const { input } = this;
    if (!field) {
      if (this.isOpen) this.canvas.focus({ preventScroll: true });
      this.session = null;
      return;
    }
    const isNew = field.session !== this.session;
    this.session = field.session;
    // The browser puts candidates beside the input, and scrolls it clear of a phone's keyboard.
    for (const [name, share] of Object.entries(field.place)) input.style[name] = `${share * 100}%`;
    input.inputMode = ["text", "email", "numeric"][field.allow];
    if (!this.isOpen && (isNew || !this.isByTouch) && document.hasFocus()) input.focus();
    if (this.around && field.isComposing && !isNew) return;
    // Leaving the input is the one sure way to make an input method let go.
    if (this.around && this.isOpen) {
      this.open();
      this.edits = [];
    }
    if (input.value !== field.text) input.value = field.text;
    const [start, end] = [Math.min(field.anchor, field.caret), Math.max(field.anchor, field.caret)];
    const direction = field.caret < field.anchor ? "backward" : "forward";
    if (start !== input.selectionStart || end !== input.selectionEnd || (start < end && direction !== input.selectionDirection))
      input.setSelectionRange(start, end, direction);
    this.remember();
  }
}
