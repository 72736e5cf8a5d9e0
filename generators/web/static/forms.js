// Forms drawn from the fields that screens/forms.py makes of the registry's options.

import { button, element, icon, newId, upperFirst } from "./dom.js";

function makeInput(field, id) {
  if (field.control === "check") return element("input", { id, type: "checkbox" });
  if (field.control === "lines") return element("textarea", { id, rows: 3 });
  if (field.control === "select") {
    const none = !field.required && element("option", { value: "" }, field.default ? `As usual: ${field.default}` : "—");
    const options = field.choices.map((choice) => element("option", { value: choice }, choice.includes(".") ? choice : upperFirst(choice.replaceAll("-", " "))));
    return element("select", { id }, none, options);
  }
  // A number is typed as text, since a browser hands over a mistyped number as an empty one.
  const inputmode = field.control === "number" && "decimal";
  const list = field.choices?.length > 0 && `${id}-choices`;
  return element("input", { id, type: "text", inputmode, list, placeholder: field.default, autocomplete: "off" });
}

/** Return one field: its `element`, its `input`, and functions to get and set its value. */
function makeField(field) {
  const id = newId();
  const input = makeInput(field, id);
  const problem = element("p", { class: "problem", id: `${id}-problem`, role: "alert" });
  const chips = element("div", { class: "chips" });
  input.setAttribute("aria-describedby", `${id}-problem ${id}-help`);
  const box = element(
    "div",
    { class: `field is-${field.control}` },
    field.control === "check" ? element("label", { class: "check" }, input, field.label) : [element("label", { for: id }, field.label), input],
    field.control === "text" && element("datalist", { id: `${id}-choices` }, field.choices?.map((value) => element("option", { value }))),
    chips,
    problem,
    element("p", { class: "help", id: `${id}-help` }, field.help),
  );
  let kept = [];
  const keep = (values) => {
    kept = values;
    const remove = (place) => () => (keep(kept.toSpliced(place, 1)), input.focus());
    chips.replaceChildren(...kept.map((value, place) => button([value, icon("close")], null, remove(place), { "aria-label": `Remove ${value}` })));
  };
  const keepTyped = () => {
    if (input.value.trim()) keep([...kept, input.value.trim()]);
    input.value = "";
  };
  if (field.repeatable) {
    // Keeping a value on leaving the field would move the button that is being clicked.
    input.addEventListener("input", (event) => [undefined, "insertReplacementText"].includes(event.inputType) && keepTyped());
    input.addEventListener("keydown", (event) => event.key === "Enter" && input.value && (event.preventDefault(), keepTyped()));
  }
  return {
    field, element: box, input, problem,
    get: () => (field.control === "check" ? input.checked : field.repeatable ? [...kept, input.value].filter(Boolean) : input.value),
    set(value) {
      if (field.control === "check") input.checked = Boolean(value);
      else if (field.repeatable) keep([value ?? []].flat());
      else if (input.tagName !== "SELECT") input.value = value ?? "";
      else if (value != null) {
        // A saved value, such as one table of a file, need not be among those offered.
        if (value && !field.choices.includes(value)) input.append(element("option", { value }, value));
        input.value = value;
      }
    },
  };
}

export class Form {
  /** Fields that are not `main` are folded away, unless `showAll`. A `draft` name keeps what is typed. */
  constructor(fields, values = {}, { showAll = false, draft = "" } = {}) {
    this.fields = fields.map(makeField);
    this.problem = element("p", { class: "problem", role: "alert" });
    const isShown = (each) => showAll || each.field.main;
    const group = (some) => element("div", { class: "fields" }, some.map((each) => each.element));
    const folded = this.fields.filter((each) => !isShown(each));
    const more = folded.length > 0 && element("details", {}, element("summary", {}, "More options"), group(folded));
    this.element = element("div", { class: "stack" }, group(this.fields.filter(isShown)), more, this.problem);
    this.fields.forEach((each) => each.set(values[each.field.name]));
    if (draft) this.keepDraft(`draft ${document.body.dataset.folderKey} ${draft}`);
  }

  /** Keep what is typed until it goes through, though the tab closes, and bring back what was kept before. */
  keepDraft(key) {
    const [saved, typed] = [this.values(), JSON.parse(localStorage.getItem(key)) ?? {}];
    const differs = ([name, value]) => name in saved && String(value) !== String(saved[name]);
    const fill = (values) => this.fields.forEach((each) => each.field.name in values && ((each.input.value = ""), each.set(values[each.field.name])));
    const discard = button("Discard it", null, () => (fill(saved), this.dropDraft(), this.fields[0].input.focus()), { class: "quiet" });
    const notice = element("p", { class: "help" }, "This is what you typed before, and it is not saved yet.", discard);
    this.dropDraft = () => (localStorage.removeItem(key), notice.remove());
    if (Object.entries(typed).some(differs)) fill(typed), this.element.append(notice);
    this.element.addEventListener("input", () => {
      localStorage.setItem(key, JSON.stringify(Object.fromEntries(Object.entries(this.values()).filter(differs))));
    });
  }

  values() {
    return Object.fromEntries(this.fields.map((each) => [each.field.name, each.get()]));
  }

  /** Put each problem beside the field that it names, and the rest below. With none, clear them. */
  showProblems(problems = []) {
    const isFor = (each, problem) => [problem.field, problem.key].includes(each.field.spelling);
    const texts = (some) => some.map((problem) => problem.text).join("\n");
    for (const each of this.fields) {
      each.problem.textContent = texts(problems.filter((problem) => isFor(each, problem)));
      each.input.setAttribute("aria-invalid", Boolean(each.problem.textContent));
    }
    this.problem.textContent = texts(problems.filter((problem) => !this.fields.some((each) => isFor(each, problem))));
    const first = this.fields.find((each) => each.problem.textContent);
    first?.element.closest("details")?.setAttribute("open", "");
    first?.input.focus();
  }

  /** Hand the values to `send`, and show what it refuses. Return whether it went through. */
  async submit(send) {
    this.showProblems();
    try {
      await send(this.values());
    } catch (error) {
      if (!error.problems) throw error;
      if (error.code !== "cancelled") this.showProblems(error.problems);
      return false;
    }
    this.dropDraft?.();
    return true;
  }

  /** Return a form element of these fields and some buttons. Enter submits it, and only once at a time. */
  withButtons(send, ...buttons) {
    let isBusy = false;
    const onsubmit = async (event) => {
      event.preventDefault();
      if (isBusy) return;
      isBusy = true;
      await this.submit(send).finally(() => (isBusy = false));
    };
    return element("form", { class: "stack", onsubmit, novalidate: true }, this.element, element("div", { class: "row" }, buttons));
  }
}

export function submitButton(label, iconName) {
  return element("button", { type: "submit", class: "primary" }, iconName && icon(iconName), label);
}
