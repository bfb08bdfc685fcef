/**
 * Keeps the message off the cards. It lies on bare felt if there is room. Otherwise it is docked in
 * the header's place, and on an upright screen the board gives up whatever more it needs.
 */

/** @import { Board } from "../board/board.js" */
/** @import { Box } from "../board/geometry.js" */

import { takenBoxes } from "../board/clearance.js";
import { overlap } from "../board/geometry.js";
import { part, set } from "../dom.js";

const MARGIN = 6;
const GAP = 4;
const STEP = 8;
/** The widths to try, as shares of the table's. */
const WIDTHS = [1, 0.7, 0.5, 0.35];
const NARROWEST = 230;
const ACROSS = [0.5, 0.25, 0.75, 0, 1];

/**
 * A message moves only when it must, so that it does not slip away from under a finger. For the
 * same reason, one that follows a docked one is docked too.
 * @param {Board} board
 */
export function placeMessage(board) {
  const message = part("message");
  const toast = message.firstElementChild;
  const wasDocked = message.dataset.place === "dock";
  if (!(toast instanceof HTMLElement) || !board.element.clientWidth) {
    set(message, { "data-place": null });
  } else if (!wasDocked) {
    set(message, { "data-place": "felt" });
    const room = board.element.getBoundingClientRect();
    const taken = [...takenBoxes(board), ...boxesOn(room, "#outcome :is(.plaque, .fan)")];
    const isFree = (/** @type {Box} */ box) =>
      box.x + box.width <= room.width &&
      box.y + box.height <= room.height &&
      taken.every((other) => !overlap(withGap(box), other));
    if (toast.style.getPropertyValue("--x") && isFree(boxOf(toast))) return;
    if (!layOnFelt(toast, room, isFree)) set(message, { "data-place": "dock" });
  }
  if (board.fit({ still: false }) && wasDocked) board.oneTap.noteShift();
}

/**
 * Take the first free place. The message is as wide, as low and as near the middle as it can be.
 * @param {HTMLElement} toast
 * @param {DOMRect} room
 * @param {(box: Box) => boolean} isFree
 */
function layOnFelt(toast, room, isFree) {
  const full = room.width - 2 * MARGIN;
  for (const share of WIDTHS) {
    toast.style.setProperty("--room", `${Math.min(full, Math.max(NARROWEST, share * full))}px`);
    const { width, height } = boxOf(toast);
    for (let y = room.height - MARGIN - height; y >= 0; y -= STEP) {
      const xs = ACROSS.map((across) => MARGIN + across * (full - width));
      const x = xs.find((x) => isFree({ x, y, width, height }));
      if (x === undefined) continue;
      toast.style.setProperty("--x", `${x}px`);
      toast.style.setProperty("--y", `${y}px`);
      return true;
    }
  }
  return false;
}

/** @param {Box} box @returns {Box} */
function withGap({ x, y, width, height }) {
  return { x: x - GAP, y: y - GAP, width: width + 2 * GAP, height: height + 2 * GAP };
}

/** @param {DOMRect} room @param {string} selector @returns {Box[]} */
function boxesOn(room, selector) {
  return [...document.querySelectorAll(selector)]
    .map((element) => element.getBoundingClientRect())
    .map(({ x, y, width, height }) => ({ x: x - room.x, y: y - room.y, width, height }));
}

/** @param {HTMLElement} element @returns {Box} Where it rests, whatever animation it is in. */
function boxOf({ offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height }) {
  return { x, y, width, height };
}
