// The buttons that put markup, rolled blocks and pictures into a zine.

import { call, fileAsBase64, report } from "./api.js";
import { button, byId, element, openDialog } from "./dom.js";
import { Form, submitButton } from "./forms.js";
import { announce } from "./notices.js";

function insertMarkup(source, { before, sample, after, stands_alone: standsAlone, each_line: eachLine }) {
  // A double click may select the space after a word, which would spoil bold type.
  const selected = source.selected;
  source.area.selectionEnd -= selected.length - selected.trimEnd().length;
  const inner = sample && (source.selected || sample);
  source.insert({ before, inner: eachLine ? inner.replaceAll("\n", `\n${before}`) : inner, after, standsAlone });
}

async function askForBlock(saver, source, { name, label, about }) {
  await saver.save();
  const { fields } = await call("zine.block_form", { file: saver.file, name });
  const form = new Form(fields, {}, { draft: `zine block ${name}` });
  const send = async (values) => {
    const { text } = await call("zine.block", { file: saver.file, name, values }, { label: "Trying the roll" });
    if (!dialog.open) return;
    dialog.close();
    source.insert({ before: text });
  };
  const isLacking = fields.some((field) => field.required && field.control === "select" && !field.choices.length);
  const content = isLacking ? element("p", {}, "This folder has none yet. ", element("a", { href: "/" }, "Roll something first.")) : form.withButtons(send, submitButton("Put it in", "plus"));
  const dialog = openDialog(label, element("p", {}, about), content);
  dialog.querySelector(".stack :is(input, select, [type=submit])")?.focus();
}

async function addPictures(saver, source, files) {
  for (const picture of files) {
    try {
      const { file, text } = await call("zine.picture", { file: saver.file, name: picture.name, data: await fileAsBase64(picture) });
      source.insert({ before: text });
      announce(`The picture is saved as ${file}.`);
    } catch (error) {
      report(error);
    }
  }
}

function takePictures(add) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const showDrop = (isOver) => byId("writing").classList.toggle("is-dropping", isOver);
  window.addEventListener("dragover", (event) => hasFiles(event) && (event.preventDefault(), showDrop(true)));
  window.addEventListener("dragleave", () => showDrop(false));
  window.addEventListener("drop", (event) => hasFiles(event) && (event.preventDefault(), showDrop(false), add([...event.dataTransfer.files])));
  byId("source").addEventListener("paste", (event) => {
    // A word processor copies a picture of its text too, and then the text is what is meant.
    const { files, types } = event.clipboardData;
    const isText = types.includes("text/plain") && types.some((type) => ["text/html", "text/rtf"].includes(type));
    if (files.length && !isText) event.preventDefault(), add([...files]);
  });
}

/** Return a row of buttons that is one stop for Tab, with the arrow keys moving along it. */
function toolbar(label, buttons) {
  buttons.forEach((each, index) => (each.tabIndex = index ? -1 : 0));
  const onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) buttons.at((buttons.indexOf(event.target) + step) % buttons.length).focus();
  };
  return element("div", { class: "tools", role: "toolbar", "aria-label": label, onkeydown }, element("span", { "aria-hidden": "true" }, label), element("div", {}, buttons));
}

export async function drawInserts(saver, source) {
  const add = (files) => addPictures(saver, source, files);
  takePictures(add);
  const chooser = element("input", { type: "file", accept: "image/*,.svg,.pdf", multiple: true, hidden: true });
  chooser.addEventListener("change", () => (add([...chooser.files]), (chooser.value = "")));
  const { markup, blocks } = await call("zine.buttons");
  const writing = markup.map((each) => button(each.label, null, () => insertMarkup(source, each)));
  const rolling = blocks.map((each) => button(each.label, null, () => askForBlock(saver, source, each), { title: each.about }));
  byId("inserts").append(toolbar("Write", [...writing, button("Picture", null, () => chooser.click())]), toolbar("Roll", rolling), chooser);
}
