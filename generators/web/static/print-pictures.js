// Pictures of what happens to the paper, with the words that go with them.

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

const box = (x, y, width, height, kind = "sheet") => shape("rect", { x, y, width, height, rx: kind === "sheet" ? 0 : 2, class: kind });
const line = (d, kind = "") => shape("path", { d, class: kind });
const caption = (x, y, text) => shape("text", { x, y, class: "caption" }, text);
const numeral = (x, y, text, { turned = false, kind = "" } = {}) =>
  shape("text", { x, y, class: `numeral ${kind}`, transform: `rotate(${turned ? 180 : 0} ${x} ${y})` }, String(text));
const times = (count, draw) => Array.from({ length: count }, (_, place) => draw(place));
const writing = (x, y, width, count) => line(times(count, (row) => `M${x} ${y + row * 8}h${row % 3 === 2 ? width * 0.6 : width}`).join(""), "writing");

/** An arrow along a path, whose head is at x, y and points at an angle in degrees. */
const arrow = (d, x, y, angle) => [line(d, "pen"), shape("path", { d: "M2 0l-9-4.500v9z", class: "head", transform: `translate(${x} ${y}) rotate(${angle})` })];
const sideways = (x, y) => arrow(`M${x - 22} ${y}q22-26 44 0`, x + 22, y, 52);
const overTheTop = (x, y) => arrow(`M${x - 10} ${y + 26}c34 0 34-52 0-52`, x - 10, y - 26, 188);

function cardSheet(x, { isBack = false, flip = "long", isFaint = false } = {}) {
  const cards = times(9, (place) => {
    let [column, row] = [place % 3, Math.floor(place / 3)];
    if (isBack && flip === "long") column = 2 - column;
    if (isBack && flip === "short") row = 2 - row;
    const [left, top] = [x + 7 + column * 31, 24 + row * 44];
    const turned = isBack && flip === "short";
    return [box(left, top, 29, 42, isBack ? "back" : "card"), numeral(left + 14.5, top + 21, place + 1, { turned, kind: isBack ? "light" : "" })];
  });
  return shape("g", { opacity: isFaint ? 0.3 : 1 }, box(x, 15, 105, 148), cards);
}

function handFeeding({ sides, flip, reverse }) {
  const order = reverse ? " The last sheet comes first." : "";
  if (sides === "fronts") return `Print the fronts now.${order} Then turn the pile over on its ${flip} edge, put it back in the tray, and choose “Backs only”.`;
  if (sides === "backs") return `Put the printed pile back in the tray, turned over on its ${flip} edge.${order} Trays differ, so try one sheet first.`;
  return `Print on both sides, flipping on the ${flip} edge.${order}`;
}

const sideCaptions = ({ sides }) => ({ fronts: ["Fronts: now", "Backs: next"], backs: ["Fronts: done", "Backs: now"] })[sides] ?? ["Front", "Back"];

function duplex(values) {
  const { flip, sides } = values;
  const [front, back] = sideCaptions(values);
  return {
    shapes: [
      cardSheet(12, { isFaint: sides === "backs" }),
      cardSheet(203, { isBack: true, flip, isFaint: sides === "fronts" }),
      flip === "long" ? [line("M117 9v160M203 9v160", "hinge"), sideways(160, 92)] : [line("M6 15h117M197 163h117", "hinge"), overTheTop(157, 85)],
      caption(160, 130, sides === "both" ? `${flip} edge` : "by hand"), caption(64, 184, front), caption(256, 184, back),
    ],
    words: `${handFeeding(values)} It turns like ${flip === "long" ? "a page of a book" : "a page of a notepad"}.`,
  };
}

function foldCards() {
  const pair = (row) => [box(20, 25 + row * 48, 33, 46, "card"), box(53, 25 + row * 48, 33, 46, "back"), numeral(36, 48 + row * 48, row + 1), numeral(70, 48 + row * 48, row + 1, { kind: "light" })];
  return {
    shapes: [
      box(8, 15, 90, 162), times(3, pair), line("M53 9v174", "hinge"), sideways(140, 100), caption(140, 122, "cut, fold"),
      line("M240 48l48-14v98l-48 14z", "back"), line("M240 48l-46-4v98l46 4z", "card"), numeral(217, 95, 1), line("M240 40v114", "hinge"), caption(240, 178, "One stiff card"),
    ],
    words: "Print on one side. Cut out each pair, fold it down the middle, and glue it or slip it into a sleeve.",
  };
}

