// The folder's zines, and the ways to start one.

import { call } from "./api.js";
import { byId, element } from "./dom.js";
import { Form, submitButton } from "./forms.js";

export const addressOf = (file) => `/zine?${new URLSearchParams({ file })}`;

const start = async (values) => location.assign(addressOf((await call("zine.new", values)).file));

function cover({ file, title, changed }) {
  const day = new Date(changed * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });
  return element("li", {}, element("a", { href: addressOf(file) }, element("b", {}, title)), element("small", {}, file), element("small", {}, day));
}

export async function showShelf() {
  const title = { name: "title", spelling: "title", label: "Title", control: "text", main: true };
  byId("blank").append(new Form([title], {}, { draft: "new zine" }).withButtons(start, submitButton("Start writing", "pen")));
  byId("starter").append(new Form([]).withButtons(() => start({ starter: true }), submitButton("Copy the starter", "copy")));
  byId("shelf").hidden = false;
  const { zines, others } = await call("zine.list");
  byId("zines").hidden = !zines.length;
  byId("zines").lastElementChild.append(...zines.map(cover));
  byId("others").hidden = !others.length;
  byId("others").lastElementChild.append(...others.map((file) => element("li", {}, element("a", { href: addressOf(file) }, file))));
}
