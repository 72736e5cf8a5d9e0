// The dialogs for a new level, and for giving gear, spells and saved loot.

import { call } from "./api.js";
import { button, element, newId, openDialog } from "./dom.js";
import { submitButton } from "./forms.js";
import { change, entryOf, indexesOf, roll } from "./roll.js";

function questionBox({ prompt, alternatives, most }) {
  const [name, type] = [newId(), most > 1 ? "checkbox" : "radio"];
  const choice = (value, title, text, checked) => element("label", {}, element("input", { type, name, value, checked }), element("span", {}, element("b", {}, title), text));
  const choices = element("div", { class: "choices" }, most === 1 && choice("", "Let the dice decide", "", true), alternatives.map((each) => choice(each.choose, each.name, each.text)));
  choices.addEventListener("change", () => {
    const isFull = most > 1 && choices.querySelectorAll(":checked").length >= most;
    choices.querySelectorAll("input").forEach((box) => (box.disabled = isFull && !box.checked));
  });
  return element("fieldset", {}, element("legend", {}, prompt, most > 1 && ` (up to ${most}; the dice decide the rest)`), choices);
}

/** Level up one character, with their choices; or with no number, everyone by the dice. */
export async function openLevelUp(number) {
  const asked = number == null ? { name: "everyone", questions: [] } : await call("character.questions", { file: roll.file, index: number });
  const problem = element("p", { class: "problem", role: "alert" });
  const submit = submitButton("Level up", "rise");
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    const choose = [...new FormData(form).values()].filter(Boolean);
    try {
      const { report } = await change("character.level_up", { indexes: indexesOf(number), choose });
      const done = button("Done", null, () => dialog.close(), { class: "primary" });
      form.replaceWith(element("div", { class: "stack", role: "status" }, report.map((text) => element("p", { class: "report" }, text))), element("div", {}, done));
      done.focus();
    } catch (error) {
      problem.textContent = error.message;
      submit.disabled = false;
    }
  };
  const noChoice = number == null ? "The dice decide. To choose, level up each character from their own sheet." : "There is nothing to choose at this level: the dice decide.";
  const form = element("form", { class: "stack", onsubmit }, asked.questions.map(questionBox), !asked.questions.length && element("p", {}, noChoice), problem, element("div", {}, submit));
  const dialog = openDialog(`A level for ${asked.name}`, form);
}

export async function openGifts(number) {
  const { groups, coins } = await call("document.gifts", { file: roll.file, index: number });
  const [list, outcome] = [element("div", { class: "choices" }), element("p", { role: "status" })];
  const give = async (how, value, name) => {
    try {
      let notes = [];
      await change("document.edit", { indexes: [number], [how]: [value] }, { onNotes: (given) => (notes = given) });
      Object.assign(outcome, { className: "", textContent: [`Added: ${name}.`, ...notes.map((note) => note.text)].join(" ") });
    } catch (error) {
      Object.assign(outcome, { className: "problem", textContent: error.message });
    }
  };
  const row = (how, { name, text, value }) => button([element("b", {}, name), text], null, () => give(how, value, name));
  const show = () => {
    const typed = search.value.trim();
    // "40" is money, and the server knows what "40 coins" and "3 torches" are.
    const counted = /^[0-9][0-9,]*$/.test(typed) ? `${typed} ${coins}` : /^[0-9]/.test(typed) && typed;
    const own = [counted && { name: counted, value: counted }, /\p{L}/u.test(typed) && { name: typed, text: "A thing of your own.", value: `new:${typed}` }];
    const found = groups.map((group) => ({ ...group, things: group.things.filter((each) => each.name.toLowerCase().includes(typed.toLowerCase())) }));
    const all = [...found, { title: "As typed", how: "give", things: own.filter(Boolean) }].filter((group) => group.things.length);
    list.replaceChildren(...all.map((group) => element("section", {}, element("h2", {}, group.title), group.things.map((each) => row(group.how, each)))));
  };
  const id = newId();
  const search = element("input", { id, type: "search", autocomplete: "off", oninput: show, onkeydown: (event) => event.key === "Enter" && search.value && list.querySelector("button")?.click() });
  const field = element("div", { class: "field" }, element("label", { for: id }, `Search, or type a number of ${coins} or a thing of your own`), search);
  openDialog(`Give to ${entryOf(number).label.split(":")[0] || number}`, field, list, outcome);
  show();
  search.focus();
}