const PLAIN = {
  card: () => ({ shapes: [cardSheet(107), caption(160, 184, "Cut along the lines")], words: "Print on one side, and cut the cards apart." }),
  half: () => ({
    shapes: [box(107, 15, 105, 148), [0, 74].map((down) => [line(`M117 ${28 + down}h45`, "headline"), writing(117, 42 + down, 85, 5)]), line("M95 89h130", "hinge"), caption(160, 184, "Cut across the middle")],
    words: "Print on one side, and cut each page in two.",
  }),
  tent: () => ({
    shapes: [box(107, 15, 105, 148), [0, 74].map((down) => [line(`M107 ${52 + down}h105`, "crease"), line(`M135 ${34 + down}h50M135 ${70 + down}h50`, "headline")]), line("M95 89h130", "hinge"), caption(160, 184, "Cut across the middle, then fold")],
    words: "Print on one side, on stiff paper if you can. Cut each page in two, and fold each half on its dotted line.",
  }),
  tokens: () => ({
    shapes: [box(107, 15, 105, 148), times(20, (place) => shape("circle", { cx: 123.5 + (place % 4) * 24, cy: 35 + Math.floor(place / 4) * 26, r: 10, class: "card" })), caption(160, 184, "Cut or punch them out")],
    words: "Print on one side at actual size. Each token is 25 mm across.",
  }),
  single: ({ back_first }) => ({
    shapes: times(4, (place) => {
      const isBack = place % 2 === (back_first ? 0 : 1);
      return [box(14 + place * 75, 45, 66, 92, isBack ? "back" : "card"), numeral(47 + place * 75, 91, 1 + Math.floor(place / 2), { kind: isBack ? "light" : "" }), caption(47 + place * 75, 158, isBack ? "Back" : "Front")];
    }),
    words: "Each face is a page of the card's own size, as print shops ask.",
  }),
};

const pages = () => ({
  shapes: [box(117, 11, 105, 148), box(111, 17, 105, 148), box(105, 23, 105, 148), line("M115 38h55", "headline"), writing(115, 54, 85, 14)],
  words: "Pages come out in reading order.",
});

function booklet(values) {
  const [front, back] = sideCaptions(values);
  const side = (x, numbers, isFaint, turned) =>
    shape("g", { opacity: isFaint ? 0.3 : 1 }, box(x, 14, 112, 78), line(`M${x + 56} 14v78`, "crease"), numbers.map((number, place) => numeral(x + 28 + place * 56, 53, number, { turned })));
  const isLong = values.flip === "long";
  return {
    shapes: [
      side(8, [8, 1], values.sides === "backs", false), side(200, isLong ? [7, 2] : [2, 7], values.sides === "fronts", isLong),
      isLong ? [line("M2 14h124M194 92h124", "hinge"), overTheTop(157, 48)] : [line("M120 8v90M200 8v90", "hinge"), sideways(160, 56)],
      caption(160, 92, `${values.flip} edge`), caption(64, 110, front), caption(256, 110, back),
      [0, 5, 10].map((lift) => line(`M110 ${134 - lift}l-48 ${-4 - lift / 3}v48l48 ${8 + lift * 1.33}l48 ${-8 - lift * 1.33}v-48z`, "sheet")),
      line("M110 124v62", "crease"), line("M110 134v10M110 164v10", "staple"), caption(230, 150, "Stack, fold"), caption(230, 165, "and staple"),
    ],
    words: `${handFeeding(values)} Then fold the pile in half, and staple the fold.`,
  };
}

function miniZine() {
  const panel = (number, place) => numeral(33 + (place % 4) * 50, 50 + Math.floor(place / 4) * 70, number, { turned: place < 4 });
  return {
    shapes: [
      box(8, 15, 200, 140), line("M58 15v140M108 15v140M158 15v140M8 85h200", "crease"), [5, 4, 3, 2, 6, 7, 8, 1].map(panel), line("M58 85h100", "staple"),
      arrow("M216 85h26", 242, 85, 0), line("M256 55l52-12v66l-52 12zM256 55l55-5v66l-55 5z", "sheet"), box(256, 55, 50, 68), numeral(281, 89, 1),
      caption(108, 176, "Cut the red line only"), caption(282, 176, "8 pages"),
    ],
    words: "Print on one side. Crease every dashed line, and cut the slit. Fold the sheet lengthwise, push its ends together, and close it like a book.",
  };
}

/** Return the `svg` and the `words` for a form's values. */
export function paperPicture(values) {
  const draw = { booklet, mini: miniZine, duplex, fold: foldCards, ...PLAIN }[values.impose || values.layout] ?? pages;
  const { shapes, words } = draw(values);
  return { svg: shape("svg", { viewBox: "0 0 320 192", "aria-hidden": "true" }, shapes), words };
}
