/** The keys that walk over the board and play on it. */

/** @import { Board } from "./board.js" */
/** @import { Spot, Zone } from "./zones.js" */

import { homeOf, isCrowded } from "./geometry.js";
import { aimAt, draw, letGo, send, tap } from "./hand.js";
import { zoneInFull } from "./labels.js";
import { spotOf } from "./spots.js";
import { topOf } from "./zones.js";

/** Pile 10 has the Roman ten, because 0 is the stock. */
const PILE_KEYS = "123456789x";

/** @type {Record<string, (board: Board, at: Spot) => unknown>} */
const KEYS = {
  arrowleft: (board, at) => sideways(board, at, -1),
  arrowright: (board, at) => sideways(board, at, 1),
  arrowup: (board, at) => upwards(board, at),
  arrowdown: (board, at) => downwards(board, at),
  home: (board, at) => visit(board, { ...at, index: 0 }),
  end: (board, at) => visit(board, topOf(board.zone(at.zone))),
  enter: (board, at) => tap(board, aimAt(board, at)),
  escape: letGo,
  0: (board) => visit(board, topOf(board.zone(board.scene.layout.big_pile ? "p0" : "stock"))),
  f: (board) =>
    jump(board, board.targets.find(({ kind }) => kind === "foundation") ?? board.zone("f1")),
  a: (board, at) => send(board, aimAt(board, board.held ?? at)),
  d: (board) => draw(board),
  r: (board, at) => board.host.announce(zoneInFull(board, board.zone(at.zone))),
  t: (board) => board.host.announce(board.zones.map((zone) => zoneInFull(board, zone)).join(" ")),
};

/** @param {Board} board */
export function bindFocus(board) {
  const { element, spots } = board;
  element.addEventListener("focusin", (event) => {
    if (event.target === element) return spots.moveCursor(spots.cursor, true);
    const spot = spotOf(event);
    if (!spot) return;
    spots.moveCursor(spot, false);
    if (element.querySelector(":focus-visible")) board.point(spot);
  });
  // Space would click the focused card as it comes up, but it has acted as Enter by then.
  element.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  element.addEventListener("focusout", () => board.point(null));
}

/**
 * Act on a key, if it is one of the board's. A key may have to wait for the answer to a move, so it
 * looks up the cursor only when its turn has come.
 * @param {Board} board
 * @param {string} key In lower case.
 */
export function pressKey(board, key) {
  const pile = board.zones.find(
    ({ kind, number }) => kind === "pile" && PILE_KEYS[number - 1] === key,
  );
  const action = pile ? () => jump(board, pile) : KEYS[key];
  if (!action) return false;
  board.cancelDrag();
  const goesToBoard = pile || key === "0" || key === "f";
  if (goesToBoard && !board.element.contains(document.activeElement)) board.element.focus();
  board.host.inTurn(() => {
    const { zone, index } = board.spots.cursor;
    return action(board, { zone, index: Math.min(index, board.zone(zone).cards.length - 1) });
  });
  return true;
}

/** @param {Board} board @param {Spot} spot */
function visit(board, spot) {
  const crowded = isCrowded(board.geometry, board.zone(spot.zone));
  if (!board.held) board.fan(crowded ? spot.zone : null);
  board.spots.moveCursor(spot, true);
}

/**
 * Go to a zone, and put down there what is in hand.
 * @param {Board} board
 * @param {Zone} zone
 */
function jump(board, zone) {
  visit(board, topOf(zone));
  const carries = board.held && board.held.zone !== zone.id;
  return carries ? tap(board, aimAt(board, topOf(zone))) : undefined;
}

/**
 * The piles or the other zones, in reading order.
 * @param {Board} board
 * @param {boolean} piles
 */
function row(board, piles) {
  const home = (/** @type {Zone} */ zone) => homeOf(board.geometry, zone);
  return board.zones
    .filter(({ kind }) => (kind === "pile") === piles)
    .sort((a, b) => home(a).y - home(b).y || home(a).x - home(b).x);
}

/** @param {Board} board @param {Spot} at @param {number} by */
function sideways(board, at, by) {
  const zone = board.zone(at.zone);
  const zones = row(board, zone.kind === "pile");
  visit(board, topOf(zones[(zones.indexOf(zone) + by + zones.length) % zones.length]));
}

/** @param {Board} board @param {Spot} at */
function upwards(board, at) {
  if (board.zone(at.zone).kind !== "pile") return;
  visit(board, at.index > 0 ? { ...at, index: at.index - 1 } : acrossFrom(board, at, false));
}

/** @param {Board} board @param {Spot} at */
function downwards(board, at) {
  const inPile = board.zone(at.zone).kind === "pile";
  visit(board, inPile ? { ...at, index: at.index + 1 } : acrossFrom(board, at, true));
}

/**
 * The nearest zone of the other row. A stock below the piles is not in that row.
 * @param {Board} board
 * @param {Spot} at
 * @param {boolean} piles
 */
function acrossFrom(board, at, piles) {
  const { x } = board.pointOf(at);
  const home = (/** @type {Zone} */ zone) => homeOf(board.geometry, zone);
  const distance = (/** @type {Zone} */ zone) => Math.abs(home(zone).x - x) + home(zone).y;
  return topOf(row(board, piles).sort((a, b) => distance(a) - distance(b))[0]);
}
