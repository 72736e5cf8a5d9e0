// The small panel that opens beside a part: reroll it, lock it, or type over it.

import { button, element, iconButton } from "./dom.js";
import { editForm, entryActions } from "./entry-actions.js";
import { Form } from "./forms.js";
import { announce, say } from "./notices.js";
import { change, entryOf, indexesOf, lockOn, offerUndo, roll } from "./roll.js";
import { nameOf } from "./spots.js";

const GAP = 8;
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
  if (part === "all") offerUndo("Rolled anew, but for what was locked.");
}

export async function toggleLock({ number, part }) {
  const lock = lockOn(number, part);
  await change("document.edit", { indexes: indexesOf(number), ...(lock ? { unlock: [lock] } : { lock: [part] }) });
  announce(lock ? "Unlocked." : "Locked.");
}

function partButtons(spot) {
  const { number, part } = spot;
  const [list, member] = part.split(/\.(.*)/s);
  const lock = lockOn(number, part);
  const current = () => openSpot() ?? spot;
  const remove = () => (closeSlate(), change("document.edit", { indexes: [number], remove: [member] }));
  const isLarger = lock && lock !== part;
  return element(
    "div",
    { class: "row" },
    button("Reroll", "die", () => reroll(current), { class: "primary", "data-role": "reroll", "aria-disabled": lock && "true" }),
    button(isLarger ? `Unlock ${lock}` : lock ? "Unlock" : "Lock", "lock", () => toggleLock(spot), { "data-role": "lock" }),
    member && list !== "stats" && !lock && button("Remove", "bin", remove),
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
  const hadFocus = !again || before.contains(focused);
  closeSlate({ refocus: false });
  const typing = element("div", { class: "stack" });
  const picking = pickForm(spot);
  const slate = element(
    "div",
    { class: "slate stack", role: "dialog", "aria-label": nameOf(spot) },
    element("header", {}, element("h2", {}, nameOf(spot)), iconButton("Close", "close", () => closeSlate())),
    spot.part && (spot.part !== "all" || roll.kind.parts.includes("all")) && partButtons(spot),
    picking,
    typing,
    spot.number != null && wholeEntry(spot),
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
