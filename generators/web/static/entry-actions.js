// What can be done to a whole entry: a character, a card, a hoard or a room.

import { call, fileAsBase64 } from "./api.js";
import { element, openDialog } from "./dom.js";
import { Form, submitButton } from "./forms.js";
import { announce } from "./notices.js";
import { afterTyping, lockOn, nameOf, namedPart } from "./parts.js";
import { openGifts, openLevelUp } from "./rewards.js";
import { change, entryOf, indexesOf, offerUndo, print, roll } from "./roll.js";

/**
 * Return a form that types over some keys of an entry, or all of them, and sends only what was changed.
 * The `part` is locked with it, so that no reroll takes the GM's own words.
 */
export async function editForm({ number, part = "", keys = null }, afterwards) {
  const { fields, values, whose } = await call("document.fields", { file: roll.file, index: number, keys });
  const form = new Form(fields, values, { showAll: true, draft: `${roll.file} ${whose} ${part} ${keys}` });
  const save = async (typed) => {
    const set = Object.fromEntries(Object.entries(typed).filter(([key, text]) => text !== values[key]));
    const kept = afterTyping({ number, part }, set, values);
    const isOnlyNotes = namedPart(part) && Object.keys(set).every((key) => key.endsWith("notes"));
    const lock = part && part !== "all" && !isOnlyNotes && !lockOn(number, kept) ? [kept] : [];
    if (Object.keys(set).length) await change("document.edit", { indexes: indexesOf(number), set, lock });
    announce("Saved.");
    afterwards();
  };
  return { form, element: form.withButtons(save, submitButton("Save", "pen")) };
}

async function openEditor(number) {
  const dialog = openDialog(entryOf(number).label || `Number ${number}`, (await editForm({ number }, () => dialog.close())).element);
  dialog.querySelector("input, textarea")?.focus();
}

/** Open all the fields of a named part, among them those that are empty and so not on the page. */
export async function openPartEditor(part) {
  const spot = { number: null, part, keys: namedPart(part).fields };
  const dialog = openDialog(nameOf(spot), (await editForm(spot, () => dialog.close())).element);
  dialog.querySelector("input, textarea")?.focus();
}

function choosePortrait(number) {
  const chooser = element("input", { type: "file", accept: ".png,.jpg,.jpeg,.webp,.gif,.svg" });
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    await change("document.portrait", { index: number, name: file.name, data: await fileAsBase64(file) });
    offerUndo("The picture is in its frame.");
  });
  chooser.click();
}

/** Return the actions that the document's kind allows, each as [label, icon, function]. */
export function entryActions(number) {
  const { kind, view } = roll;
  const place = view.start + view.entries.findIndex((entry) => entry.number === number);
  const run = (name, values, said, placeAfter) => async () => {
    const { entries } = await change(name, { index: number, ...values });
    offerUndo(said);
    const next = entries[Math.min(placeAfter - view.start, entries.length - 1)]?.number;
    (document.querySelector(`[data-caption="More ${next}"]`) ?? document.querySelector(`.spot[data-number="${next}"]`))?.focus();
  };
  return [
    kind.has_characters && ["Level up", "rise", () => openLevelUp(number)],
    kind.takes_gifts && ["Give", "sack", () => openGifts(number)],
    ["Edit everything", "pen", () => openEditor(number)],
    kind.has_characters && ["Portrait", "portrait", () => choosePortrait(number)],
    kind.can_print_alone && ["Print alone", "print", () => print([number])],
    kind.can_rearrange && place > 0 && ["Move earlier", "earlier", run("document.move", { places: -1 }, "Moved earlier.", place - 1)],
    kind.can_rearrange && place < view.total - 1 && ["Move later", "later", run("document.move", { places: 1 }, "Moved later.", place + 1)],
    kind.can_rearrange && ["Duplicate", "copy", run("document.duplicate", {}, "A copy is at the end.", place)],
    kind.can_drop && [kind.has_characters ? "Retire" : "Drop", "bin", run("document.drop", {}, "Dropped. The others keep their numbers.", place)],
  ].filter(Boolean);
}
