// Finding one's way in a document whose maps and names are links: following one, going back, and its chapters.

import { button, byId, element } from "./dom.js";
import { announce } from "./notices.js";
import { closeSlate } from "./slate.js";
import { boxOver, isMapLink } from "./spots.js";

let pages = null;
let arrival = null; // The box round what was last gone to.
const trail = []; // For each step of the browser's history, the link by which it was left.

const depth = () => history.state?.depth ?? 0;
const mapLeaves = () => pages.leaves.filter((leaf) => leaf.hasMap);
const topOfView = () => Math.max(0, document.querySelector(".toolbar").getBoundingClientRect().bottom);

const back = button("Back", "earlier", () => depth() && history.back(), { class: "quiet", title: "Back to where you were (B)" });
const toMap = button("Map", "map", showMap, { class: "quiet", title: "To the map (M)" });
const chapters = element("select", { "aria-label": "Go to a chapter", onchange: () => showPage(pages.leaves[chapters.value]) });

/** Leave a step in the browser's history, so that its own Back button works as ours does. */
function depart(link, hash = "") {
  closeSlate({ refocus: false });
  trail[depth()] = link;
  history.pushState({ depth: depth() + 1 }, "", `${location.pathname}${location.search}${hash}`);
  back.setAttribute("aria-disabled", false);
}

function scrollToPage(leaf) {
  scrollBy(0, leaf.sheet.getBoundingClientRect().top - 12);
  scrollBy(0, -topOfView());
}

function showPage(leaf) {
  depart();
  scrollToPage(leaf);
}

function findAnchor(anchor) {
  const target = anchor && pages.frame.contentDocument.getElementById(anchor);
  return target ? [pages.leaves.find((leaf) => leaf.holder.contains(target)), target] : [];
}

function arrive(leaf, target) {
  arrival?.remove();
  leaf.sheet.prepend((arrival = boxOver(leaf, target, element("div", { class: "arrival" }))));
  // An entry that opens a chapter is shown with its heading and its map.
  if (leaf.page.chapter && leaf.holder.querySelector("section[id]") === target) scrollToPage(leaf);
  const { top, bottom, left, right } = arrival.getBoundingClientRect();
  const isInView = top > topOfView() && bottom < innerHeight - 50 && left > 0 && right < innerWidth;
  if (!isInView) arrival.scrollIntoView({ block: bottom - top > innerHeight / 2 ? "start" : "center", inline: "nearest" });
  const spot = leaf.spots.find((each) => target.contains(each.marked)) ?? leaf.stops.find((each) => target.contains(each.marked)) ?? leaf.stops[0];
  spot?.button.focus({ preventScroll: true });
}

export function follow(link) {
  const [leaf, target] = findAnchor(link.anchor);
  if (!leaf) return announce("That is not on these pages.");
  depart(link, `#${link.anchor}`);
  arrive(leaf, target);
}

/** Show the first map, with the keyboard on the place that was last chosen on it. */
function showMap() {
  const [leaf] = mapLeaves();
  if (!leaf) return;
  const places = leaf.stops.filter(isMapLink);
  const chosen = trail.slice(0, depth()).map((link) => places.find((each) => each.anchor === link?.anchor));
  showPage(leaf);
  (chosen.findLast(Boolean) ?? places[0]).button.focus({ preventScroll: true });
}

function followScrolling() {
  const top = topOfView() + innerHeight / 3;
  const starts = [...chapters.options].map((option) => [option.value, pages.leaves[option.value].sheet.getBoundingClientRect().top]);
  const row = starts.findLast(([, y]) => y < top)?.[1];
  // Of two chapters that start side by side, the one that was chosen stays.
  const there = starts.filter(([, y]) => y === row).map(([value]) => value);
  if (!there.includes(chapters.value)) chapters.value = there[0] ?? starts[0]?.[0];
}

/** Offer the ways that the pages now have. */
export function showWays() {
  const starts = pages.leaves.flatMap(({ page }, place) => (page.chapter ? [[page.chapter, place]] : []));
  if (chapters.dataset.starts !== String(starts)) {
    chapters.dataset.starts = starts;
    chapters.replaceChildren(...starts.map(([title, value]) => element("option", { value }, `${title} · p. ${value + 1}`)));
  }
  chapters.hidden = starts.length < 2;
  byId("ways").hidden = !mapLeaves().length;
  followScrolling();
}

/** Go to the entry that the address names, as after a reload. */
export function showAddressed() {
  const [leaf, target] = findAnchor(location.hash.slice(1));
  if (leaf) arrive(leaf, target);
}

export function setUpWays(shown) {
  pages = shown;
  back.setAttribute("aria-disabled", !depth());
  byId("ways").append(back, toMap, chapters);
  addEventListener("scroll", followScrolling, { passive: true });
  addEventListener("pointerdown", () => arrival?.remove());
  addEventListener("popstate", () => {
    closeSlate({ refocus: false });
    arrival?.remove();
    back.setAttribute("aria-disabled", !depth());
    trail[depth()]?.button.focus({ preventScroll: true });
  });
  addEventListener("keydown", (event) => {
    const isTyping = event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, textarea, select, dialog, .slate");
    if (!isTyping && !byId("ways").hidden) ({ b: back, m: toMap })[event.key.toLowerCase()]?.click();
  });
}
