/**
 * What a tap or a drop does, whichever device it came from.
 *
 * A move only ever carries the cards that the player chose: those in hand, or those that were
 * tapped. Input may have to wait for the answer to an earlier move, so it names its cards, and
 * does nothing if others lie in their place by then.
 */

/** @import { Move } from "../protocol.js" */
/** @import { Board } from "./board.js" */
/** @import { Run, Spot, Zone } from "./zones.js" */

import { cardName, t } from "../texts.js";
import { attempt, movesFrom, movesOf, moveTo, obviousMove } from "./choice.js";
import { isCrowded } from "./geometry.js";
import { zoneName } from "./labels.js";
import { destination, foresee, headOf, lastOf } from "./zones.js";

/**
 * @typedef {Spot & {cards: string}} Aim A spot, with the cards that the player saw from there on.
 */

/**
 * A covered card in a tight column cannot be read, so aiming at it names no cards.
 * @param {Board} board
 * @param {Spot} spot
 * @returns {Aim}
 */
export function aimAt(board, spot) {
  const run = board.runAt(spot);
  const isTight = run && board.fanned !== spot.zone && isCrowded(board.geometry, run.zone);
  return { ...spot, cards: run && !(isTight && run.count > 1) ? codesOf(run) : "" };
}

/**
 * The cards that were aimed at, if they still lie there.
 * @param {Board} board
 * @param {Aim} aim
 */
export function runOf(board, aim) {
  const run = board.runAt(aim);
  return run && codesOf(run) === aim.cards ? run : null;
}

/**
 * Pick cards up, put them down, let go, or deal.
 * @param {Board} board
 * @param {Aim | null} aim Null for the bare felt.
 */
export function tap(board, aim) {
  if (!aim) return letGo(board);
  const zone = board.zone(aim.zone);
  const held = board.runAt(board.held);
  const move = held && moveTo(movesOf(board.scene.legal, held), zone);
  if (move) return play(board, move);
  if (zone.kind === "stock") return draw(board);
  if (!held) return pickUp(board, aim);
  if (held.zone === zone && board.held?.index === aim.index) return letGo(board);
  const isCovered = aim.index >= 0 && aim.index < zone.cards.length - 1;
  if (held.zone === zone || isCovered || zone.kind === "waste") return pickUp(board, aim);
  if (held.zone.kind === "foundation" && zone.kind === "foundation") return pickUp(board, aim);
  const other = moveTo(movesFrom(board.scene.legal, held.zone), zone);
  return other ? changeGrip(board, held, other) : refuse(board, held, zone);
}

/**
 * End a drag on the first of `targets` that takes the cards, or else learn why the first does not.
 * @param {Board} board
 * @param {Aim} aim
 * @param {string[]} targets
 */
export function drop(board, aim, targets) {
  const run = runOf(board, aim);
  if (!run) return board.hold(null);
  const zones = targets
    .map((id) => board.zone(id))
    .filter(({ kind }) => kind === "pile" || run.zone.kind !== "foundation");
  const moves = movesOf(board.scene.legal, run);
  const move = zones.map((zone) => moveTo(moves, zone)).find(Boolean);
  if (move) return play(board, move);
  return zones.length ? refuse(board, run, zones[0]) : board.hold(null);
}

/**
 * Send a card up, or to its only target. A card leaves a foundation only for a target that the
 * player names.
 * @param {Board} board
 * @param {Aim} aim
 */
export function send(board, aim) {
  const run = runOf(board, aim);
  if (!run || run.zone.kind === "foundation") return;
  if (!board.scene.movable) return board.host.locked();
  const moves = movesOf(board.scene.legal, run);
  const move = obviousMove(moves, (each) => !board.zone(destination(each)).cards.length);
  if (move) return play(board, move);
  board.hold(moves.length ? aim : null);
  const card = cardName(headOf(run));
  if (moves.length) sayWhileHeld(board, t("web.board.choose_target", { card }));
  else board.host.say(t("web.board.no_target", { card }));
}

/** Put the cards in hand back, and tell a screen reader. @param {Board} board */
export function letGo(board) {
  const run = board.runAt(board.held);
  board.hold(null);
  if (run) board.host.announce(t("web.board.let_go", { card: cardName(headOf(run)) }));
}

/** @param {Board} board */
export function draw(board) {
  if (!board.scene.movable) return board.host.locked();
  board.hold(null);
  return board.host.play("d");
}

/**
 * Take cards in hand. A tight column fans out, so that its cards can be read.
 * @param {Board} board
 * @param {Aim} aim
 */
function pickUp(board, aim) {
  const zone = board.zone(aim.zone);
  const { movable } = board.scene;
  const run = movable ? runOf(board, aim) : null;
  const fansOut = board.fanned !== zone.id && isCrowded(board.geometry, zone);
  if (movable) board.hold(run && aim);
  if (fansOut) board.fan(zone.id);
  else if (!movable) board.host.locked();
  else if (zone.cards.length && !board.givesCards(zone)) board.host.say(t("web.board.stays_up"));
  if (!run) return;
  const targets = board.targets.map((target) => zoneName(board, target)).join("; ");
  const card = cardName(headOf(run));
  board.host.announce(t(targets ? "web.board.holding" : "web.board.no_target", { card, targets }));
}

/**
 * The cards in hand do not fit a target, but other cards of their pile do. Take those in hand, and
 * leave it to the player to move them.
 * @param {Board} board
 * @param {Run} held
 * @param {Move} move
 */
function changeGrip(board, held, move) {
  board.hold(lastOf(held.zone, move.count)[0]);
  const [card, other] = [held, { ...held, count: move.count }].map((run) => cardName(headOf(run)));
  sayWhileHeld(board, t("web.board.other_grip", { card, other }));
}

/** @param {Board} board @param {string} text */
function sayWhileHeld(board, text) {
  const { held } = board;
  board.host.say(text, { holds: () => board.held === held });
}

/**
 * Draw a legal move at once, and take it back if the host does not confirm it.
 * @param {Board} board
 * @param {Move} move
 */
export async function play(board, move) {
  const { scene } = board;
  const foreseen = { ...scene, position: foresee(scene.position, move), legal: [], last: [move] };
  board.show(foreseen, {});
  if (!(await board.host.play(move.move)) && board.scene === foreseen) board.show(scene, {});
}

/**
 * Let go, and try the move all the same, so that the host says why it is not legal.
 * @param {Board} board
 * @param {Run} run
 * @param {Zone} target
 */
function refuse(board, run, target) {
  board.hold(null);
  if (target.kind === "foundation" && run.count > 1) return board.host.say(t("web.board.one_up"));
  return board.host.play(attempt(run, target));
}

/** @param {Run} run */
function codesOf({ zone, count }) {
  return zone.cards.slice(-count).join();
}
