// The start screen.

import { call } from "./api.js";
import { button, byId, element, openDialog } from "./dom.js";
import { Form, submitButton } from "./forms.js";
import { GameChooser, lastGame } from "./game.js";
import { PIXELS_PER_MM, Pages } from "./pages.js";

const NO_PICTURE = { html: "", width: 210, height: 297 };

let seed = null;
let kinds = [];

const chooser = new GameChooser((game) => {
  localStorage.setItem("game", JSON.stringify(game));
  return showAll();
});

async function create(command, values = {}) {
  if (document.body.classList.contains("is-busy")) return; // A second click on a slow kind would make a second file.
  document.body.classList.add("is-busy");
  const made = call("document.create", { command, game: chooser.game, values }, { label: "Rolling" });
  const { file } = await made.finally(() => document.body.classList.remove("is-busy"));
  location.assign(`/document?file=${encodeURIComponent(file)}`);
}

const openParty = () => seed && create("party", { seed });

function choose(kind) {
  if (!kind.fields.length) return create(kind.command);
  openDialog(kind.title, new Form(kind.fields).withButtons((values) => create(kind.command, values), submitButton("Make it")));
}

const party = new Pages(byId("party"), {
  scaleOf: (page) => Math.min(Math.max(innerHeight - 330, 540) / page.height, (innerWidth - 90) / page.width) / PIXELS_PER_MM,
  dress: (leaf) => leaf.sheet.append(button("", null, openParty, { class: "cover", tabindex: -1, "aria-hidden": "true" })),
});

const inView = new IntersectionObserver((seen) => seen.forEach((each) => each.isIntersecting && addPicture(each.target.dataset.command)), { rootMargin: "200px" });

const shelf = new Pages(byId("kinds"), {
  scaleOf(page) {
    const [room, gap] = [byId("kinds").clientWidth, 24];
    const across = Math.max(2, Math.floor((room + gap) / (148 + gap)));
    return ((room + gap) / across - gap - 1) / (page.width * PIXELS_PER_MM);
  },
  dress(leaf) {
    const kind = kinds.find((each) => each.command === leaf.page.command);
    const current = () => kinds.find((each) => each.command === kind.command);
    const cover = button("", null, () => choose(current()), { class: "cover", "aria-label": `${kind.title}. ${kind.about}` });
    leaf.box.dataset.command = kind.command;
    leaf.box.append(element("h3", {}, kind.title), element("p", { class: "help" }, kind.about), cover);
  },
});

let asked = 0;

async function showParty(wanted) {
  const turn = ++asked;
  const rolled = await call("start.party", { game: chooser.game, seed: wanted });
  if (turn !== asked) return;
  seed = rolled.seed;
  await party.show(rolled.pages);
}

async function showAll() {
  await showParty(seed);
  ({ kinds } = await call("start.kinds", { game: chooser.game }));
  await showShelf();
}

async function showShelf() {
  const focused = shelf.leaves.findIndex((leaf) => leaf.box.contains(document.activeElement));
  await shelf.show(kinds.map(({ page, command }) => ({ ...(page ?? NO_PICTURE), key: `${command} ${page?.key}`, command })));
  shelf.leaves[focused]?.box.querySelector(".cover").focus({ preventScroll: true });
  inView.disconnect();
  shelf.leaves.forEach((leaf) => inView.observe(leaf.box));
}

/** A picture that is slow to make waits until its place is about to be seen. */
async function addPicture(command) {
  const kind = kinds.find((each) => each.command === command);
  if (!kind?.is_slow) return;
  kind.is_slow = false;
  ({ page: kind.page } = await call("start.picture", { game: chooser.game, command }));
  await showShelf();
}

async function showRecent() {
  const { files } = await call("files.recent");
  const link = ({ screen, file, holds }) => element("a", { href: `/${screen}?file=${encodeURIComponent(file)}` }, element("b", {}, file), element("small", {}, holds));
  byId("recent").querySelector("ul").replaceChildren(...files.map((each) => element("li", {}, link(each))));
  byId("recent").hidden = !files.length;
}

byId("party-buttons").append(button("Open this party", "pen", openParty, { class: "primary" }), button("Roll another", "die", () => showParty(null)));
byId("game").append(chooser.element);
addEventListener("pageshow", showRecent);
await chooser.show(lastGame());
await showAll();
