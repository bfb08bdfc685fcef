/** The question after a deal or a turned card at a real table: which cards came? */

/** @import { Wanted } from "../protocol.js" */

import { inTurn } from "../actions.js";
import { openDialog } from "../dialogs/dialog.js";
import { button, el, fill, refill } from "../dom.js";
import { layoutOf, model } from "../model.js";
import { cardName, t } from "../texts.js";
import { openCorrection } from "./correction.js";
import { corner, picker, pileName, without } from "./picker.js";

/** What was entered when the question was last closed. A slip of the finger must not lose it. */
let unfinished = { subject: "", cards: [""] };

/**
 * The last card closes the dialog, so that a row of eight takes sixteen taps.
 * @param {string} question
 * @param {Wanted} wanted
 * @returns {Promise<string | null>} The cards' codes, or null if the player has closed it.
 */
export function nameCards(question, { game, piles, possible, moves }) {
  const layout = layoutOf(game);
  const { id, move_count } = model.state.game ?? {};
  const subject = JSON.stringify([game, piles, moves, id, move_count]);
  const kept = unfinished.subject === subject ? unfinished.cards : [];
  const cards = piles.map((_, slot) => (possible.includes(kept[slot]) ? kept[slot] : ""));
  const slots = el("div", { class: "card-slots" });
  const said = el("p", { class: "unseen", role: "status" });
  let at = Math.max(0, cards.indexOf(""));

  const go = (/** @type {number} */ slot) => {
    at = slot;
    drawSlots();
    keys.draw();
  };
  const pick = (/** @type {string} */ code) => {
    cards[at] = code;
    fill(said, labelOf(at));
    if (cards.every(Boolean)) dialog.close("named");
    else go(cards.indexOf(""));
  };
  const erase = () => {
    const slot = cards[at] ? at : Math.max(0, at - 1);
    cards[slot] = "";
    go(slot);
  };
  const others = () => cards.filter((_, slot) => slot !== at);
  const keys = picker(layout, () => without(possible, others()), pick, erase);

  /** @param {number} slot */
  function labelOf(slot) {
    const place = pileName(layout, piles[slot]);
    if (!cards[slot]) return t("web.real.open_slot", { place });
    return t("web.real.slot", { place, card: cardName(cards[slot]) });
  }

  function drawSlots() {
    const each = cards.map((code, slot) => {
      const choose = button("", () => go(slot), {
        id: `slot-${slot}`,
        class: "slot-key",
        "aria-label": labelOf(slot),
        "aria-current": slot === at,
      });
      const number = el("small", {}, piles[slot] ? `${piles[slot]}` : "\u00a0");
      return fill(choose, number, code ? corner(code) : el("span", { class: "corner" }));
    });
    refill(slots, ...each);
  }

  const correct = () => {
    dialog.close();
    // The move that is waiting for these cards has to be taken back first.
    dialog.addEventListener("close", () => inTurn(openCorrection));
  };
  drawSlots();
  const dialog = openDialog(
    "naming",
    t("web.real.which", { count: piles.length }),
    el("p", {}, question),
    slots,
    keys.element,
    said,
    moves && button(t("web.real.missing"), correct, { class: "", id: "naming-correct" }),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      const isNamed = dialog.returnValue === "named";
      unfinished = { subject: isNamed ? "" : subject, cards };
      resolve(isNamed ? cards.join(",") : null);
    });
  });
}
