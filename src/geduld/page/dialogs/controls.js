/** The manual's page of gestures, keys and marks. */

import { el } from "../dom.js";
import { t } from "../texts.js";

const GESTURES = ["move", "tap", "double", "stock", "back"];
const MARKS = ["target", "base", "twin", "last"];

/** @type {Record<string, string[]>} By the name of the text that explains them. */
const KEYS = {
  walk: ["←", "→", "↑", "↓"],
  take: ["Enter"],
  pile: ["1", "…", "9"],
  tenth: ["X"],
  foundations: ["F"],
  stock: ["0"],
  send: ["A"],
  draw: ["D"],
  rest: ["E"],
  shuffle: ["S"],
  undo: ["Z", "Y"],
  hint: ["H", "W"],
  offer: ["O"],
  escape: ["Esc"],
  read: ["R", "T"],
  menu: ["M", "N"],
  console: ["/", "C"],
};

export function controls() {
  const keys = Object.entries(KEYS).map(([name, caps]) =>
    entry(
      caps.map((cap) => (cap === "…" ? cap : el("kbd", {}, cap))),
      t(`web.keys.${name}`),
    ),
  );
  const marks = MARKS.map((mark) =>
    entry([el("span", { class: "swatch", "data-mark": mark })], t(`web.marks.${mark}`)),
  );
  return [
    el(
      "ul",
      { class: "gestures" },
      ...GESTURES.map((name) => el("li", {}, t(`web.gestures.${name}`))),
    ),
    el("h4", {}, t("web.marks.title")),
    el("ul", { class: "key-list marks" }, ...marks),
    el("h4", {}, t("web.keys.title")),
    el("ul", { class: "key-list" }, ...keys),
  ];
}

/** @param {(Node | string)[]} signs @param {string} meaning */
function entry(signs, meaning) {
  return el("li", {}, el("span", {}, ...signs), " ", el("span", {}, meaning));
}
