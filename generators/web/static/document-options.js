// The forms beside a document: how it is laid out, and what it is rolled with.

import { call } from "./api.js";
import { byId, element, openDialog } from "./dom.js";
import { Form, submitButton } from "./forms.js";
import { GameChooser } from "./game.js";
import { change, roll } from "./roll.js";

let layoutForm = null;
let rolledWith = null;

// A saved roll does not name the files that it was rolled for, so the browser remembers those.
const chosenKey = (file) => `chosen files ${document.body.dataset.folderKey} ${file}`;
const chosenFor = (file) => JSON.parse(localStorage.getItem(chosenKey(file))) ?? {};
const rememberChosen = (file, { party, avoid }) => localStorage.setItem(chosenKey(file), JSON.stringify({ party, avoid }));

/** Bring the forms into step with a document that was changed, or taken back. */
export function followOptions() {
  showLayout();
  if (rolledWith && rolledWith !== roll.view.rolled_with) showOptions();
}

function showLayout() {
  const values = { ...roll.forms?.usual_layout, ...roll.view.layout };
  layoutForm?.fields.forEach((each) => each.set(values[each.field.name] ?? ""));
}

export async function showOptions() {
  rolledWith = roll.view.rolled_with;
  const forms = (roll.forms = await call("document.forms", { file: roll.file }));
  const section = (title, ...content) => element("section", {}, element("h2", {}, title), element("div", { class: "stack" }, content));
  layoutForm = new Form(forms.layout.map((field) => ({ ...field, required: field.name in forms.usual_layout })), {}, { showAll: true });
  layoutForm.element.addEventListener("change", () => layoutForm.submit((values) => change("document.layout", { values })));
  showLayout();
  byId("options").replaceChildren(section("On paper", layoutForm.element));
  if (!forms.command) return;

  const chooser = new GameChooser();
  const choices = (values) => JSON.stringify([chooser.game, values]);
  const rollAgain = async (values) => {
    // The same seed keeps the same people at another level, but with nothing changed it would roll nothing.
    const seed = choices(values) === asRolled ? "" : values.seed;
    const { file } = await change("document.roll_again", { command: forms.command, game: chooser.game, values: { ...values, seed } }, { label: "Rolling" });
    rememberChosen(file, values);
  };
  const values = { ...chosenFor(roll.file), ...forms.values };
  const rollForm = new Form(forms.roll, values, { draft: `${roll.file} options` });
  const form = rollForm.withButtons(rollAgain, submitButton("Roll with these", "die"));
  const help = element("p", { class: "help" }, "Your work on the pages is safe: once there is any, a new roll gets a file of its own.");
  await chooser.show(forms.game);
  const asRolled = choices(new Form(forms.roll, values).values());
  byId("options").append(section("The roll", chooser.element, form, help));
}

export async function openAdd(afterwards) {
  const { add } = await call("document.forms", { file: roll.file });
  const send = async (values) => {
    await change("document.add", { values }, { label: "Rolling" });
    dialog.close();
    afterwards();
  };
  // What is left empty follows the document, and not the usual default.
  const fields = add.map((field) => ({ ...field, default: field.name === "count" ? "1" : "" }));
  const submit = submitButton("Add", "plus");
  const dialog = openDialog("Add more", element("p", {}, "Leave the fields empty for one more like the rest."), new Form(fields, {}, { draft: `${roll.file} add` }).withButtons(send, submit));
  submit.focus();
}

export function openRename() {
  const form = new Form([{ name: "name", spelling: "name", label: "Name", control: "text" }], { name: roll.file.replace(/^.*\/|\.json$/g, "") }, { showAll: true });
  const rename = async (values) => {
    rememberChosen((await change("document.rename", values)).file, chosenFor(roll.file));
    dialog.close();
  };
  const dialog = openDialog("Rename the file", form.withButtons(rename, submitButton("Rename")));
  dialog.querySelector("input").select();
}
