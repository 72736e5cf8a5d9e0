// Telling the user things: a slip in the corner, a banner across the top, or words for a screen reader.

import { byId, element, iconButton } from "./dom.js";

const MOST_SLIPS = 3;
const SLIP_SECONDS = 12;

/** Show a remark, which fades, or a problem, which stays until it is closed or the next one comes. */
export function say(text, { isProblem = false, action = "" } = {}) {
  const said = [...byId("tray").querySelectorAll(".slip.is-said")];
  said.filter((old, place) => old.textContent === text || place <= said.length - MOST_SLIPS).forEach((old) => old.remove());
  const slip = element("div", { class: `slip is-said${isProblem ? " is-problem" : ""}`, role: isProblem && "alert" });
  slip.append(element("p", {}, text), action, iconButton("Dismiss", "close", () => slip.remove()));
  byId("tray").append(slip);
  if (!isProblem) setTimeout(() => slip.remove(), SLIP_SECONDS * 1000);
  return slip;
}

export function announce(text) {
  byId("announcer").textContent = text;
}

/** Show a banner in place of the one with the same name. With no content, take it down. */
export function banner(name, ...content) {
  byId(`banner-${name}`)?.remove();
  if (content.length) byId("banners").append(element("div", { id: `banner-${name}`, class: "banner", role: "alert" }, content));
}
