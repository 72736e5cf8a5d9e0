// The open roll: what is known of it, and its changes, which go to the server one at a time.

import { call, report } from "./api.js";
import { button } from "./dom.js";
import { say } from "./notices.js";

export const roll = {
  file: new URLSearchParams(location.search).get("file") ?? "",
  view: null, // As the server last gave it.
  kind: null,
  forms: null,
  pageKeys: () => [],
  onView: async () => {},
  onNotes: undefined,
};

let queue = Promise.resolve();
let waiting = 0;

async function send(name, values, options) {
  const { file, view } = roll;
  const showing = { file, revision: view?.revision ?? "", pages: roll.pageKeys(), start: options.start ?? view?.start ?? 0 };
  const result = await call(name, { showing, ...values }, { onNotes: roll.onNotes, ...options });
  if (result.file !== file) {
    location[name === "document.rename" ? "replace" : "assign"](`/document?file=${encodeURIComponent(result.file)}`);
  } else if (result.pages) {
    if (result.revision !== view?.revision) undoSlip?.remove();
    roll.view = result;
    roll.kind = result.kind ?? roll.kind;
    await roll.onView(result);
  }
  return result;
}

/** Run an action on the roll and show the result. `values` may be a function, called when its turn comes. */
export function change(name, values = {}, options = {}) {
  const run = async () => {
    try {
      return await send(name, typeof values === "function" ? values() : values, options);
    } catch (error) {
      if (error.code === "conflict") {
        await send("document.open", {}, {});
        error.problems[0].text = error.message += " The page now shows the newer version, so try again.";
        report(error); // The form that asked may have been redrawn.
      }
      throw error;
    }
  };
  const setBusy = (step) => document.body.classList.toggle("is-busy", (waiting += step) > 0);
  setBusy(1);
  const done = queue.then(run).finally(() => setBusy(-1));
  queue = done.catch(() => {});
  return done;
}

let undoSlip = null;

/** Say what a large change did, with a button that takes it back for as long as it is the latest. */
export function offerUndo(text) {
  undoSlip = say(text, { action: button("Take it back", "undo", () => change("document.undo")) });
}

export const entryOf = (number) => roll.view.entries.find((entry) => entry.number === number);

export const indexesOf = (number) => (number == null ? [] : [number]);

export async function print(indexes = []) {
  const { openPrintDialog } = await import("./print.js");
  // Printing the players' map once should not take the GM's own pages off the screen.
  const views = roll.forms?.layout.filter((field) => field.control === "check").map((field) => field.name) ?? [];
  const onLayout = (chosen) => change("document.layout", { values: Object.fromEntries(Object.entries(chosen).filter(([name]) => !views.includes(name))) });
  openPrintDialog({ file: roll.file, indexes, onLayout });
}
