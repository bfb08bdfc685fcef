/** Putting a card right that was entered wrongly at a real table. */

/** @import { Layout } from "../protocol.js" */

import { change } from "../actions.js";
import { openDialog } from "../dialogs/dialog.js";
import { button, el, fill } from "../dom.js";
import { layoutOf, model } from "../model.js";
import { cardName, t } from "../texts.js";
import { allCards, corner, picker, pileName } from "./picker.js";

/** @typedef {{pile?: number, height?: number}} Place Nothing for a card on a foundation. */

export function openCorrection() {
  const { name, game } = model.state;
  if (!game) return;
  const layout = layoutOf(name);
  /** @param {string} code @param {Place} place */
  const card = (code, place) =>
    fill(
      button("", () => askForRight(layout, code, place), { class: "slot-key" }),
      corner(code),
    );
  /** @param {string} title @param {HTMLElement[]} cards */
  const row = (title, cards) =>
    cards.length > 0 &&
    el(
      "div",
      { class: "card-row", role: "group", "aria-label": title },
      el("b", {}, title),
      el("div", { class: "row-cards" }, ...cards),
    );
  const piles = game.piles.map(({ hidden, cards }, pile) =>
    row(
      pileName(layout, pile),
      cards.map((code, index) => card(code, { pile, height: hidden + index })),
    ),
  );
  const up = game.foundations.flat().filter((code) => code in layout.goes_on);
  const foundations = row(
    t("web.real.foundations"),
    [...new Set(up)].map((code) => card(code, {})),
  );
  const question = el("p", {}, t("web.real.wrong"));
  openDialog("correction", t("web.command.correct"), question, ...piles, foundations);
}

/** @param {Layout} layout @param {string} wrong @param {Place} place */
function askForRight(layout, wrong, place) {
  const possible = allCards(layout).filter((code) => code !== wrong && code in layout.goes_on);
  const pick = async (/** @type {string} */ right) => {
    if (await change({ type: "correct", cards: `${wrong},${right}`, ...place })) dialog.close();
  };
  const dialog = openDialog(
    "correction",
    t("web.command.correct"),
    el("p", {}, t("web.real.right", { card: cardName(wrong) })),
    picker(layout, () => possible, pick, openCorrection).element,
  );
}
