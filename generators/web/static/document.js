// The document screen: its toolbar, and its pages with their spots.

import { call, report } from "./api.js";
import { followOptions, openAdd, openRename, showOptions } from "./document-options.js";
import { button, byId, element, iconButton } from "./dom.js";
import { entryActions } from "./entry-actions.js";
import { announce, say } from "./notices.js";
import { PIXELS_PER_MM, Pages } from "./pages.js";
import { nameOf } from "./parts.js";
import { openLevelUp } from "./rewards.js";
import { change, entryOf, offerUndo, print, roll } from "./roll.js";
import { closeSlate, openSlate, openSpot, reroll, toggleLock } from "./slate.js";
import { MAP_LINKS, addSpots, markLocks } from "./spots.js";
import { follow, setUpWays, showAddressed, showWays } from "./ways.js";

// Pages stand side by side while they can still be read.
const LEAST_PAGE_SCALE = 0.66;
const LEAST_CARD_SCALE = 0.88;
const MOST_SCALE = 1.3;
const FIRST_PAGE_SCALE = 0.9;
const GAP = 20;
const ZOOM_STEP = 1.3;

let zoom = 1;

/** A booklet's first page has a row to itself, so that the rest face each other as they will in print. */
const standsAlone = (page) => page === pages.leaves[0].page && Boolean(page.chapter);

function scaleOf(page) {
  const [room, width] = [byId("pages").clientWidth, page.width * PIXELS_PER_MM];
  const scaleFor = (count) => ((room + GAP) / count - GAP - 1) / width;
  if (standsAlone(page)) return Math.min(scaleFor(1), FIRST_PAGE_SCALE) * zoom;
  // An even number abreast keeps a card's front beside its back.
  const least = page.width < 120 ? LEAST_CARD_SCALE : LEAST_PAGE_SCALE;
  const count = [8, 6, 4, 2].find((each) => scaleFor(each) >= least && each <= pages.leaves.length) ?? 1;
  return Math.min(scaleFor(count), MOST_SCALE) * zoom;
}

function onKey(spot, key) {
  if (key === "r" && spot.part) reroll(() => focusedSpot() ?? spot);
  if (key === "l" && spot.part) toggleLock(spot);
}

const pages = new Pages(byId("pages"), {
  scaleOf,
  dress(leaf) {
    leaf.box.prepend((leaf.caption = element("div", { class: "caption" })));
    leaf.box.classList.toggle("stands-alone", standsAlone(leaf.page));
    leaf.hasMap = Boolean(leaf.holder.querySelector(MAP_LINKS));
    addSpots(leaf, { onClick: openSlate, onKey, onFollow: follow });
  },
});
setUpWays(pages);

const allSpots = () => pages.leaves.flatMap((leaf) => leaf.spots);
const focusedSpot = () => allSpots().find((spot) => spot.button === document.activeElement);

/** Put an entry's name and its commonest actions above the first page that is all its own. */
function showCaptions() {
  const seen = new Set();
  for (const leaf of pages.leaves) {
    const wholes = leaf.spots.filter((spot) => spot.part === "all");
    const fillsPage = wholes[0]?.share > 0.4;
    const spot = fillsPage && new Set(wholes.map((each) => each.number)).size === 1 && !seen.has(wholes[0].number) && entryOf(wholes[0].number) && wholes[0];
    const text = spot ? nameOf(spot) : "";
    seen.add(spot?.number);
    if (leaf.captionText === text) continue;
    leaf.captionText = text;
    leaf.caption.replaceChildren();
    if (!spot) continue;
    const named = (label) => ({ class: "quiet", "aria-label": `${label}: ${text}`, title: label, "data-caption": `${label} ${spot.number}` });
    const isWide = leaf.page.width > 120;
    const shortcuts = entryActions(spot.number).slice(0, isWide && roll.kind.has_characters ? 2 : 0);
    leaf.caption.append(
      element("span", {}, text),
      ...shortcuts.map(([label, iconName, run]) => button(label, iconName, run, named(label))),
      ...(roll.kind.parts.includes("all") ? [button("", "die", () => reroll(() => spot), named("Reroll"))] : []),
      button("", "more", (event) => openSlate(spot, { anchor: event.currentTarget }), named("More")),
    );
  }
}

/** Return a function that finds a spot's successor on the new pages: by its name, or else by its place. */
function successorOf(old) {
  const isAlike = (spot) => spot.number === old.number && spot.part.split(".")[0] === old.part.split(".")[0];
  const isSame = (spot) => isAlike(spot) && spot.part === old.part && String(spot.keys) === String(old.keys);
  const before = allSpots();
  const [sameAt, alikeAt] = [isSame, isAlike].map((test) => before.filter(test).indexOf(old));
  return () => {
    const alike = allSpots().filter(isAlike);
    const newcomer = alike.find((spot) => !before.some((each) => isAlike(each) && each.part === spot.part));
    return allSpots().filter(isSame)[sameAt] ?? newcomer ?? alike[alikeAt] ?? alike.at(-1);
  };
}

