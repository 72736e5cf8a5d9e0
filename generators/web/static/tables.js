// The tables screen: the folder's files, adding to them, and the one that is open.

import { call, fileAsBase64, report } from "./api.js";
import { button, byId, element } from "./dom.js";
import { announce } from "./notices.js";
import { Source } from "./tables-source.js";
import { drawReading } from "./tables-reading.js";
import { storedGame } from "./tables-using.js";

const addressOf = (file) => (file ? `/tables?${new URLSearchParams({ file })}` : "/tables");
const fileInAddress = () => new URLSearchParams(location.search).get("file");

let folder, source;
let turn = 0; // An answer to an earlier question is dropped.

async function listFiles() {
  const listed = await call("tables.list");
  folder = listed.folder;
  const link = (file) => element("a", { href: addressOf(file), "aria-current": file === fileInAddress() && "page", onclick: (event) => follow(event, file) }, file);
  const items = listed.files.map((file) => element("li", {}, link(file)));
  byId("files").replaceChildren(...(items.length ? items : [element("li", { class: "help" }, "No tables yet.")]));
}

function follow(event, file) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(file);
}

/** Open a file, or with none the form for pasting. What is `told` stands above it. */
async function go(file, told) {
  history.pushState(null, "", addressOf(file));
  await open(told);
  (file ? byId("opened").querySelector("h1") : byId("pasted"))?.focus();
}

async function open(told) {
  const [file, mine] = [fileInAddress(), ++turn];
  await source?.close();
  source = null;
  await listFiles();
  const read = () => call("tables.show", { file, game: storedGame() }, { label: `Reading ${file}` });
  const shown = file && (await read().catch(report));
  if (mine !== turn) return;
  byId("paste").hidden = Boolean(shown);
  byId("opened").hidden = !shown;
  if (!shown) return;
  const reading = element("div", { class: "leaf stack" });
  const redraw = async () => {
    const again = await read();
    if (mine === turn) draw(again);
  };
  source = shown.text === null ? null : new Source(shown, { key: `table ${folder} ${file}`, onSaved: redraw, go });
  const draw = (now) => reading.replaceChildren(...drawReading(now, { source, go }));
  draw(shown);
  byId("opened").replaceChildren(...[told && element("p", { class: "leaf told", role: "status" }, told), source?.element, reading].filter(Boolean));
  announce(`${file} is open.`);
}

async function addFiles(files) {
  const added = [];
  for (const file of files) {
    try {
      added.push((await call("tables.upload", { name: file.name, data: await fileAsBase64(file) })).file);
    } catch (error) {
      report(error);
    }
  }
  if (added.length) await go(added[0], `Saved in your folder as ${added.join(", ")}.`);
}

function setUpPasting() {
  const [text, name] = [byId("pasted"), byId("pasted-name")];
  const kept = JSON.parse(localStorage.getItem("pasted table"));
  if (kept) [text.value, name.value] = kept;
  byId("paste").addEventListener("input", () => localStorage.setItem("pasted table", JSON.stringify([text.value, name.value])));
  let isBusy = false;
  byId("paste").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    const answer = await call("tables.paste", { text: text.value, name: name.value }).catch((error) => error);
    isBusy = false;
    byId("paste-problem").textContent = answer.message ?? "";
    text.setAttribute("aria-invalid", !answer.file);
    if (!answer.file) return text.focus();
    localStorage.removeItem("pasted table");
    event.target.reset();
    await go(answer.file, `Saved in your folder as ${answer.file}.`);
  });
}

function setUpDropping() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const mark = (isOver) => document.body.classList.toggle("is-dropping", isOver);
  document.addEventListener("dragover", (event) => hasFiles(event) && (event.preventDefault(), mark(true)));
  document.addEventListener("dragleave", () => mark(false));
  document.addEventListener("drop", (event) => hasFiles(event) && (event.preventDefault(), mark(false), addFiles([...event.dataTransfer.files])));
  byId("chooser").addEventListener("change", ({ target }) => addFiles([...target.files]).finally(() => (target.value = "")));
}

byId("adding").append(button("Paste", "plus", () => go(null)), button("Choose files", null, () => byId("chooser").click()));
setUpPasting();
setUpDropping();
window.addEventListener("popstate", () => open());
open();
