/** Highlights: the cards in hand and their targets, a hint, related cards, and the last move. */

/** @import { Move } from "../protocol.js" */
/** @import { Board } from "./board.js" */
/** @import { Spot } from "./zones.js" */

import { fill, set, svg } from "../dom.js";
import { destination, isTransfer, lastOf, origin, topOf } from "./zones.js";

/** @param {Board} board */
export function drawMarks(board) {
  const run = board.runAt(board.held);
  const { twins, bases } = kinOf(board, board.held ?? board.pointed);
  /** @type {[string, Spot[]][]} Later marks cover earlier ones. */
  const layers = [
    ["last", lastMoved(board)],
    ["twin", twins],
    ["base", bases],
    ["hint", board.hint?.better ? [] : hinted(board)],
    ["hint", named(board)],
    ["target", board.targets.map(topOf)],
    ["held", run ? lastOf(run.zone, run.count) : []],
  ];
  /** @type {Map<Element | undefined, string>} */
  const marks = new Map();
  for (const [mark, spots] of layers) {
    for (const spot of spots) {
      const card = board.cards.all.find(({ place }) => place === spot) ?? board.cards.at(spot);
      marks.set(card?.element ?? board.slots.byZone.get(spot.zone), mark);
    }
  }
  for (const slot of board.slots.byZone.values()) set(slot, { "data-mark": marks.get(slot) });
  for (const { element, place } of board.cards.all) {
    set(element, { "data-mark": marks.get(element), "data-fanned": place.zone === board.fanned });
  }
  const { move, better } = board.hint ?? {};
  const played = move && arrow(board, move, better ? "worse" : "advised");
  fill(board.arrow, played, better && arrow(board, better, "better"));
}

/** @param {Board} board @returns {Spot[]} */
function lastMoved(board) {
  const move = board.scene.last.at(-1);
  if (!move) return [];
  if (isTransfer(move)) return lastOf(board.zone(destination(move)), move.count);
  const dealtTo = board.scene.layout.big_pile ? "waste" : "pile";
  return board.zones.filter(({ kind }) => kind === dealtTo).flatMap((zone) => lastOf(zone, 1));
}

/**
 * The cards that an explanation names. An empty pile stands for itself, and the stock for any of
 * its face-down cards.
 * @param {Board} board
 * @returns {Spot[]}
 */
function named(board) {
  const stock = board.zone("stock");
  return (board.hint?.places ?? []).map(([pile, height]) => {
    const [zone, depth] = [`p${pile}`, pile ? height : height - stock.hidden];
    if (depth < 0) return topOf(stock);
    const card = board.cards.all.find(({ place }) => place.zone === zone && place.depth === depth);
    return card?.place ?? topOf(board.zone(zone));
  });
}

/** @param {Board} board @returns {Spot[]} */
function hinted(board) {
  const { pile = null, move = null } = board.hint ?? {};
  if (move && isTransfer(move)) {
    const carried = lastOf(board.zone(origin(move)), move.count);
    return [...carried, topOf(board.zone(destination(move)))];
  }
  if (move) return [topOf(board.zone("stock"))];
  if (pile === null) return [];
  if (pile > 0) return lastOf(board.zone(`p${pile}`), Number.POSITIVE_INFINITY);
  return board.zones.filter(({ number }) => number === 0).map(topOf);
}

/**
 * The other copies of a card, and the cards on the piles that it could lie on.
 * @param {Board} board
 * @param {Spot | null} spot
 */
function kinOf(board, spot) {
  const code = board.options.pointing && spot && board.zone(spot.zone).cards[spot.index];
  if (!code) return { twins: [], bases: [] };
  const others = board.cards.all
    .map(({ place }) => place)
    .filter(({ zone, index }) => zone !== spot.zone || index !== spot.index);
  const goesOn = board.givesCards(board.zone(spot.zone)) ? board.scene.layout.goes_on[code] : [];
  return {
    twins: others.filter((place) => place.code === code),
    bases: others.filter(
      (place) => goesOn?.includes(place.code ?? "") && board.zone(place.zone).kind === "pile",
    ),
  };
}

/** @param {Board} board @param {Move} move @param {"advised" | "worse" | "better"} kind */
function arrow(board, move, kind) {
  const d = isTransfer(move)
    ? curve(board, move, kind === "better" ? -0.3 : undefined)
    : ring(board);
  return svg("g", { class: kind }, svg("path", { d, class: "edge" }), svg("path", { d }));
}

/**
 * A ring on the stock.
 * @param {Board} board
 */
function ring(board) {
  const { width, height } = board.geometry;
  const { x, y } = board.pointOf(topOf(board.zone("stock")));
  const radius = width * 0.33;
  return `M${x + width / 2} ${y + height / 2 - radius}a${radius} ${radius} 0 1 0 .1 0`;
}

/** An arrow's path for a transfer. @param {Board} board @param {Move} move */
export function curve(board, move, sag = 0.18) {
  const { width, height } = board.geometry;
  const [head] = lastOf(board.zone(origin(move)), move.count);
  const from = board.pointOf(head);
  const to = board.pointOf(topOf(board.zone(destination(move))));
  const [x1, y1] = [
    from.x + width * 0.72,
    from.y + (move.count > 1 ? width * 0.16 : height * 0.55),
  ];
  const [x2, y2] = [to.x + width / 2, to.y + height * 0.62];
  const bend = Math.sign(x2 - x1) * sag;
  const [cx, cy] = [(x1 + x2) / 2 - (y2 - y1) * bend, (y1 + y2) / 2 + (x2 - x1) * bend];
  const angle = Math.atan2(y2 - cy, x2 - cx);
  const size = Math.max(12, width * 0.24);
  const barb = (/** @type {number} */ turn) =>
    `${x2 - size * Math.cos(angle + turn)} ${y2 - size * Math.sin(angle + turn)}`;
  return `M${x1} ${y1}Q${cx} ${cy} ${x2} ${y2}M${barb(0.55)}L${x2} ${y2}L${barb(-0.55)}`;
}
