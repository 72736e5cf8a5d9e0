// What can be done to a whole entry: a character, a card, a hoard or a room.

import { call } from "./api.js";
import { openDialog } from "./dom.js";
import { Form, submitButton } from "./forms.js";
import { announce } from "./notices.js";
import { openGifts, openLevelUp } from "./rewards.js";
import { change, entryOf, indexesOf, print, roll } from "./roll.js";

/** Return a form that types over some keys of an entry, or all of them. It sends only what was changed. */
export async function editForm(number, keys, afterwards) {
  const { fields, values } = await call("document.fields", { file: roll.file, index: number, keys });
  const form = new Form(fields, values, { showAll: true, draft: `${roll.file} ${number} ${keys}` });
  const save = async (typed) => {
    const set = Object.fromEntries(Object.entries(typed).filter(([key, text]) => text !== values[key]));
    if (Object.keys(set).length) await change("document.edit", { indexes: indexesOf(number), set });
    announce("Saved.");
    afterwards();
  };
  return form.withButtons(save, submitButton("Save", "pen"));
}

async function openEditor(number) {
  const dialog = openDialog(entryOf(number).label || `Number ${number}`, await editForm(number, null, () => dialog.close()));
  dialog.querySelector("input, textarea")?.focus();
}

/** Return the actions that the document's kind allows, each as [label, icon, function]. */
export function entryActions(number) {
  const { kind, view } = roll;
  const place = view.start + view.entries.findIndex((entry) => entry.number === number);
  const run = (name, values, said) => () => change(name, { index: number, ...values }).then(() => announce(said));
  return [
    kind.has_characters && ["Level up", "rise", () => openLevelUp(number)],
    ["Give", "sack", () => openGifts(number)],
    ["Edit everything", "pen", () => openEditor(number)],
    kind.can_rearrange && ["Print alone", "print", () => print([number])],
    kind.can_rearrange && place > 0 && ["Move earlier", "earlier", run("document.move", { places: -1 }, "Moved earlier.")],
    kind.can_rearrange && place < view.total - 1 && ["Move later", "later", run("document.move", { places: 1 }, "Moved later.")],
    kind.can_rearrange && ["Duplicate", "copy", run("document.duplicate", {}, "A copy is at the end.")],
    kind.can_drop && [kind.has_characters ? "Retire" : "Drop", "bin", run("document.drop", {}, "Dropped. Undo brings it back.")],
  ].filter(Boolean);
}
