// The dialogs that print a saved roll or a zine, and download it in any format.

import { call } from "./api.js";
import { button, element, icon, openDialog } from "./dom.js";
import { Form } from "./forms.js";
import { paperPicture } from "./print-pictures.js";

document.head.append(element("link", { rel: "stylesheet", href: "/static/print.css" }));

const FORMATS = { pdf: "PDF", html: "HTML", md: "Markdown", json: "JSON" };
const TRUE_SIZE = "Print at actual size (100%), not “fit to page”.";
// What a field stands for while it is hidden, so that no choice counts unseen.
const NEUTRAL = { sides: "both", reverse: false, fillable: false, bleed: "0", no_marks: false, back_first: false, pdfx: false };

function hiddenForRoll({ layout }) {
  const twoSided = ["flip", "back_offset", "reverse"];
  const ofBacks = [...twoSided, "sides", "back_first"];
  const ofCards = [...ofBacks, "card", "bleed", "no_marks", "pdfx"];
  const hidden = { sheet: ofCards, half: ofCards, tent: [...ofCards, "fillable"], tokens: [...ofCards, "fillable"], card: [...ofBacks, "fillable"], fold: [...twoSided, "sides"], single: [...twoSided, "no_marks"] };
  return hidden[layout] ?? [];
}

const hiddenForZine = ({ impose }) => (impose === "booklet" ? [] : ["flip", "sides", "reverse", "creep"]);

function download({ address, name }) {
  element("a", { href: `${address}?download`, download: name }).click();
}

/** Open the browser's own print dialog on a file. HTML may be someone else's, so it is sandboxed. */
function printFile(file) {
  const isPdf = file.name.endsWith(".pdf");
  if (isPdf && navigator.pdfViewerEnabled === false) return download(file);
  document.querySelector(".print-frame")?.remove();
  const sandbox = !isPdf && "allow-same-origin allow-modals";
  const frame = element("iframe", { class: "print-frame", title: "What is printed", tabindex: -1, "aria-hidden": "true", sandbox, src: file.address });
  frame.addEventListener("load", async () => {
    try {
      if (!isPdf) await frame.contentDocument.fonts.ready;
      frame.contentWindow.print();
    } catch {
      download(file); // Some browsers keep their PDF viewer out of a page's reach.
    }
  });
  document.body.append(frame);
}

class PrintDialog {
  /** `make` is the action and what it always takes; `onDone` gets the values of a print or a download. */
  constructor({ title, fields, values, formats, exports }, { make, hidden, withoutPdf, onDone }) {
    Object.assign(this, { make, hidden, onDone, closing: new AbortController() });
    this.form = new Form(fields, values, { showAll: !fields.some((field) => field.main) });
    for (const { field, input } of this.form.fields) {
      for (const option of input.options ?? []) option.textContent = field.labels[option.value] ?? option.textContent;
    }
    this.figure = element("figure", { "aria-live": "polite" });
    this.outcome = element("div", { class: "print-outcome", role: "status" });
    const missing = element("div", { class: "print-missing", role: "alert", hidden: true });
    const offered = Object.keys(FORMATS).filter((format) => formats.includes(format));
    const downloads = offered.map((format) => button(FORMATS[format], "download", () => this.run(format), { "data-format": format }));
    const exporting = exports.map(({ name, label, help }) => button(label, "download", () => this.run(name), { "data-format": name, title: help }));
    this.labels = { ...FORMATS, ...Object.fromEntries(exports.map(({ name, label }) => [name, label])) };
    const onsubmit = (event) => (event.preventDefault(), this.run(null));
    const print = element("button", { type: "submit", class: "primary" }, icon("print"), "Print");
    const sendOff = element("div", { class: "print-buttons" }, print, element("div", { class: "row", role: "group", "aria-label": "Download" }, downloads));
    const forScreens = element("div", { class: "row print-exports", role: "group", "aria-labelledby": "print-exports" }, element("span", { id: "print-exports" }, "Pictures and virtual tabletops"), exporting);
    sendOff.append(forScreens, this.form.problem, this.outcome);
    const body = element("form", { class: "print", novalidate: true, onsubmit, onchange: () => this.draw() }, this.form.element, this.figure, sendOff);
    this.dialog = openDialog(`Print ${title}`, missing, body);
    this.dialog.classList.add("wide", "print-dialog");
    this.dialog.addEventListener("close", () => this.closing.abort());
    this.form.fields[0].input.focus();
    this.draw();
    // If the check itself fails, making a PDF will say what is wrong.
    this.hasPdf = call("printer.check", {}, { label: "" }).catch(() => ({ pdf: true })).then(({ pdf, cause, hint }) => {
      if (!pdf) missing.append(element("p", {}, element("b", {}, cause), " ", withoutPdf), element("p", {}, element("code", {}, hint)), element("p", {}, "Then start hackpress again."));
      missing.hidden = pdf;
      for (const each of [downloads[0], ...exporting.filter((_, index) => exports[index].needs_pdf)]) each.disabled = !pdf;
      return pdf;
    });
  }

