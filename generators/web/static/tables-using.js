// Putting a table to use: as a document, or as homebrew in the GM's game.

import { call } from "./api.js";
import { element, openDialog } from "./dom.js";
import { Form, submitButton } from "./forms.js";

const ADDS = "add its rows to ours";
const REPLACES = "roll it in place of ours";

export const storedGame = () => JSON.parse(localStorage.getItem("game")) ?? {};

export async function createDocument(command, values) {
  const { variant, modules } = storedGame();
  const { file } = await call("document.create", { command, game: { variant, modules }, values }, { label: "Rolling" });
  location.assign(`/document?${new URLSearchParams({ file })}`);
}

function effectOf(stem) {
  if (stem === "bestiary") return "These creatures can now turn up in new encounters and dungeons.";
  const table = stem.replace(/^more-/, "");
  return stem === table ? `New rolls now use this table in place of our “${table}”.` : `New rolls on “${table}” now have these rows too.`;
}

export async function useInGame(file, stem, go) {
  const notes = [];
  const used = await call("tables.use", { file, stem, game: storedGame() }, { onNotes: (said) => notes.push(...said.map((note) => note.text)) });
  localStorage.setItem("game", JSON.stringify(used.game));
  const copy = used.file !== file && `Your game reads the copy ${used.file}, which is open below, so make any changes there.`;
  const told = [effectOf(stem), copy, `To stop, untick “${used.folder}” among the modules on the Roll screen.`, ...notes];
  await go(used.file, told.filter(Boolean).join(" "));
}

export function openUseDialog({ file, ours, named_for: named, tables }, go) {
  const choice = (name, label, choices) => ({ name, spelling: name, label, choices, control: "select", required: true, main: true });
  const values = named ? { table: named.replace(/^more-/, ""), how: named.startsWith("more-") ? ADDS : REPLACES } : { table: "trinkets" };
  const form = new Form([choice("table", "Which of our tables is it for?", ours), choice("how", "What should it do?", [ADDS, REPLACES])], values);
  const send = async ({ table, how }) => {
    await useInGame(file, how === ADDS ? `more-${table}` : table, go);
    dialog.close();
  };
  const several = tables.length > 1 && " Of this file's tables, the one named like ours is used, or else the first.";
  const about = element("p", {}, "Characters, loot and dungeons are rolled from our tables. Yours can join one, or take its place.", several);
  const dialog = openDialog("Use in my game", about, form.withButtons(send, submitButton("Use it")));
}
