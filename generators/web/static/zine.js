// The zine screen: the folder's zines, or the editor of one.

import { call, report } from "./api.js";
import { button, byId, element, openDialog } from "./dom.js";
import { Form, submitButton } from "./forms.js";
import { drawInserts } from "./zine-inserts.js";
import { Pages } from "./zine-pages.js";
import { Saver } from "./zine-saving.js";
import { showShelf } from "./zine-shelf.js";
import { Source } from "./zine-source.js";

function showPane(pane) {
  byId("editor").dataset.pane = pane;
  for (const each of byId("panes").children) each.setAttribute("aria-pressed", each.value === pane);
}

async function openSettings(source) {
  const { fields, values } = await call("zine.settings", { text: source.text });
  const form = new Form(fields, values);
  const send = async (typed) => {
    const { text } = await call("zine.set", { text: source.text, values: typed });
    dialog.close();
    source.replaceAll(text);
  };
  const dialog = openDialog("Title and look", form.withButtons(send, submitButton("Set")));
  form.fields[0].input.focus();
}

async function print(saver) {
  if (!(await saver.save())) return;
  const { openZinePrintDialog } = await import("./print.js");
  await openZinePrintDialog(saver.file);
}

async function edit(file) {
  const opened = await call("zine.open", { file });
  byId("editor").hidden = false;
  const source = new Source(opened.text, () => showPane("text"));
  const saver = new Saver(file, opened, source, () => pages.build());
  const pages = new Pages(saver, source);
  const showPages = () => (showPane("pages"), pages.showLine(source.line));
  byId("panes").append(button("Text", null, () => showPane("text"), { value: "text" }), button("Pages", null, showPages, { value: "pages" }));
  byId("commands").append(button("Title and look", "pen", () => openSettings(source)), button("Print", "print", () => print(saver), { class: "primary" }));
  showPane("text");
  await saver.recoverDrafts().catch(report);
  pages.build();
  await drawInserts(saver, source);
}

const file = new URLSearchParams(location.search).get("file");
if (!file) await showShelf();
else {
  await edit(file).catch(async (error) => {
    if (!byId("editor").hidden) throw error;
    byId("shelf").prepend(element("p", { class: "problem", role: "alert" }, error.message));
    await showShelf();
  });
}
