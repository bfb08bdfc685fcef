/** Which of the legal moves a gesture means. */

/** @import { Move } from "../protocol.js" */
/** @import { Scene } from "./board.js" */
/** @import { Run, Zone } from "./zones.js" */

import { destination, headOf, isTransfer, origin } from "./zones.js";

/** @param {Move[]} legal @param {Zone} zone */
export function movesFrom(legal, zone) {
  return legal.filter((move) => isTransfer(move) && origin(move) === zone.id);
}

/** @param {Move[]} legal @param {Run} run */
export function movesOf(legal, { zone, count }) {
  return movesFrom(legal, zone).filter((move) => move.count === count);
}

/**
 * The one of `moves` that ends on `target`. A card that is aimed at the wrong foundation goes to
 * one that it fits.
 * @param {Move[]} moves
 * @param {Zone} target
 */
export function moveTo(moves, target) {
  const exact = moves.findLast((move) => destination(move) === target.id);
  return exact ?? (target.kind === "foundation" ? moves.find(isUp) : undefined);
}

/**
 * The move that a double click makes: to a foundation if there is one, or else to the only target.
 * Several empty piles count as one target.
 * @param {Move[]} moves
 * @param {(move: Move) => boolean} endsOnEmpty
 */
export function obviousMove(moves, endsOnEmpty) {
  return (
    moves.find(isUp) ?? (moves.length === 1 || moves.every(endsOnEmpty) ? moves[0] : undefined)
  );
}

/**
 * The move that a single tap may make: the cards' only one, if there is nothing against it.
 *
 * Cards that lie on a card that they fit do not move sideways, nor does a whole pile go to an empty
 * one. A card does not go up while another could be put on it, because going up too early can lose
 * the game. One that no card can need any more goes up, even if a pile would take it. No card comes
 * back from a foundation.
 * @param {Scene} scene
 * @param {Run} run
 */
export function plainMove({ layout, position, legal }, run) {
  const { zone, count } = run;
  const moves = movesOf(legal, run);
  const [move] = moves;
  if (!move || zone.kind === "foundation") return undefined;
  const up = moves.find(isUp);
  if (up && isSpare(layout, position, headOf(run))) return up;
  if (moves.every(isUp)) {
    const isBase = legal.some(({ kind, target }) => kind === "build" && target === zone.number);
    return isBase ? undefined : move;
  }
  const below = zone.kind === "pile" && zone.cards[zone.cards.length - count - 1];
  const liesWell = below && layout.goes_on[headOf(run)].includes(below);
  const isWholePile = zone.kind === "pile" && !zone.hidden && !below;
  const gainsNothing = () => liesWell || (isWholePile && !position.piles[move.target].cards.length);
  return moves.length > 1 || gainsNothing() ? undefined : move;
}

/**
 * Whether all cards that could lie on this one are on the foundations.
 * @param {Scene["layout"]} layout
 * @param {Scene["position"]} position
 * @param {string} card
 */
function isSpare({ goes_on, twins }, { foundations }, card) {
  const up = foundations.flat();
  return Object.keys(goes_on)
    .filter((other) => goes_on[other].includes(card))
    .every((other) => up.filter((each) => each === other).length === (twins ? 2 : 1));
}

/**
 * The notation of a move that is not legal, for the host to say why.
 * @param {Run} run
 * @param {Zone} target
 */
export function attempt({ zone, count }, target) {
  if (target.kind === "foundation") return `${zone.number}-f`;
  if (zone.kind === "foundation") return `${zone.id}-${target.number}`;
  return `${zone.number}-${target.number}${count > 1 ? `x${count}` : ""}`;
}

/** @param {Move} move */
function isUp(move) {
  return move.kind === "up";
}
