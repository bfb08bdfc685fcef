/** Entering a game that is under way, row by row. The host checks the position. */

/** @import { Layout, Position } from "../protocol.js" */

import { ask } from "../actions.js";
import { choice, openDialog } from "../dialogs/dialog.js";
import { button, el, fill, refill } from "../dom.js";
import { readRules } from "../house-rules.js";
import { layoutOf, model } from "../model.js";
import { t } from "../texts.js";
import { allCards, corner, picker, pileName, without } from "./picker.js";

/** @typedef {Pick<Position, "piles" | "foundations">} Draft */

/** The number of the row that has the foundations. */
const FOUNDATIONS = -1;

/** @type {Map<string, Draft>} By patience. Closing the dialog loses nothing that was entered. */
const drafts = new Map();

/** @param {string} game @param {number} [level] */
export function openPositionEditor(game, level) {
  const layout = layoutOf(game);
  const draft = drafts.get(game) ?? firstDraft(layout);
  drafts.set(game, draft);
  const { piles, foundations } = draft;
  const rows = el("div", { class: "card-rows" });
  const rest = el("p", { class: "note", role: "status" });
  let [at, pass] = [1, "1"];

  const go = (/** @type {number} */ row) => {
    at = row;
    draw();
  };
  const pick = (/** @type {string} */ code) => {
    if (at === FOUNDATIONS) lowest(draft, layout, code).push(...upTo(draft, layout, code));
    else piles[at].cards.push(code);
    draw();
  };
  const erase = () => {
    const built = foundations.findLast((cards, n) => cards.length > fixed(layout, n));
    if (at === FOUNDATIONS) built?.splice(fixed(layout, foundations.indexOf(built)));
    else piles[at].cards.pop();
    draw();
  };
  const possible = () => {
    const left = unplaced(draft, layout);
    if (at !== FOUNDATIONS) return left;
    return left.filter((code) => !without(upTo(draft, layout, code), left).length);
  };
  const keys = picker(layout, possible, pick, erase);

  /** @param {number} row @param {string} title @param {string[]} cards */
  const rowOf = (row, title, cards) => {
    const choose = button("", () => go(row), { id: `row-${row}`, class: "row-key" });
    const drawn = el("span", { class: "row-cards" }, ...cards.map(corner));
    const attributes = { class: "card-row", "aria-current": row === at };
    const hides = row > 0 && layout.opening.piles.slice(1).some(({ hidden }) => hidden);
    const stepper = hides && faceDown(piles[row], row, title, draw);
    return el("div", attributes, fill(choose, el("b", {}, title), drawn), stepper);
  };

  function draw() {
    const tops = foundations.flatMap((cards) => cards.slice(-1));
    refill(
      rows,
      rowOf(FOUNDATIONS, t("web.real.foundations"), tops),
      ...piles.map(
        ({ cards }, pile) =>
          (pile > 0 || layout.big_pile) && rowOf(pile, pileName(layout, pile), cards),
      ),
    );
    const key = layout.big_pile ? "web.real.rest_turned" : "web.real.rest_dealt";
    refill(rest, t(key, { count: inStock(draft, layout) }));
    keys.draw();
  }

  const play = async () => {
    const position = `${written(draft, layout)} / pass: ${pass}`;
    if (!(await ask({ type: "lay_out", game, level, position }))) return;
    drafts.delete(game);
    dialog.close();
  };
  const clear = () => {
    drafts.set(game, emptyDraft(layout));
    openPositionEditor(game, level);
  };
  const passes = Number({ ...layout.own_rules, ...readRules(model.houseRules[game]) }.passes);
  const numbers = ["1", "2", "3"].slice(0, passes || 0);
  draw();
  const dialog = openDialog(
    "position",
    layout.title,
    el("p", { class: "note" }, t("web.real.position_note")),
    rows,
    numbers.length > 1 &&
      choice(
        "pass",
        t("web.real.pass"),
        numbers.map((each) => [each, each]),
        pass,
        (value) => (pass = value),
      ),
    el(
      "div",
      { class: "keyboard" },
      rest,
      keys.element,
      el(
        "div",
        { class: "buttons" },
        button(t("web.real.clear"), clear),
        button(t("web.real.play"), play, { class: "button primary" }),
      ),
    ),
  );
}

/**
 * The keys that change how many cards of a pile are face down.
 * @param {Position["piles"][number]} pile
 * @param {number} number
 * @param {string} place
 * @param {() => void} draw
 */
function faceDown(pile, number, place, draw) {
  /** @param {string} sign @param {"more" | "fewer"} way @param {number} by */
  const step = (sign, way, by) => {
    const change = () => {
      pile.hidden = Math.max(0, pile.hidden + by);
      draw();
    };
    const label = t(`web.real.${way}_down`, { place });
    const attributes = { id: `${way}-${number}`, class: "key", "data-repeats": true };
    return button(sign, change, { ...attributes, "aria-label": label });
  };
  const label = t("web.real.face_down", { count: pile.hidden });
  const count = el("span", { class: "backs", role: "img", "aria-label": label }, `${pile.hidden}`);
  return el("span", { class: "stepper" }, step("−", "fewer", -1), count, step("+", "more", 1));
}

/** A real table that is being played is the likeliest start. @param {Layout} layout */
function firstDraft(layout) {
  const { name, game } = model.state;
  if (!game?.real || name !== layout.name || game.status === "won") return emptyDraft(layout);
  return structuredClone({ piles: game.piles, foundations: game.foundations });
}

/** @param {Layout} layout @returns {Draft} */
function emptyDraft({ opening }) {
  const piles = opening.piles.map(({ hidden }) => ({ hidden, cards: [] }));
  return { piles, foundations: structuredClone(opening.foundations) };
}

/** How many cards lie on a foundation from the start. @param {Layout} layout @param {number} n */
function fixed(layout, n) {
  return layout.opening.foundations[n].length;
}

/** @param {Draft} draft @param {Layout} layout */
function unplaced({ piles, foundations }, layout) {
  return without(allCards(layout), [...foundations.flat(), ...piles.flatMap(({ cards }) => cards)]);
}

/** @param {Draft} draft @param {Layout} layout */
function inStock(draft, layout) {
  const hidden = draft.piles.slice(1).reduce((sum, pile) => sum + pile.hidden, 0);
  return Math.max(0, unplaced(draft, layout).length - hidden);
}

/**
 * The lowest foundation of a card's suit.
 * @param {Draft} draft
 * @param {Layout} layout
 * @param {string} code
 */
function lowest({ foundations }, layout, code) {
  const ofSuit = foundations.filter((_, n) => code.endsWith(layout.foundations[n]));
  return ofSuit.reduce((low, cards) => (cards.length < low.length ? cards : low));
}

/**
 * The cards that it takes to build that foundation up to the card.
 * @param {Draft} draft
 * @param {Layout} layout
 * @param {string} code
 */
function upTo(draft, layout, code) {
  const [from, to] = [lowest(draft, layout, code).length, layout.ranks.indexOf(code.slice(0, -1))];
  return layout.ranks.slice(from, to + 1).map((rank) => rank + code.slice(-1));
}

/** The keys of a record's position. @param {Draft} draft @param {Layout} layout */
function written(draft, layout) {
  const tops = draft.foundations.map((cards) => cards.at(-1) ?? "-");
  const piles = draft.piles.map(({ hidden, cards }, pile) => {
    const down = pile ? hidden : inStock(draft, layout);
    return `${pile}: ?x${down} ${cards.join(",")}`;
  });
  return [`f: ${tops.join(" ")}`, ...piles].join(" / ");
}
