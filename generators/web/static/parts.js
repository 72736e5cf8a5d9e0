// What a part is called, what holds it, and which lock keeps it. A spot is `{ number, part, keys }`.
// A part is of a numbered entry, or else of the document, which may name it in `roll.view.parts`.

import { upperFirst } from "./dom.js";
import { entryOf, roll } from "./roll.js";

const NAMES = {
  hp: "Health", hd: "HD", doing: "What it is doing", want: "Wants", offer: "Offers", found: "Where they are found", was: "Once",
  all: "Everything", wandering: "Wandering creatures", exits: "A road out", keys: "A key",
};

const wordFor = (key) => NAMES[key] ?? upperFirst(key.replaceAll("_", " "));
const beforeLastDot = (part) => part.slice(0, Math.max(0, part.lastIndexOf(".")));

/** Return what the document says of one of its own parts, if anything. */
export const namedPart = (part) => (Object.hasOwn(roll.view.parts, part) ? roll.view.parts[part] : undefined);

/** Return the part, and each larger one whose lock covers it. */
function outward(part) {
  return part ? [part, ...outward(namedPart(part)?.within ?? beforeLastDot(part))] : [];
}

export function isNamed({ number, part }) {
  return number == null && outward(part).some(namedPart);
}

function labelOf(part) {
  let owner = part;
  while (owner && !namedPart(owner)?.label) owner = beforeLastDot(owner);
  if (owner === part) return namedPart(part).label;
  const [list, member] = part.slice(owner && owner.length + 1).split(/\.(.*)/s);
  return owner ? `${namedPart(owner).label}: ${member ?? wordFor(list).toLowerCase()}` : (member ?? wordFor(list));
}

export function nameOf({ number, part, keys }) {
  if (part === "all" && number != null) return `${number} · ${entryOf(number)?.label ?? ""}`;
  if (isNamed({ number, part })) return labelOf(part);
  const [list, member] = part ? part.split(/\.(.*)/s) : keys[0].split(".", 1);
  if (part || number != null || !Object.keys(roll.view.parts).length) return member ?? wordFor(list);
  return wordFor(keys[0].split(".").findLast((step, place, steps) => /^\d+$/.test(steps[place + 1])) ?? list);
}

/** Return the named part that these keys belong to, where the page does not say. */
export function partShownBy([key]) {
  const owns = ([, { shown_by = [] }]) => shown_by.some((start) => `${key}.`.startsWith(`${start}.`));
  return Object.entries(roll.view.parts).find(owns)?.[0] ?? "";
}

/** Return the whole things that a named part is in, from the nearest out: a person, and then their town. */
export function wholesAround(part) {
  const around = outward(part);
  return [...around.slice(1), namedPart(around.at(-1))?.home].filter((each) => namedPart(each)?.label && (namedPart(each).noun || !each.includes(".")));
}

/** Return the lock that keeps a part: its own, or that of something larger. */
export function lockOn(number, part) {
  const locks = number == null ? roll.view.locks : (entryOf(number)?.locks ?? []);
  const list = part.split(".")[0];
  const larger = isNamed({ number, part }) ? outward(part) : [part, list, roll.kind.within[list]];
  return [...larger, "all"].find((each) => locks.includes(each));
}

/** Return the locked parts that a reroll of a named part would leave as they are. */
export function locksWithin(part) {
  const isInside = (lock) => outward(lock).includes(part) || wholesAround(lock).includes(part);
  return roll.view.locks.filter((lock) => lock !== part && isInside(lock));
}

/** Return a part as it is known once these fields are set, since an item goes by its name. */
export function afterTyping({ number, part }, set, old) {
  const [key, name] = Object.entries(set).find(([each]) => each.endsWith(".name")) ?? [];
  if (!name || !part.includes(".")) return part;
  if (!isNamed({ number, part })) return `${part.split(".")[0]}.${name}`;
  const isMember = key.includes(".items.") && part.endsWith(`.${old[key]}`);
  return isMember ? part.slice(0, -old[key].length) + name : part;
}
