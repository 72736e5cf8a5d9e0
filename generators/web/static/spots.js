// The buttons that lie over a page: one for each entry, each part that can be changed, and each link.

import { element, icon } from "./dom.js";
import { lockOn, nameOf, partShownBy } from "./parts.js";

const MARKED = "[data-entry], [data-part], [data-key]";
export const MAP_LINKS = 'a.map-link[href^="#"]';
const LINKS = `a.to[href^="#"], ${MAP_LINKS}`;
const MOST_FIELDS = 6; // A longer list is edited a line at a time.
const ARROWS = { ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1] };

export const isMapLink = (stop) => stop.marked.matches(MAP_LINKS);

function place(box, inside, around) {
  const percent = (length, whole) => `${(100 * length) / whole}%`;
  box.style.left = percent(inside.left - around.left, around.width);
  box.style.top = percent(inside.top - around.top, around.height);
  box.style.width = percent(inside.width, around.width);
  box.style.height = percent(inside.height, around.height);
  return box;
}

/** Return a box of ours, placed so as to lie over something on a page. */
export const boxOver = (leaf, marked, box) => place(box, marked.getBoundingClientRect(), leaf.holder.getBoundingClientRect());

// Words that wrap take a box for each line, so as not to cover their neighbors.
const lineBoxes = (marked, bounds) => [...marked.getClientRects()].map((line) => place(element("i"), line, bounds));

function makeSpot(marked, bounds, page, onClick) {
  const entry = marked.closest("[data-entry]")?.dataset.entry;
  const isEntry = "entry" in marked.dataset && !("part" in marked.dataset);
  const within = marked.dataset.key || isEntry ? [marked] : [...marked.querySelectorAll("[data-key]")];
  const found = [...new Set(within.flatMap((each) => each.dataset.key?.split(" ") ?? []))];
  const keys = found.length <= MOST_FIELDS ? found : [];
  const isOwnPart = isEntry || "part" in marked.dataset;
  const part = isEntry ? "all" : (marked.dataset.part ?? (partShownBy(keys) || marked.parentElement.closest("[data-part]")?.dataset.part) ?? "");
  const spot = { number: entry == null ? null : Number(entry), part, keys, isOwnPart, marked };
  // Where no larger box round it has the padlock, it has its own.
  spot.showsLock = isOwnPart || (part !== "" && partShownBy(keys) === part && !marked.closest(`[data-part="${CSS.escape(part)}"]`));
  spot.share = (bounds.width * bounds.height) / (page.width * page.height);
  spot.text = isEntry ? "" : marked.textContent.trim().replace(/\s+/g, " ").slice(0, 160);
  const attributes = { type: "button", class: `spot${isEntry ? " is-entry" : ""}`, tabindex: -1, "aria-haspopup": "dialog", "data-spot": part || keys[0] };
  spot.button = element("button", { ...attributes, "data-number": spot.number, onclick: () => onClick(spot) }, lineBoxes(marked, bounds), icon("lock"));
  return spot;
}

/** Only the anchor's name is taken from the page, so no link of a template's leads anywhere else. */
function makeLink(marked, bounds, onFollow) {
  const link = { anchor: marked.getAttribute("href").slice(1), marked };
  const title = `Go to ${marked.title || marked.textContent.trim()}`;
  const attributes = { type: "button", role: "link", class: `way${isMapLink(link) ? " is-on-map" : ""}`, tabindex: -1, title, "aria-label": title };
  link.button = element("button", { ...attributes, "data-to": link.anchor, onclick: () => onFollow(link) }, lineBoxes(marked, bounds));
  return link;
}

/** On a map, an arrow leads to the nearest place that lies that way, and from its edge to the words. */
function nextStop(stops, at, [right, down]) {
  const step = right + down;
  if (!isMapLink(stops[at])) return stops.at((at + step) % stops.length);
  const middle = ({ button }) => (({ x, y, width, height }) => [x + width / 2, y + height / 2])(button.getBoundingClientRect());
  const [fromX, fromY] = middle(stops[at]);
  const ahead = stops.filter(isMapLink).flatMap((stop) => {
    const [x, y] = middle(stop);
    const [along, aside] = [(x - fromX) * right + (y - fromY) * down, Math.abs((x - fromX) * down + (y - fromY) * right)];
    return along > 1 ? [{ stop, cost: along + 2 * aside }] : [];
  });
  const edge = step > 0 ? stops.findLastIndex(isMapLink) : stops.findIndex(isMapLink);
  return ahead.sort((one, other) => one.cost - other.cost)[0]?.stop ?? stops.at((edge + step) % stops.length);
}

/** Give a page its spots and links. The page is one stop for the Tab key, and the arrow keys move within it. */
export function addSpots(leaf, { onClick, onKey, onFollow }) {
  const page = leaf.holder.getBoundingClientRect();
  leaf.stops = [...leaf.holder.querySelectorAll(`${MARKED}, ${LINKS}`)].flatMap((marked) => {
    const bounds = marked.getBoundingClientRect();
    if (!bounds.width || !bounds.height) return [];
    const stop = marked.matches(LINKS) ? makeLink(marked, bounds, onFollow) : makeSpot(marked, bounds, page, onClick);
    place(stop.button, bounds, page);
    return [stop];
  });
  leaf.spots = leaf.stops.filter((stop) => "part" in stop);
  leaf.sheet.append(...leaf.stops.map((stop) => stop.button));
  leaf.stops[0]?.button.setAttribute("tabindex", 0);
  leaf.sheet.addEventListener("focusin", ({ target }) => leaf.stops.forEach(({ button }) => (button.tabIndex = button === target ? 0 : -1)));
  leaf.sheet.addEventListener("keydown", (event) => {
    const at = leaf.stops.findIndex((stop) => stop.button === event.target);
    if (at < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(event.key in ARROWS)) return onKey(leaf.stops[at], event.key.toLowerCase());
    event.preventDefault();
    nextStop(leaf.stops, at, ARROWS[event.key]).button.focus();
  });
}

/** Label each spot, and show a padlock on those that are locked. */
export function markLocks(leaf) {
  for (const spot of leaf.spots) {
    const lock = spot.part && lockOn(spot.number, spot.part);
    const label = [nameOf(spot), spot.text, lock && "locked"].filter(Boolean).join(": ");
    if (spot.button.ariaLabel !== label) spot.button.ariaLabel = label;
    spot.button.classList.toggle("is-locked", spot.showsLock && lock === spot.part);
  }
}
