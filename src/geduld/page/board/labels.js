/** The board in words, for screen readers and for its buttons. */

/** @import { Board } from "./board.js" */
/** @import { Zone } from "./zones.js" */

import { cardName, t } from "../texts.js";
import { movesOf } from "./choice.js";

/** @param {Board} board @param {Zone} zone */
export function zoneName({ scene: { layout } }, { kind, number }) {
  if (kind === "foundation") {
    const suit = t(`card.suit.${layout.foundations[number - 1]}`);
    return t("web.board.foundation", { number, suit });
  }
  if (kind === "pile")
    return t(layout.big_pile ? "web.board.pile" : "web.board.column", { number });
  if (kind === "waste") return t("web.board.waste");
  return t(layout.big_pile ? "web.board.big_pile" : "web.board.talon");
}

/** @param {Board} board @param {Zone} zone */
export function zoneSummary(board, zone) {
  const open = zone.cards.length > 0 && t("web.board.cards", { count: zone.cards.length });
  return listed(zoneName(board, zone), hiddenPart(zone), open);
}

/**
 * Every card that can be seen in a zone.
 * @param {Board} board
 * @param {Zone} zone
 */
export function zoneInFull(board, zone) {
  const cards = zone.kind === "foundation" ? zone.cards.slice(-1) : zone.cards;
  const contents = listed(hiddenPart(zone), ...cards.map(cardName)) || emptyWords(board, zone);
  return `${zoneName(board, zone)}: ${contents}.`;
}

/** @param {Board} board @param {Zone} zone @param {number} index */
export function spotLabel(board, zone, index) {
  if (zone.kind === "stock") return listed(...stockWords(board, zone));
  const count = zone.cards.length - index;
  const what = index < 0 ? emptyWords(board, zone) : cardName(zone.cards[index]);
  const under = count > 1 && t("web.board.under", { count: count - 1 });
  const movable = movesOf(board.scene.legal, { zone, count }).length > 0 && t("web.board.movable");
  const fits = count === 1 && board.targets.includes(zone) && t("web.board.fits");
  return listed(what, under, fits || movable);
}

/**
 * What the stock does, and how much of it is left.
 * @param {Board} board
 * @param {Zone} stock
 * @returns {(string | false)[]}
 */
export function stockWords({ scene: { layout, position } }, stock) {
  if (!layout.big_pile) {
    const count = position.deals_left ?? 0;
    const left = count ? t("web.board.deals_left", { count }) : t("web.board.no_deals_left");
    const row = Math.min(layout.piles, position.piles[0].hidden || layout.piles);
    return [t("web.board.deal", { count: row }), left];
  }
  const { passes_left: count, piles } = position;
  const passes =
    count !== null && (count ? t("web.board.passes_left", { count }) : t("web.board.last_pass"));
  if (stock.hidden) return [t("web.board.draw"), hiddenPart(stock), passes];
  if (!piles[0].cards.length) return [t("web.board.empty")];
  if (count === 0) return [t("web.board.used_up"), t("web.board.no_pass_left")];
  return [t("web.board.turn_over"), passes];
}

/** @param {Board} board @param {Zone} zone */
function emptyWords({ scene: { position } }, { kind }) {
  const only = kind === "pile" && position.empty_takes;
  return only ? t("web.board.empty_for", { rank: t(`card.rank.${only}`) }) : t("web.board.empty");
}

/** @param {Zone} zone */
function hiddenPart({ hidden }) {
  return hidden > 0 && t("web.board.hidden", { count: hidden });
}

/** @param {(string | false)[]} parts */
function listed(...parts) {
  return parts.filter(Boolean).join(", ");
}
