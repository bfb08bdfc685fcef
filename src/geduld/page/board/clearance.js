/** The parts of the board that are not bare felt. */

/** @import { Board } from "./board.js" */
/** @import { Box } from "./geometry.js" */

import { homeOf } from "./geometry.js";
import { topOf } from "./zones.js";

/**
 * For each zone the box around its cards or its outline, and the stock's button.
 * @param {Board} board
 * @returns {Box[]} In the board's coordinates.
 */
export function takenBoxes(board) {
  const { width, height, dealButton } = board.geometry;
  const zones = board.zones.map((zone) => {
    const [home, last] = [homeOf(board.geometry, zone), board.pointOf(topOf(zone))];
    const [x, y] = [Math.min(home.x, last.x), zone.id === board.fanned ? 0 : home.y];
    return { x, y, width: Math.abs(last.x - home.x) + width, height: last.y - y + height };
  });
  // A height of 0 stands for that of the button's text.
  return dealButton ? [...zones, { ...dealButton, height: dealButton.height || height }] : zones;
}
