// The buttons that lie over a page: one for each entry, and one for each part that can be changed.

import { element, icon, upperFirst } from "./dom.js";
import { entryOf, lockOn } from "./roll.js";

const MARKED = "[data-entry], [data-part], [data-key]";
const MOST_FIELDS = 6; // A longer list is edited a line at a time.
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const NAMES = { hp: "Health", hd: "HD", doing: "What it is doing", want: "Wants", was: "Once", all: "Everything" };

export function nameOf({ number, part, keys }) {
  if (part === "all" && number != null) return `${number} · ${entryOf(number)?.label ?? ""}`;
  const [list, member] = part ? part.split(/\.(.*)/s) : keys[0].split(".", 1);
  return member ?? NAMES[list] ?? upperFirst(list.replaceAll("_", " "));
}

function place(box, inside, around) {
  const percent = (length, whole) => `${(100 * length) / whole}%`;
  box.style.left = percent(inside.left - around.left, around.width);
  box.style.top = percent(inside.top - around.top, around.height);
  box.style.width = percent(inside.width, around.width);
  box.style.height = percent(inside.height, around.height);
  return box;
}

/** Give a page its spots. The page is one stop for the Tab key, and the arrow keys move within it. */
export function addSpots(leaf, { onClick, onKey }) {
  const page = leaf.holder.getBoundingClientRect();
  leaf.spots = [...leaf.holder.querySelectorAll(MARKED)].flatMap((marked) => {
    const bounds = marked.getBoundingClientRect();
    if (!bounds.width || !bounds.height) return [];
    const entry = marked.closest("[data-entry]")?.dataset.entry;
    const isEntry = "entry" in marked.dataset && !("part" in marked.dataset);
    const within = marked.dataset.key || isEntry ? [marked] : [...marked.querySelectorAll("[data-key]")];
    const found = [...new Set(within.flatMap((each) => each.dataset.key?.split(" ") ?? []))];
    const keys = found.length <= MOST_FIELDS ? found : [];
    const part = isEntry ? "all" : (marked.dataset.part ?? marked.parentElement.closest("[data-part]")?.dataset.part ?? "");
    const spot = { number: entry == null ? null : Number(entry), part, keys, isOwnPart: isEntry || "part" in marked.dataset };
    spot.share = (bounds.width * bounds.height) / (page.width * page.height);
    spot.text = isEntry ? "" : marked.textContent.trim().replace(/\s+/g, " ").slice(0, 160);
    // Words that wrap take a box for each line, so as not to cover their neighbors.
    const lines = [...marked.getClientRects()].map((line) => place(element("i"), line, bounds));
    const attributes = { type: "button", class: `spot${isEntry ? " is-entry" : ""}`, tabindex: -1, "aria-haspopup": "dialog", "data-spot": part || keys[0] };
    spot.button = place(element("button", { ...attributes, "data-number": spot.number, onclick: () => onClick(spot) }, lines, icon("lock")), bounds, page);
    return [spot];
  });
  leaf.sheet.append(...leaf.spots.map((spot) => spot.button));
  leaf.spots[0]?.button.setAttribute("tabindex", 0);
  leaf.sheet.addEventListener("focusin", ({ target }) => leaf.spots.forEach(({ button }) => (button.tabIndex = button === target ? 0 : -1)));
  leaf.sheet.addEventListener("keydown", (event) => {
    const at = leaf.spots.findIndex((spot) => spot.button === event.target);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(event.key in STEPS)) return onKey(leaf.spots[at], event.key.toLowerCase());
    event.preventDefault();
    leaf.spots.at((at + STEPS[event.key]) % leaf.spots.length).button.focus();
  });
}

/** Label each spot, and show a padlock on those that are locked. */
export function markLocks(leaf) {
  for (const spot of leaf.spots) {
    const lock = spot.part && lockOn(spot.number, spot.part);
    const label = [nameOf(spot), spot.text, lock && "locked"].filter(Boolean).join(": ");
    if (spot.button.ariaLabel !== label) spot.button.ariaLabel = label;
    spot.button.classList.toggle("is-locked", spot.isOwnPart && lock === spot.part);
  }
}
