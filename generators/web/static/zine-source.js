// The zine's text: a plain textarea, over an unseen copy of its lines that carries their numbers and marks.

import { byId, element } from "./dom.js";

/** Return how many items two lists or strings share at their starts, and how many more at their ends. */
function sharedEnds(old, fresh) {
  const most = Math.min(old.length, fresh.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === fresh[start]) start++;
  while (end < most - start && old[old.length - 1 - end] === fresh[fresh.length - 1 - end]) end++;
  return [start, end];
}

const isSecondHalf = (text, place) => /[\udc00-\udfff]/.test(text.charAt(place));

export class Source {
  /** `reveal` brings the text on screen, where only one pane is. */
  constructor(text, reveal) {
    Object.assign(this, { area: byId("source"), rows: byId("lines"), lines: [], reveal });
    this.area.value = text;
    this.area.setSelectionRange(0, 0);
    this.area.addEventListener("input", () => this.#draw());
    this.#draw();
  }

  get text() {
    return this.area.value;
  }

  /** The caret's line, from 1. */
  get line() {
    return this.text.slice(0, this.area.selectionStart).split("\n").length;
  }

  get selected() {
    return this.text.slice(this.area.selectionStart, this.area.selectionEnd);
  }

  #draw() {
    const lines = this.text.split("\n");
    const [start, end] = sharedEnds(this.lines, lines);
    const fresh = document.createDocumentFragment();
    for (const line of lines.slice(start, lines.length - end)) fresh.append(element("div", { class: line.startsWith("# ") && "is-chapter" }, line));
    [...this.rows.children].slice(start, this.lines.length - end).forEach((row) => row.remove());
    this.rows.insertBefore(fresh, this.rows.children[start] ?? null);
    this.lines = lines;
    this.area.scrollTop = 0;
  }

  /** Mark the lines of these messages, each of which has its `kind`. Return the row of each. */
  mark(messages) {
    this.rows.querySelectorAll("[data-mark]").forEach((row) => delete row.dataset.mark);
    return messages.map(({ line, kind }) => {
      const row = line && this.rows.children[line - 1];
      if (row) row.dataset.mark ??= kind;
      return row;
    });
  }

  lineOf(row) {
    return [...this.rows.children].indexOf(row) + 1;
  }

  goTo(line) {
    const place = this.lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    this.reveal();
    this.area.setSelectionRange(place, place);
    this.area.focus({ preventScroll: true });
    this.rows.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  #type(text, start, end) {
    this.reveal();
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(start, end);
    // Only this old command adds to the browser's own undo.
    if (document.activeElement === this.area && document.execCommand(text ? "insertText" : "delete", false, text)) return;
    this.area.setRangeText(text, start, end, "end");
    this.area.dispatchEvent(new Event("input"));
  }

  /** Change the text as one step of undo, and leave the caret and the view where they were. */
  replaceAll(text) {
    const old = this.text;
    if (text === old) return;
    let [start, end] = sharedEnds(old, text);
    if (isSecondHalf(old, start)) start--;
    if (isSecondHalf(old, old.length - end)) end--;
    const [caret, top] = [this.area.selectionStart, byId("scroller").scrollTop];
    this.#type(text.slice(start, text.length - end), start, old.length - end);
    const moved = caret <= start ? caret : Math.max(start, caret + text.length - old.length);
    this.area.setSelectionRange(moved, moved);
    byId("scroller").scrollTop = top;
  }

  /** Return a place, or the end of the front matter or fenced block that it is in. */
  #outsideFences(place) {
    const fences = this.text.matchAll(/(?<![^])---[ \t]*\n[^]*?^(?:---|\.\.\.)[ \t]*$|^```[^]*?^```[ \t]*$/gm);
    const around = [...fences].find((each) => (each.index < place || each.index === 0) && place < each.index + each[0].length);
    return around ? around.index + around[0].length : place;
  }

  /** Put `inner` between `before` and `after`, and select it. With no `inner`, a selection is kept whole. */
  insert({ before, inner = "", after = "", standsAlone = true }) {
    const text = this.text;
    let [start, end] = [inner ? this.area.selectionStart : this.area.selectionEnd, this.area.selectionEnd];
    if (standsAlone || start === 0) {
      // A block goes after the line that the caret is in, and never into a sentence or another block.
      if (start === end && start > 0 && text[start - 1] !== "\n") start = end = `${text}\n`.indexOf("\n", start);
      if (this.#outsideFences(start) !== start) {
        start = end = this.#outsideFences(start);
        standsAlone = true;
      }
    }
    const lacking = (near) => "\n".repeat(2 - near.length);
    const lead = standsAlone && start > 0 ? lacking(text.slice(Math.max(0, start - 2), start).match(/\n*$/)[0]) : "";
    const tail = standsAlone ? lacking(text.slice(end, end + 2).match(/^\n*/)[0]) : "";
    this.#type(lead + before + inner + after + tail, start, end);
    const from = start + lead.length + before.length;
    this.area.setSelectionRange(from, from + inner.length);
    this.rows.children[this.line - 1].scrollIntoView({ block: "nearest" });
  }
}
