// The small panel that opens beside a part: reroll it, lock it, or type over it.

import { button, element, iconButton } from "./dom.js";
import { editForm, entryActions, openPartEditor } from "./entry-actions.js";
import { Form } from "./forms.js";
import { announce, say } from "./notices.js";
import { isNamed, lockOn, locksWithin, nameOf, namedPart, wholesAround } from "./parts.js";
import { change, entryOf, indexesOf, offerUndo, roll } from "./roll.js";

const GAP = 8;
const MOST_LISTED = 4;
const FIELD_HEIGHT = 110; // The fields come a moment later, and the slate must not move then.

let open = null; // The spot, and the slate's element.

export const openSpot = () => open?.spot;

export function closeSlate({ refocus = true } = {}) {
  if (!open) return;
  const { spot, slate } = open;
  open = null;
  slate.remove();
  spot.button.removeAttribute("aria-expanded");
  if (refocus) spot.button.focus({ preventScroll: true });
}

/** `current` gives the spot when its turn comes, since a reroll just before may have renamed it. */
export async function reroll(current, values) {
  const { number, part } = current();
  if (lockOn(number, part)) return say("That is locked. Unlock it first.");
  open?.form?.dropDraft();
  await change("document.reroll", () => ({ part: current().part, indexes: indexesOf(current().number), values }));
  const isWhole = number == null ? namedPart(part)?.noun && namedPart(part).fields : part === "all";
  if (isWhole) offerUndo("Rolled anew, but for what was locked.");
}

export async function toggleLock({ number, part }) {
  const lock = lockOn(number, part);
  await change("document.edit", { indexes: indexesOf(number), ...(lock ? { unlock: [lock] } : { lock: [part] }) });
  announce(lock ? "Unlocked." : "Locked.");
}

const nameOfPart = (part) => nameOf({ number: null, part });

function partButtons(spot) {
  const { number, part } = spot;
  const [list, member] = part.split(/\.(.*)/s);
  const lock = lockOn(number, part);
  const current = () => openSpot() ?? spot;
  const remove = () => (closeSlate(), change("document.edit", { indexes: [number], remove: [member] }));
  const isLarger = lock && lock !== part;
  const noun = number == null && namedPart(part)?.noun;
  return element(
    "div",
    { class: "row" },
    button(noun ? `Reroll this ${noun}` : "Reroll", "die", () => reroll(current), { class: "primary", "data-role": "reroll", "aria-disabled": lock && "true" }),
    button(isLarger ? `Unlock ${isNamed(spot) ? nameOfPart(lock) : lock}` : lock ? "Unlock" : "Lock", "lock", () => toggleLock(spot), { "data-role": "lock" }),
    member && number != null && list !== "stats" && !lock && button("Remove", "bin", remove),
    member && number != null && !lockOn(number, list) && button(`Reroll all ${list}`, "die", () => change("document.reroll", { part: list, indexes: [number] }), { class: "quiet", "data-role": "list" }),
  );
}

/** An option of a reroll that is spelled as the part is, such as the class, picks the result outright. */
function pickForm(spot) {
  const fields = roll.forms?.reroll.filter((field) => field.spelling === spot.part && field.choices.length) ?? [];
  if (!fields.length) return null;
  const form = new Form(fields.map((field) => ({ ...field, control: "select", label: "Or choose", help: "" })), {}, { showAll: true });
  form.element.addEventListener("change", () => form.submit((values) => reroll(() => spot, values)));
  return form.element;
}

function wholeEntry(spot) {
  const act = (run) => () => (closeSlate(), run());
  const buttons = element("div", { class: "whole" }, entryActions(spot.number).map(([label, iconName, run]) => button(label, iconName, act(run), { class: "quiet" })));
  if (spot.part === "all") return buttons;
  return element("footer", {}, element("details", {}, element("summary", {}, `All of ${entryOf(spot.number).label.split(/[:,]/)[0] || spot.number}`), buttons));
}

function keptNote({ part }) {
  const [kept, own] = [locksWithin(part).map(nameOfPart), `${nameOfPart(part)}: `];
  if (!kept.length || lockOn(null, part)) return null;
  const listed = kept.slice(0, MOST_LISTED).map((name) => (name.startsWith(own) ? name.slice(own.length) : name));
  const rest = kept.length > MOST_LISTED ? `; and ${kept.length - MOST_LISTED} more` : "";
  return element("p", { class: "help" }, `A reroll keeps what is locked: ${listed.join("; ")}${rest}.`);
}

