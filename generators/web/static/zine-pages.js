// The zine's true pages and its mistakes. One build runs at a time, and then one of the newest text.

import { call } from "./api.js";
import { button, byId, element } from "./dom.js";

const CARET_KEYS = /^(Arrow|Page|Home|End)/;

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export class Pages {
  constructor(saver, source) {
    Object.assign(this, { saver, source, leaves: byId("leaves"), places: [] });
    source.area.addEventListener("click", () => this.showLine(source.line));
    source.area.addEventListener("keyup", (event) => CARET_KEYS.test(event.key) && this.showLine(source.line));
  }

  /** A build is not cut short by typing, since its process holds the layouts that make the next one quick. */
  async build() {
    this.isWanted = true;
    if (this.isBuilding) return;
    this.isBuilding = true;
    while (this.isWanted) {
      this.isWanted = false;
      await this.#buildOnce();
    }
    this.isBuilding = false;
  }

  async #buildOnce() {
    const stopper = new AbortController();
    const bar = element("progress", { "aria-label": "Setting the pages" });
    const onProgress = (done, total) => {
      if (done) Object.assign(bar, { max: total, value: done });
      if (!bar.isConnected) byId("tally").replaceChildren("Setting the pages", bar, button("Cancel", null, () => stopper.abort(), { class: "quiet" }));
    };
    this.leaves.setAttribute("aria-busy", true);
    try {
      const built = await call("zine.pages", { file: this.saver.file }, { label: "", signal: stopper.signal, onProgress });
      if (built.pages) await this.#showPictures(built);
      if (built.html) this.#showHtml(built);
      this.#listMistakes(built);
    } catch (error) {
      if (!error.problems) throw error;
      const why = ["offline", "cancelled"].includes(error.code) ? "The pages are not up to date." : error.message;
      byId("tally").replaceChildren(why, button("Try again", null, () => this.build(), { class: "quiet" }));
    } finally {
      this.leaves.setAttribute("aria-busy", false);
    }
  }

  /** A picture's address comes from its contents, so a page that has not changed is left alone. */
  async #showPictures({ pages, places }) {
    this.places = places;
    this.leaves.querySelector("iframe")?.remove();
    byId("install").hidden = true;
    const shown = [...this.leaves.children];
    const changed = pages.flatMap((src, index) => (shown[index]?.firstChild.getAttribute("src") === src ? [] : [{ index, image: element("img", { src, alt: `Page ${index + 1}` }) }]));
    // Loaded first, so that nothing blinks or changes height.
    const loaded = ({ image }) => image.complete || new Promise((resolve) => (image.onload = image.onerror = resolve));
    await Promise.all(changed.map(loaded));
    for (const { index, image } of changed) {
      const onclick = () => this.source.goTo((this.places.find(([, page]) => page > index) ?? this.places.at(-1))[0]);
      if (shown[index]) shown[index].firstChild.replaceWith(image);
      else this.leaves.append(element("figure", { ondblclick: onclick }, image, element("figcaption", { "aria-hidden": "true" }, index + 1)));
    }
    shown.slice(pages.length).forEach((leaf) => leaf.remove());
  }

  #showHtml({ html, install }) {
    Object.assign(byId("install"), { hidden: false, textContent: `This is the zine's text without its true pages. ${install}` });
    const old = this.leaves.querySelector("iframe");
    if (old?.getAttribute("src") === html) return;
    const top = old?.contentWindow?.scrollY ?? 0;
    const frame = element("iframe", { src: html, title: "The zine", sandbox: "allow-same-origin", onload: () => frame.contentWindow.scrollTo(0, top) });
    this.leaves.replaceChildren(frame);
  }

  #listMistakes({ errors, notes, pages }) {
    const messages = [...errors.map((each) => ({ ...each, kind: "error" })), ...notes.map((each) => ({ ...each, kind: "note" }))];
    const rows = this.source.mark(messages);
    const items = messages.map(({ line, text, kind }, index) => {
      const label = element("b", {}, [kind === "note" && "Note", line ? `Line ${line}` : kind === "error" && "Mistake"].filter(Boolean).join(" · "));
      const go = () => this.source.goTo(this.source.lineOf(rows[index]) || line);
      return element("li", { class: `is-${kind}` }, line ? button([label, element("span", {}, text)], null, go) : element("p", {}, label, element("span", {}, text)));
    });
    byId("mistakes").replaceChildren(...items);
    const kept = this.leaves.children.length ? " These are the last good pages." : "";
    const mend = element("span", { class: "problem" }, `${counted(errors.length, "mistake")} to mend.${kept}`);
    byId("tally").replaceChildren(errors.length ? mend : pages ? counted(pages.length, "page") : "Up to date");
  }

  /** Bring the page that a line is on into view, unless much of it is there already. */
  showLine(line) {
    const [, page] = this.places.findLast(([start]) => start <= line) ?? [];
    const leaf = this.leaves.children[page - 1];
    if (!leaf) return;
    const [box, view] = [leaf.getBoundingClientRect(), this.leaves.getBoundingClientRect()];
    const seen = Math.min(box.bottom, view.bottom) - Math.max(box.top, view.top);
    if (seen < Math.min(box.height, view.height) / 2) this.leaves.scrollBy(0, box.top - view.top - 12);
  }
}