async function showView(view) {
  const watched = openSpot() ?? focusedSpot();
  const [findSuccessor, caption] = [watched && successorOf(watched), document.activeElement.dataset.caption];
  await pages.show(view.pages);
  pages.leaves.forEach(markLocks);
  showCaptions();
  showTools(view);
  showWays();
  followOptions();
  const successor = findSuccessor?.();
  if (successor && openSpot() === watched) openSlate(successor, { again: true });
  else if (openSpot() && !openSpot().button.isConnected) closeSlate();
  else if (!openSpot()) (successor?.button ?? document.querySelector(`[data-caption="${caption}"]`))?.focus({ preventScroll: true });
  if (successor && successor.text !== watched.text) {
    successor.button.classList.add("is-fresh");
    announce(successor.button.ariaLabel);
  }
}

const undo = iconButton("Undo", "undo", () => change("document.undo").then(() => announce("Undone.")));
const redo = iconButton("Redo", "redo", () => change("document.redo").then(() => announce("Redone.")));

function showTools({ title, can_undo, can_redo, start, total, at_once, entries, more_pages }) {
  byId("title").textContent = title;
  document.title = `${title} · hackpress`;
  const advice = [
    roll.kind.parts.length > 0 && allSpots().length > 0 && "Click a part of a page to reroll it, lock it or write your own.",
    pages.leaves.some((leaf) => leaf.hasMap) && "A place on a map, or an underlined name, leads to its entry.",
  ];
  byId("advice").textContent = advice.filter(Boolean).join(" ");
  undo.setAttribute("aria-disabled", !can_undo);
  redo.setAttribute("aria-disabled", !can_redo);
  const turn = (label, iconName, to) => iconButton(label, iconName, () => change("document.open", {}, { start: to }), { disabled: to < 0 || to >= total });
  const range = [turn("Earlier entries", "earlier", start - at_once), `${start + 1}–${start + entries.length} of ${total}`, turn("Later entries", "later", start + at_once)];
  byId("turning").replaceChildren(...(entries.length < total ? range : more_pages ? [`${more_pages} more pages are printed, but not shown.`] : []));
}

async function makeZine() {
  await change("document.open"); // It waits for any change that is under way.
  const { file } = await call("zine.from_roll", { file: roll.file });
  location.assign(`/zine?${new URLSearchParams({ file })}`);
}

function showToolbar({ parts, can_add, has_characters }) {
  const rerollAll = () => change("document.reroll", { part: "all" }).then(() => offerUndo("All that is not locked is rolled anew."));
  const showLast = () => allSpots().findLast((spot) => spot.number === roll.view.entries.at(-1).number)?.button.scrollIntoView({ block: "center" });
  const hasEntries = parts.length > 0 && (roll.view.total > 0 || Object.keys(roll.view.parts).length > 0);
  const tools = [
    undo,
    redo,
    hasEntries && parts.includes("all") && button("Reroll unlocked", "die", rerollAll),
    can_add && button("Add", "plus", () => openAdd(showLast)),
    hasEntries && has_characters && button("Level up all", "rise", () => openLevelUp(null)),
    element("a", { class: "button to-options", href: "#options" }, "Options"),
    button("Make a zine of this", "book", makeZine),
    button("Print", "print", () => print(), { class: "primary" }),
  ];
  byId("tools").append(...tools.filter(Boolean));
  byId("file").append(button(roll.file, null, openRename, { class: "quiet", title: "Rename the file", "aria-label": `Rename ${roll.file}` }));
  const zoomBy = (factor) => () => ((zoom = Math.min(4, Math.max(0.3, zoom * factor))), pages.arrange());
  const zoomButton = (sign, label, factor) => button(sign, null, zoomBy(factor), { class: "quiet", "aria-label": label, title: label });
  byId("zoom").append(zoomButton("A−", "Smaller pages", 1 / ZOOM_STEP), zoomButton("A+", "Larger pages", ZOOM_STEP));
}

addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.target.closest("input, textarea, dialog")) return;
  const key = event.key.toLowerCase();
  const run = { z: () => (event.shiftKey ? redo : undo).click(), y: () => redo.click(), p: print }[key];
  if (run) event.preventDefault(), run();
});

// A note about the pages, such as one on what a card leaves out, comes with every view, and is said once.
let slips = new Map();
roll.onNotes = (notes) => {
  const current = new Map(notes.map(({ text }) => [text, slips.get(text) ?? say(text)]));
  slips.forEach((slip, text) => current.has(text) || slip.remove());
  slips = current;
};
Object.assign(roll, { pageKeys: () => pages.keys, onView: showView });

try {
  await change("document.open");
  showToolbar(roll.kind);
  showAddressed();
  // The file may have been changed while the user was in another tab or program.
  const lookAgain = () => openSpot() || change("document.open").catch(report);
  ["focus", "reconnected"].forEach((name) => addEventListener(name, lookAgain));
  await showOptions();
} catch (error) {
  if (!roll.view) byId("title").textContent = "This can't be opened";
  byId(roll.view ? "options" : "scroller").append(element("p", { class: "problem", role: "alert" }, error.message));
}