/** A row for each whole thing that a named part is in, such as a person and their town. */
function wholeThings(spot) {
  const edit = (part) => () => (closeSlate(), openPartEditor(part));
  const row = (part) => {
    const { label, noun, fields } = namedPart(part);
    const [whole, lock] = [{ number: null, part }, lockOn(null, part)];
    const name = noun ? `all of ${label}` : label;
    return element(
      "div",
      { class: "around" },
      element("span", {}, noun && element("small", {}, `All of the ${noun} `), element("b", {}, label)),
      iconButton(`Reroll ${name}`, "die", () => reroll(() => whole), { "data-role": `reroll ${part}`, "aria-disabled": lock && "true" }),
      iconButton(`${lock ? "Unlock" : "Lock"} ${lock && lock !== part ? nameOfPart(lock) : name}`, "lock", () => toggleLock(whole), { "data-role": `lock ${part}`, class: lock ? "quiet is-on" : "quiet" }),
      fields && iconButton(`Edit ${name}`, "pen", edit(part)),
    );
  };
  const own = namedPart(spot.part)?.fields && button("Edit everything, or add notes", "pen", edit(spot.part), { class: "quiet" });
  const rows = [own, ...wholesAround(spot.part).map(row)].filter(Boolean);
  return rows.length > 0 && element("footer", {}, rows);
}

function position(slate, anchor, fields) {
  const around = anchor.getBoundingClientRect();
  const isTall = around.height > innerHeight / 2.5;
  const [width, height] = [slate.offsetWidth, slate.offsetHeight + GAP + (fields && 50 + fields * FIELD_HEIGHT)];
  const beside = around.right + GAP + width < innerWidth ? around.right + GAP : around.left - GAP - width;
  const isBeside = isTall || around.bottom + height > innerHeight;
  const left = Math.max(GAP, Math.min(isBeside ? beside : around.left, innerWidth - width - 3 * GAP));
  const top = isBeside ? Math.max(70, Math.min(around.top, innerHeight - height)) : around.bottom + GAP;
  Object.assign(slate.style, { left: `${left + scrollX}px`, top: `${top + scrollY}px` });
}

function keepFocusWithin(event) {
  const stops = [...event.currentTarget.querySelectorAll("button, input, select, textarea, summary")].filter((each) => each.checkVisibility());
  const [edge, opposite] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
  if (event.key !== "Tab" || event.target !== edge) return;
  event.preventDefault();
  opposite.focus();
}

/** Open the slate for a spot. With `again`, it is redrawn where it stands, so that Reroll stays under the mouse. */
export function openSlate(spot, { again = false, anchor = spot.button } = {}) {
  const [before, focused] = [open?.slate, document.activeElement];
  const fieldsHeight = before?.querySelector(".typing").offsetHeight;
  const hadFocus = !again || before.contains(focused);
  closeSlate({ refocus: false });
  // Its fields come a moment later, and the buttons below them must not jump meanwhile.
  const typing = element("div", { class: "stack typing" });
  if (again && isNamed(spot)) typing.style.minHeight = `${fieldsHeight}px`;
  const picking = pickForm(spot);
  const slate = element(
    "div",
    { class: "slate stack", role: "dialog", "aria-label": nameOf(spot) },
    element("header", {}, element("h2", {}, nameOf(spot)), iconButton("Close", "close", () => closeSlate())),
    spot.part && (spot.part !== "all" || roll.kind.parts.includes("all")) && partButtons(spot),
    isNamed(spot) && keptNote(spot),
    picking,
    typing,
    spot.number != null && wholeEntry(spot),
    isNamed(spot) && wholeThings(spot),
  );
  slate.addEventListener("keydown", keepFocusWithin);
  document.querySelector("main").append(slate);
  open = { spot, slate };
  spot.button.setAttribute("aria-expanded", "true");
  if (again) slate.style.cssText = before.style.cssText;
  else position(slate, anchor, spot.keys.length);
  if (!again && getComputedStyle(slate).position === "fixed") scrollBy(0, Math.max(0, anchor.getBoundingClientRect().top - innerHeight * 0.25));
  const role = (again && focused.dataset.role) || "reroll";
  if (hadFocus) (slate.querySelector(`[data-role="${role}"]`) ?? slate.querySelector("button")).focus({ preventScroll: true });
  if (!spot.keys.length || picking) return;
  editForm(spot, () => closeSlate()).then(({ form, element: fields }) => {
    if (open?.slate === slate) open.form = form;
    typing.append(fields);
    if (!spot.part && hadFocus) fields.querySelector("input, textarea")?.focus({ preventScroll: true });
  });
}

addEventListener("keydown", (event) => event.key === "Escape" && closeSlate());
addEventListener("pointerdown", ({ target }) => target.closest(".slate, #tray, #banners") || closeSlate({ refocus: false }));
