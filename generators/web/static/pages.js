// Printed pages on screen. They may come of someone else's template, so they are drawn in a sandboxed
// frame, and all that can be clicked is in boxes of our own that lie over it.

import { element } from "./dom.js";

export const PIXELS_PER_MM = 96 / 25.4;

export class Pages {
  /** `scaleOf(page)` gives a page's scale. `dress(leaf)` fills the box of a page that is new. */
  constructor(container, { scaleOf, dress }) {
    Object.assign(this, { container, scaleOf, dress, leaves: [] });
    this.frame = element("iframe", { src: "/preview", sandbox: "allow-same-origin", title: "The printed pages", tabindex: -1 });
    this.ready = new Promise((loaded) => this.frame.addEventListener("load", loaded, { once: true })).then(() =>
      Promise.allSettled([...this.frame.contentDocument.fonts].map((font) => font.load())),
    );
    container.classList.add("pages");
    container.append(this.frame);
    new ResizeObserver(() => requestAnimationFrame(() => this.arrange())).observe(container);
  }

  get keys() {
    return this.leaves.map((leaf) => leaf.page.key);
  }

  /** Show these pages, and return the leaves that are new. A page without `html` is one that is shown already. */
  async show(pages) {
    await this.ready;
    const inner = this.frame.contentDocument;
    const [before, unused, made] = [this.leaves, [...this.leaves], []];
    this.leaves = pages.map((page) => {
      const place = unused.findIndex((leaf) => leaf.page.key === page.key);
      if (place >= 0) return unused.splice(place, 1)[0];
      const html = page.html ?? before.find((leaf) => leaf.page.key === page.key).page.html;
      const holder = Object.assign(inner.createElement("div"), { className: "holder", innerHTML: html });
      Object.assign(holder.style, { width: `${page.width}mm`, height: `${page.height}mm` });
      const sheet = element("div", { class: "sheet" });
      made.push({ page: { ...page, html }, holder, sheet, box: element("div", { class: "leaf" }, sheet) });
      return made.at(-1);
    });
    for (const leaf of unused) [leaf.holder, leaf.box].forEach((each) => each.remove());
    putInOrder(inner.body, null, this.leaves.map((leaf) => leaf.holder));
    putInOrder(this.container, this.frame, this.leaves.map((leaf) => leaf.box));
    made.forEach((leaf) => this.dress?.(leaf));
    this.arrange();
    return made;
  }

  /** Size each box, and put each page exactly beneath its own. */
  arrange() {
    const scales = this.leaves.map((leaf) => this.scaleOf(leaf.page));
    this.leaves.forEach(({ page, box, sheet }, place) => {
      box.style.setProperty("--width", (sheet.style.width = `${page.width * PIXELS_PER_MM * scales[place]}px`));
      sheet.style.height = `${page.height * PIXELS_PER_MM * scales[place]}px`;
    });
    const origin = this.frame.getBoundingClientRect();
    const places = this.leaves.map((leaf) => leaf.sheet.getBoundingClientRect());
    const [width, height] = [["right", "left"], ["bottom", "top"]].map(([far, near]) => Math.max(0, ...places.map((each) => each[far] - origin[near])));
    Object.assign(this.frame.style, { width: `${width}px`, height: `${height}px` });
    this.leaves.forEach(({ holder }, place) => {
      const { left, top } = places[place];
      Object.assign(holder.style, { left: `${left - origin.left}px`, top: `${top - origin.top}px`, transform: `scale(${scales[place]})` });
    });
  }
}

/** Move only the children that are out of place, so that the rest keep their layout and their focus. */
function putInOrder(parent, after, children) {
  for (const child of children) {
    const next = after ? after.nextElementSibling : parent.firstElementChild;
    if (next !== child) parent.insertBefore(child, next);
    after = child;
  }
}
