// Correcting a table's text. It is saved as it is typed, and kept in the browser until it has been.

import { call } from "./api.js";
import { button, element, newId } from "./dom.js";
import { banner } from "./notices.js";

const PAUSE_MS = 500;

export class Source {
  constructor({ file, text, revision }, { key, onSaved, go }) {
    Object.assign(this, { file, revision, key, onSaved, go, saved: text, saving: Promise.resolve() });
    const id = newId();
    this.input = element("textarea", { id, rows: 14, spellcheck: "false", wrap: "off", oninput: () => this.typed() });
    this.input.value = text;
    this.state = element("p", { class: "help", role: "status" }, "Saved as you type.");
    this.element = element("div", { class: "leaf source", hidden: true }, element("label", { for: id, class: "heading" }, "The text"), this.input, this.state);
    this.retry = () => this.save();
    window.addEventListener("reconnected", this.retry);
    const draft = JSON.parse(localStorage.getItem(key));
    if (draft?.text === text) localStorage.removeItem(key);
    else if (draft) {
      [this.input.value, this.revision, this.element.hidden] = [draft.text, draft.revision, false];
      this.save();
    }
  }

  /** Show the text, with a line of it selected. */
  show(line) {
    this.element.hidden = false;
    this.input.focus();
    if (!line) return;
    const lines = this.input.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    this.input.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.input.scrollTop = (line - 4) * parseFloat(getComputedStyle(this.input).lineHeight);
  }

  keepDraft() {
    if (this.input.value === this.saved) localStorage.removeItem(this.key);
    else localStorage.setItem(this.key, JSON.stringify({ text: this.input.value, revision: this.revision }));
  }

  typed() {
    this.state.textContent = "Saving…";
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), PAUSE_MS);
    this.keepDraft();
  }

  /** Saves take turns, since each needs the revision that the last one gave. Return whether all is saved. */
  save() {
    clearTimeout(this.timer);
    return (this.saving = this.saving.then(() => this.send()));
  }

  async send() {
    const text = this.input.value;
    if (this.isGivenUp) return false;
    if (text !== this.saved) {
      try {
        ({ revision: this.revision } = await call("tables.save", { file: this.file, text, revision: this.revision }));
      } catch (error) {
        this.state.textContent = `Not saved yet, but kept in this browser. ${error.code === "offline" ? "" : error.message}`;
        if (error.code === "conflict") this.askAboutConflict();
        return false;
      }
      this.saved = text;
      this.keepDraft();
      this.onSaved();
    }
    this.state.textContent = "Saved.";
    return true;
  }

  askAboutConflict() {
    const giveUp = (file) => {
      this.isGivenUp = true;
      localStorage.removeItem(this.key);
      return this.go(file);
    };
    const keepBoth = async () => giveUp((await call("tables.keep_copy", { file: this.file, text: this.input.value })).file);
    banner("conflict", `${this.file} was changed in another tab or program.`, button("Save mine as a copy", null, keepBoth), button("Drop my changes", null, () => giveUp(this.file)));
  }

  async close() {
    window.removeEventListener("reconnected", this.retry);
    await this.save();
    banner("conflict");
  }
}
