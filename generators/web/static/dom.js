// Making elements. Text only ever goes in as text, so nothing that a user wrote can become markup.

const ICONS = {
  die: "M12 2l8.700 5v10L12 22l-8.700-5V7zM12 7l5 8.500H7zM12 2v5M3.300 17L7 15.500M20.700 17L17 15.500",
  lock: "M5 11h14v10H5zM8 11V7.500a4 4 0 018 0V11M12 15v2",
  pen: "M4 20l1-4.500L16.500 4 20 7.500 8.500 19zM14 6.500l3.500 3.500",
  undo: "M8 5L3 10l5 5M3 10h11a5.500 5.500 0 010 11h-3",
  redo: "M16 5l5 5-5 5M21 10H10a5.500 5.500 0 000 11h3",
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  download: "M12 3v12M7 10l5 5 5-5M4 20h16",
  copy: "M8 8h12v13H8zM5 16H4V3h12v2",
  earlier: "M19 12H5M11 6l-6 6 6 6",
  later: "M5 12h14M13 6l6 6-6 6",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14",
  rise: "M6 12l6-6 6 6M6 19l6-6 6 6",
  sack: "M9 7L7 3h10l-2 4M9 7h6c3 3 5 6 5 10 0 3-3 4-8 4s-8-1-8-4c0-4 2-7 5-10z",
  portrait: "M4 3h16v18H4zM12 7a3 3 0 100 6 3 3 0 000-6zM7 21c0-7 10-7 10 0",
  book: "M12 6c-2-1.500-5-2-9-2v14c4 0 7 .500 9 2 2-1.500 5-2 9-2V4c-4 0-7 .500-9 2zM12 6v14",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  more: "M4 7h16M4 12h16M4 17h16",
};

/** Return an element. A key that starts with "on" is a listener; one that is false or null is left out. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) made.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) made.setAttribute(key, value === true ? "" : value);
  }
  made.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return made;
}

export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", ICONS[name]);
  return svg;
}

export function button(label, iconName, onclick, attributes = {}) {
  return element("button", { type: "button", onclick, ...attributes }, iconName && icon(iconName), label);
}

export function iconButton(label, iconName, onclick, attributes = {}) {
  return button("", iconName, onclick, { class: "quiet", "aria-label": label, title: label, ...attributes });
}

export const byId = (id) => document.getElementById(id);

let idCount = 0;
export const newId = () => `id-${++idCount}`;

export const upperFirst = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Show a dialog, which is removed when it closes. */
export function openDialog(title, ...content) {
  const id = newId();
  const dialog = element("dialog", { "aria-labelledby": id, onclose: () => dialog.remove() });
  const close = iconButton("Close", "close", () => dialog.close());
  dialog.append(element("header", {}, element("h1", { id }, title), close), element("div", { class: "stack" }, content));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
