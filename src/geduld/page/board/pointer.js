/** Mouse, pen and finger: clicks, drags and pointing. */

/** @import { Board } from "./board.js" */
/** @import { Card } from "./cards.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Aim } from "./hand.js" */
/** @import { Spot } from "./zones.js" */

import { isRepeat } from "../clicks.js";
import { carry } from "./cards.js";
import { overlap } from "./geometry.js";
import { aimAt, drop, runOf, send, tap } from "./hand.js";
import { areaOf, spotOf } from "./spots.js";
import { lastOf } from "./zones.js";

/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {Point} origin
 * @property {Spot | null} spot
 * @property {Aim | null} aim What a drag would carry.
 * @property {Spot | null} held What was in hand before.
 * @property {number} reach How far the pointer has been from its origin.
 * @property {Card[] | null} cards Null until the press becomes a drag.
 */

const DRAG_FROM = { mouse: 5, other: 10 };
/** A press that stays this near, in pixels and in widths of a card, is a click that has slipped. */
const SLIP = { pixels: 20, widths: 0.3 };
/** Clicks on the big pile that are this far apart each turn cards, even in a series. */
const LEAFING_MS = 250;

/** @param {Board} board */
export function bindPointer(board) {
  const { element } = board;
  /** @type {Press | null} */
  let press = null;
  /** @type {Press | null} The press that the browser's next click stands for. */
  let ended = null;
  let byMouse = true;
  const click = clickHandler(board, () => byMouse);

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    [ended, byMouse] = [null, event.pointerType === "mouse"];
    const spot = spotOf(event);
    const aim = spot && board.scene.movable ? aimAt(board, spot) : null;
    const origin = { x: event.clientX, y: event.clientY };
    const { held } = board;
    press = { pointer: event.pointerId, origin, spot, aim, held, reach: 0, cards: null };
  });

  addEventListener("pointermove", (event) => {
    if (press?.pointer !== event.pointerId) return;
    const offset = { x: event.clientX - press.origin.x, y: event.clientY - press.origin.y };
    press.reach = Math.max(press.reach, Math.hypot(offset.x, offset.y));
    if (!press.aim?.cards || press.reach < DRAG_FROM[byMouse ? "mouse" : "other"]) return;
    press.cards ??= lift(board, press.aim);
    if (!runOf(board, press.aim)) board.cancelDrag();
    if (board.dragging) for (const card of press.cards) carry(card, offset);
  });

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (press?.pointer !== event.pointerId) return;
    [ended, press] = [press, null];
    const { spot, aim, cards, held } = ended;
    if (!board.dragging || !aim || !cards) return;
    board.dragging = false;
    const isDropped = event.type === "pointerup";
    if (isDropped && staysNear(board, ended)) {
      board.hold(held);
      click(event, spot); // A browser may send no click for a finger that has moved.
      return;
    }
    const targets = isDropped ? zonesUnder(board, cards[0]) : [];
    board.host.inTurn(() => drop(board, aim, targets));
  };
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);

  element.addEventListener("click", (event) => {
    const byScreenReader = event.detail === 0;
    if (byScreenReader) {
      const spot = spotOf(event);
      const aim = spot && aimAt(board, spot);
      board.host.inTurn(() => tap(board, aim));
    } else if (!ended?.cards) {
      click(event, ended && staysNear(board, ended) ? ended.spot : spotOf(event));
    }
  });

  element.addEventListener("pointerover", (event) => {
    if (event.pointerType !== "touch" && !press) board.point(spotOf(event));
  });
  element.addEventListener("pointerleave", () => press || board.point(null));
}

/** @param {Board} board @param {Press} press */
function staysNear({ geometry }, { reach }) {
  return reach <= Math.min(SLIP.pixels, SLIP.widths * geometry.width);
}

/**
 * Turns clicks into taps. The second click of a series is not a tap of its own. It sends the cards
 * that the first one hit, even if their column has fanned out since, and does nothing if the first
 * one made a move.
 * @param {Board} board
 * @param {() => boolean} byMouse
 * @returns {(event: MouseEvent, spot: Spot | null) => void}
 */
function clickHandler(board, byMouse) {
  /** @type {{aim: Aim | null, fanned: string | null, time: number}} */
  let previous = { aim: null, fanned: null, time: 0 };
  return (event, spot) => {
    const { aim: first, fanned, time } = previous;
    const isSlow = event.timeStamp - time >= LEAFING_MS;
    const isLeafing = spot?.zone === "stock" && drawsAreFree(board) && isSlow;
    previous = { aim: null, fanned: board.fanned, time: event.timeStamp };
    if (!isRepeat(event) || isLeafing) {
      const aim = spot && aimAt(board, spot);
      const { oneTap } = board.options;
      const plays = oneTap === "on" || (oneTap === "auto" && !byMouse());
      previous.aim = aim;
      board.host.inTurn(() => (plays ? board.oneTap.tap(aim, oneTap === "on") : tap(board, aim)));
    } else if (first) {
      const isSameCard = spot?.zone === first.zone && spot.index === first.index;
      if (isSameCard || fanned !== board.fanned) board.host.inTurn(() => send(board, first));
    }
  };
}

/**
 * Only with unlimited passes does a card that was turned by mistake come round again for free.
 * @param {Board} board
 */
function drawsAreFree({ scene }) {
  return scene.layout.big_pile && scene.position.passes_left === null;
}

/** @param {Board} board @param {Aim} aim */
function lift(board, aim) {
  const run = runOf(board, aim);
  if (!run) return [];
  board.dragging = true;
  board.hold(aim);
  return lastOf(run.zone, run.count).flatMap((spot) => board.cards.at(spot) ?? []);
}

/**
 * The zones that a carried card touches, the most covered first. Drops are forgiving: a touch is
 * enough, but not while the card is still mostly over its own pile.
 * @param {Board} board
 * @param {Card | undefined} card
 */
function zonesUnder(board, card) {
  if (!card?.carriedTo) return [];
  const { width, height } = board.geometry;
  const box = { ...card.carriedTo, width, height };
  const touched = board.zones
    .map((zone) => ({ id: zone.id, share: overlap(box, areaOf(board, zone)) / (width * height) }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share);
  if (touched.some(({ id, share }) => id === card.place.zone && share > 0.7)) return [];
  return touched.map(({ id }) => id).filter((id) => id !== card.place.zone && id !== "stock");
}
