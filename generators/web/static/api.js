// Calling the server's actions, following long jobs, and outlasting a server that has stopped.

import { button, byId, element } from "./dom.js";
import { banner, say } from "./notices.js";

const RETRY_SECONDS = 2;
const STOPPED = "hackpress has stopped. Nothing is lost, and what you typed is kept here. Start it again to carry on.";

/** An action's problems. Each has `text`, and perhaps `field`, `code`, `file` and `line`. */
class Refusal extends Error {
  constructor(problems, notes = []) {
    super(problems.map((problem) => problem.text).join("\n"));
    Object.assign(this, { problems, notes, code: problems[0].code });
  }
}

let retry = null;

function lostTouch(text) {
  if (byId("banner-offline")?.textContent !== text) banner("offline", text);
  retry ??= setInterval(() => post("games.list", {}).catch(() => {}), RETRY_SECONDS * 1000);
  return new Refusal([{ text, code: "offline" }]);
}

async function post(name, values) {
  let response, answer;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(`/api/${name}`, { method: "POST", headers, body: JSON.stringify(values) });
    answer = await response.json();
  } catch {
    throw lostTouch(STOPPED);
  }
  if (response.status === 403) throw lostTouch(`${answer.problems[0].text} What you typed is kept here.`);
  if (retry) {
    clearInterval(retry);
    retry = null;
    banner("offline");
    window.dispatchEvent(new Event("reconnected"));
  }
  if (answer.problems) throw new Refusal(answer.problems, answer.notes);
  return answer;
}

async function follow(job, { label, signal, onProgress }) {
  const cancel = () => post("job.cancel", { job }).catch(() => {});
  const bar = element("progress", { "aria-label": label });
  const slip = element("div", { class: "slip" }, element("div", {}, label, bar), button("Cancel", null, cancel));
  if (signal?.aborted) cancel();
  signal?.addEventListener("abort", cancel);
  // An open dialog makes the rest of the page inert, the tray included.
  if (label) ([...document.querySelectorAll("dialog[open] > .stack")].pop() ?? byId("tray")).append(slip);
  try {
    for (;;) {
      const { result, notes } = await post("job.status", { job });
      if ("result" in result) return { result: result.result, notes };
      if (result.done) Object.assign(bar, { max: result.total, value: result.done });
      onProgress?.(result.done, result.total);
    }
  } finally {
    signal?.removeEventListener("abort", cancel);
    slip.remove();
  }
}

/**
 * Return an action's result, or throw its Refusal. A long job shows its `label` with a bar and a Cancel
 * button (or nothing, with a label of ""), and `signal` cancels it. Notes are said, or go to `onNotes`.
 */
export async function call(name, values = {}, { label = "Working", signal, onProgress, onNotes } = {}) {
  let { result, notes } = await post(name, values);
  if (result.job) {
    const ended = await follow(result.job, { label, signal, onProgress });
    [result, notes] = [ended.result, [...notes, ...ended.notes]];
  }
  if (onNotes) onNotes(notes);
  else notes.forEach((note) => say(note.text));
  return result;
}

/** Show an error that no form has a place for. */
export function report(error) {
  if (!["offline", "cancelled"].includes(error.code)) say(error.message, { isProblem: true });
}

window.addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) event.preventDefault();
  report(event.reason);
});

/** Return a dropped or chosen file as base64, which an action's `bytes` parameter takes. */
export function fileAsBase64(file) {
  const limit = Number(document.body.dataset.uploadLimit);
  return new Promise((resolve, reject) => {
    const refuse = (cause) => reject(new Refusal([{ text: `${file.name}: ${cause}` }]));
    if (file.size > limit) return refuse(`the file is over the limit of ${limit / 2 ** 20} MB.`);
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => refuse("it can't be read. If it is a folder, drop the files in it.");
    reader.readAsDataURL(file);
  });
}
