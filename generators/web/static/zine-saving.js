// Saving as it goes. Until the server has a text, this browser keeps it as a draft, one for each tab.

import { call, report } from "./api.js";
import { button, byId, element } from "./dom.js";
import { banner, say } from "./notices.js";
import { addressOf } from "./zine-shelf.js";

const PAUSE_MS = 450;
const LONGEST_UNSAVED_MS = 5000;
const TAB = crypto.randomUUID();

const linkTo = (file) => element("a", { href: addressOf(file), target: "_blank" }, `Open ${file}`);
const tellOfCopy = (text, other) => banner("conflict", element("span", {}, text), linkTo(other), button("Understood", null, () => banner("conflict")));

export class Saver {
  /** `onChange` is called when the file, or perhaps one that it reads, has changed. */
  constructor(file, opened, source, onChange) {
    Object.assign(this, { source, onChange, savedText: source.text, turn: Promise.resolve(), hasDraft: true });
    this.#follow({ ...opened, file });
    source.area.addEventListener("input", () => this.#typed());
    window.addEventListener("reconnected", () => this.#catchUp());
    window.addEventListener("focus", () => this.#catchUp());
    window.addEventListener("beforeunload", (event) => this.isUnsaved && !this.hasDraft && event.preventDefault());
    document.addEventListener("visibilitychange", () => document.hidden && this.save());
    document.addEventListener("keydown", (event) => {
      if (event.key === "s" && (event.ctrlKey || event.metaKey)) event.preventDefault(), this.save();
    });
    this.#show("Saved");
  }

  get isUnsaved() {
    return this.source.text !== this.savedText;
  }

  #follow({ file, revision, identity }) {
    if (file !== this.file) history.replaceState(null, "", addressOf(file));
    Object.assign(this, { file, revision, drafts: `zine draft ${identity}\n` });
    byId("file").textContent = file;
    document.title = `${file} · hackpress`;
  }

  #show(state, isProblem = false) {
    Object.assign(byId("saved"), { textContent: state, className: isProblem ? "problem" : "" });
  }

  #keepDraft() {
    try {
      if (this.isUnsaved || this.isSending) localStorage.setItem(this.drafts + TAB, JSON.stringify({ text: this.source.text, revision: this.revision }));
      else localStorage.removeItem(this.drafts + TAB);
      this.hasDraft = true;
    } catch {
      this.hasDraft = false; // It is full, so closing the tab asks first.
    }
  }

  #typed() {
    this.#keepDraft();
    this.#show("Saving…");
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.save(), PAUSE_MS);
    this.deadline ??= setTimeout(() => this.save(), LONGEST_UNSAVED_MS);
  }

  /** Run a step after those before it, since each needs the revision that the last one left. */
  #inTurn(step) {
    const done = this.turn.then(step);
    this.turn = done.catch(() => {});
    return done;
  }

  /** Return whether what was typed until now is in the file. */
  save() {
    clearTimeout(this.pause);
    clearTimeout(this.deadline);
    this.deadline = null;
    return this.#inTurn(async () => {
      try {
        if (this.isUnsaved) await this.#send(this.source.text);
      } catch (error) {
        this.#show(this.hasDraft ? "Not saved, but kept in this browser" : "Not saved: keep this tab open", true);
        report(error);
        return false;
      }
      if (!this.isUnsaved) this.#show("Saved");
      return true;
    });
  }

  async #send(text) {
    const [file, draft] = [this.file, this.drafts + TAB];
    this.isSending = true;
    const saved = await call("zine.save", { file, text: text.toWellFormed(), revision: this.revision }).finally(() => (this.isSending = false));
    this.savedText = text;
    this.#follow(saved);
    localStorage.removeItem(draft);
    this.#keepDraft();
    if (saved.file !== file) tellOfCopy(`${file} was changed in another tab or program. Both texts are kept: yours is now ${saved.file}, and you are writing in it.`, file);
    this.onChange();
  }

  /** Save what is waiting, or else take up what was changed elsewhere. */
  async #catchUp() {
    if (this.isUnsaved) return this.save();
    await this.#inTurn(async () => {
      const opened = await call("zine.open", { file: this.file });
      if (opened.revision === this.revision || this.isUnsaved) return;
      this.savedText = opened.text;
      this.revision = opened.revision;
      this.source.replaceAll(opened.text);
      say(`${this.file} was changed in another tab or program, and this is the new text. Undo brings back the old.`);
    }).catch(report);
    this.onChange();
  }

  /** Save the drafts that a closed tab or a crash left behind. */
  async recoverDrafts() {
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith(this.drafts) && !each.endsWith(TAB))) {
      const draft = JSON.parse(localStorage.getItem(key));
      if (!draft || draft.text === this.source.text) localStorage.removeItem(key);
      else if (draft.revision === this.revision && !this.isUnsaved) {
        this.source.replaceAll(draft.text);
        say("What you last typed here had not been saved. It is back.");
        if ((await this.save()) || this.hasDraft) localStorage.removeItem(key);
      } else {
        const { file } = await call("zine.save", { file: this.file, text: draft.text.toWellFormed(), revision: "" });
        localStorage.removeItem(key);
        tellOfCopy(`What you last typed here had not been saved, and ${this.file} has changed since. Both texts are kept: yours is ${file}.`, file);
      }
    }
  }
}