  field(name) {
    return this.form.fields.find((each) => each.field.name === name);
  }

  draw() {
    const values = this.form.values();
    const hidden = this.hidden(values);
    for (const each of this.form.fields) each.element.hidden = hidden.includes(each.field.name);
    const { svg, words } = paperPicture(values);
    this.figure.replaceChildren(svg, element("figcaption", {}, words, " ", element("b", {}, TRUE_SIZE)));
  }

  /** Make a format and download it; with none, print. Another `make` makes something else than the document. */
  async run(format, make = this.make) {
    if (this.isBusy) return;
    this.isBusy = true;
    this.outcome.replaceChildren();
    const send = async (typed) => {
      const hasPdf = format ? null : await this.hasPdf;
      const wanted = format ?? (hasPdf ? "pdf" : "html");
      const values = make.values(typed, this.hidden(typed));
      let notes = [];
      const following = { label: `Making the ${this.labels[wanted]}`, signal: this.closing.signal, onNotes: (said) => (notes = said) };
      const file = await call(make.action, { ...make.given, values, format: wanted }, following);
      (format ? download : printFile)(file);
      const link = element("a", { href: file.address, target: "_blank" }, "open it in a tab");
      const told = format ? [`${file.name} is in your downloads.`, file.name.endsWith(".zip") && (format === "md" ? " It holds the Markdown and its pictures." : " It holds several files, so unzip it first.")] : ["If no print window came up, ", link, " and print from there."];
      this.outcome.append(element("p", {}, told), ...notes.map((note) => element("p", { class: "help" }, note.text)));
      if (make === this.make) await this.onDone(values, typed);
    };
    await this.form.submit(send).finally(() => (this.isBusy = false));
  }
}

function rollValues(typed, hidden) {
  const unseen = Object.entries(NEUTRAL).filter(([name]) => name in typed && hidden.includes(name));
  return { ...typed, ...(typed.bleed === "" && { bleed: "0" }), ...Object.fromEntries(unseen) };
}

function addCalibration(dialog, file) {
  const offset = dialog.field("back_offset");
  const sheet = { action: "print.calibration", given: { file }, values: rollValues };
  offset.element.append(button("Print a calibration sheet", "print", () => dialog.run(null, sheet), { class: "print-calibrate" }));
  offset.input.addEventListener("change", async () => {
    const refusal = await call("printer.remember", { back_offset: offset.input.value }).then(() => null, (error) => error);
    offset.problem.textContent = refusal?.message ?? "";
    offset.input.setAttribute("aria-invalid", Boolean(refusal));
  });
}

/** Print a saved roll, or some of its entries. `onLayout` gets the values that belong in its file. */
export async function openPrintDialog({ file, indexes = [], onLayout }) {
  const dialog = new PrintDialog(await call("print.form", { file, indexes }), {
    make: { action: "print.make", given: { file, indexes }, values: rollValues },
    hidden: hiddenForRoll,
    withoutPdf: "Print still works, at true size: only bleed and form fields need a PDF.",
    onDone: ({ back_offset, dpi, ...layout }) => onLayout?.(layout),
  });
  if (dialog.field("back_offset")) addCalibration(dialog, file);
  return dialog.dialog;
}

/** Print a zine. Its source has no place for how it is folded, so this browser remembers that. */
export async function openZinePrintDialog(file) {
  const key = `print ${file}`;
  const form = await call("print.zine_form", { file });
  const dialog = new PrintDialog({ ...form, values: { ...form.values, ...JSON.parse(localStorage.getItem(key)) } }, {
    make: { action: "print.make_zine", given: { file }, values: (typed, hidden) => Object.fromEntries(Object.entries(typed).filter(([name]) => !hidden.includes(name))) },
    hidden: hiddenForZine,
    withoutPdf: "Print still gives the text in reading order. True pages, booklets and mini-zines need a PDF.",
    onDone: (_, { paper, impose, flip }) => localStorage.setItem(key, JSON.stringify({ paper, impose, flip })),
  });
  return dialog.dialog;
}
