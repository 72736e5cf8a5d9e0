// A file as it was read: its tables with their odds, its creatures, and what the reader had to say.

import { call } from "./api.js";
import { button, element } from "./dom.js";
import { createDocument, openUseDialog, storedGame, useInGame } from "./tables-using.js";

function percent(chance) {
  if (!chance) return "—";
  return chance < 0.0005 ? "<0.1%" : `${Number((chance * 100).toFixed(1))}%`;
}

const notShown = (count, what) => count > 0 && element("p", { class: "help" }, `And ${count.toLocaleString()} more ${what}, which are read but not shown here.`);

function remarks(messages, kind, { file, source }) {
  const item = (message) => {
    const canShow = source && message.line && message.file === file;
    const text = message.text.startsWith(`${file}: `) ? message.text.slice(file.length + 2) : message.text;
    return element("li", {}, element("span", {}, element("b", {}, kind === "faults" ? "Error: " : "Note: "), text), canShow && button(`Go to line ${message.line}`, null, () => source.show(message.line)));
  };
  return messages.length > 0 && element("ul", { class: `remarks ${kind}` }, messages.map(item));
}

function drawTable(table, context) {
  const { file, whenSaved } = context;
  const heading = element("h2", {}, table.name);
  const faults = remarks(table.problems, "faults", context);
  if (!table.rows) return element("section", {}, heading, faults);
  const most = Math.max(...table.rows.map((row) => row.chance)) || 1;
  const rows = table.rows.map((row) =>
    element("tr", {}, element("th", { scope: "row" }, row.rolls), row.cells.map((cell) => element("td", {}, cell)), element("td", { class: "odds", style: `--share: ${row.chance / most}` }, percent(row.chance))),
  );
  const head = element("tr", {}, [...table.headers, "Odds"].map((header) => element("th", { scope: "col" }, header || "Result")));
  const result = element("p", { class: "rolled", role: "status" });
  const roll = async () => {
    const rolled = await call("tables.roll", { file, part: table.part, game: storedGame() });
    rows.forEach((row, place) => row.classList.toggle("is-rolled", table.rows[place].low <= rolled.roll && rolled.roll <= table.rows[place].high));
    const extras = Object.entries(rolled.extra).filter(([, cell]) => cell).map(([header, cell]) => element("small", {}, ` ${header}: ${cell}`));
    result.replaceChildren(element("b", {}, rolled.roll), element("span", {}, rolled.text, extras));
  };
  const name = `${file}#${table.part}`;
  const buttons = [
    button("Roll", "die", whenSaved(roll), { class: "primary", disabled: Boolean(faults) }),
    button("Make a deck of this", "copy", whenSaved(() => createDocument("deck", { table: name })), { disabled: Boolean(faults) }),
    button("Print", "print", whenSaved(() => createDocument("tables show", { names: [name] }))),
  ];
  const grid = element("table", { "aria-label": table.name }, element("thead", {}, head), element("tbody", {}, rows));
  const scroller = element("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": `Rows of ${table.name}` }, grid);
  return element("section", {}, heading, faults, element("div", { class: "row", role: "group", "aria-label": table.name }, buttons), result, scroller, notShown(table.more, "rows"));
}

function drawCreature({ name, stats, lines }) {
  const pair = ([label, text]) => [label && element("b", {}, `${label} `), text];
  return element("article", { class: "creature" }, element("h3", {}, name), element("p", { class: "stats" }, stats.map((each) => element("span", {}, pair(each)))), lines.map((each) => element("p", {}, pair(each))));
}

/** Return the elements. `source` is the file's text, if that can be corrected; `go` opens a file. */
export function drawReading(shown, { source, go }) {
  const { file, tables, creatures } = shown;
  const whenSaved = (act) => async () => (!source || (await source.save())) && act();
  const context = { file, source, whenSaved };
  const sound = tables.filter((table) => table.rows);
  const buttons = [
    source && button("Correct the text", "pen", () => source.show()),
    creatures.length > 0 && button("Add these creatures to my game", "plus", whenSaved(() => useInGame(file, "bestiary", go)), { class: "primary" }),
    sound.length > 0 && button("Use in my game", "plus", whenSaved(() => openUseDialog(shown, go))),
    sound.length > 1 && button("Print all", "print", whenSaved(() => createDocument("tables show", { names: [file] }))),
  ];
  return [
    element("header", {}, element("h1", { tabindex: -1 }, file), element("div", { class: "row" }, buttons)),
    !source && element("p", { class: "help" }, "To correct this file, change it in the program that made it, and open it here again."),
    remarks(shown.problems, "faults", context),
    remarks(shown.notes, "notes", context),
    creatures.length > 0 && element("section", {}, element("h2", {}, "Creatures"), element("div", { class: "creatures" }, creatures.map(drawCreature)), notShown(shown.more_creatures, "creatures")),
    ...tables.map((table) => drawTable(table, context)),
    notShown(shown.more_tables, "tables"),
  ].filter(Boolean);
}
