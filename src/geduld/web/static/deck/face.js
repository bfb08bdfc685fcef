/** Card faces, put together from the shapes in `deck.svg` on a canvas of 100 by 140. */

import { el, svg } from "../dom.js";
import { cardName, t } from "../texts.js";

export const ASPECT = 1.4;

/** The share of a card's width that must show at its top for the full-size index. */
export const INDEX_STRIP = { full: 0.27, compact: 0.43 };

const TURNED = "rotate(180 50 70)";
const [LEFT, MIDDLE, RIGHT] = [27, 50, 73];
const pairs = (/** @type {number[]} */ ...rows) =>
  rows.flatMap((y) => [LEFT, RIGHT].map((x) => [x, y]));
const singles = (/** @type {number[]} */ ...rows) => rows.map((y) => [MIDDLE, y]);

/** @type {Record<string, number[][]>} */
const PIPS = {
  2: singles(42, 98),
  3: singles(41, 70, 99),
  4: pairs(42, 98),
  5: [...pairs(42, 98), ...singles(70)],
  6: pairs(41, 70, 99),
  7: [...pairs(41, 70, 99), ...singles(55.5)],
  8: [...pairs(41, 70, 99), ...singles(55.5, 84.5)],
  9: [...pairs(38.5, 59.5, 80.5, 101.5), ...singles(70)],
  10: [...pairs(38.5, 59.5, 80.5, 101.5), ...singles(49, 91)],
};

/**
 * The picture of a card such as `10H`. A compact face, for small cards, has a larger index over
 * one pip or one figure.
 * @param {string} code
 * @param {boolean} compact
 */
export function face(code, compact) {
  const [rank, suit] = [code.slice(0, -1), code.slice(-1)];
  const attributes = { class: `face suit-${suit}`, viewBox: "0 0 100 140", "aria-hidden": true };
  const corner = svg("g", { class: "index" }, index(rank, suit, compact ? "scale(1.66)" : null));
  if (compact) return svg("svg", attributes, compactPicture(rank, suit), corner);
  return svg("svg", attributes, ...picture(rank, suit), corner, index(rank, suit, TURNED));
}

/**
 * A card that stands in the text, outside the board.
 * @param {string} code
 * @param {boolean} compact
 */
export function looseCard(code, compact = false) {
  return el(
    "span",
    { class: "loose", role: "img", "aria-label": cardName(code) },
    face(code, compact),
  );
}

/** @param {string} suit */
export function suitSign(suit) {
  const attributes = { class: `sign suit-${suit}`, viewBox: "-11 -11 22 22", "aria-hidden": true };
  return svg("svg", attributes, use(`suit-${suit}`));
}

/** @param {string} id @param {string} [transform] */
function use(id, transform) {
  return svg("use", { href: `#${id}`, transform });
}

/** @param {string} suit @param {number} x @param {number} y @param {number} scale */
function pip(suit, x, y, scale, upsideDown = false) {
  return use(`suit-${suit}`, `translate(${x} ${y}) scale(${upsideDown ? -scale : scale})`);
}

/** @param {string} rank @param {string} suit @param {string | null} transform */
function index(rank, suit, transform) {
  const letters = [...t(`card.index.${rank}`)];
  const glyphs = letters.map((letter, n) => use(`glyph-${letter}`, `translate(${7 + n * 8.4} 6)`));
  const sign = pip(suit, 24.6 + letters.length * 6.8, 14, 0.86);
  return svg("g", { transform }, svg("g", { class: "letters" }, ...glyphs), sign);
}

/** @param {string} rank @param {string} suit */
function picture(rank, suit) {
  if (rank === "A") return [use("ace-wreath", "translate(50 70)"), pip(suit, 50, 70, 2)];
  const pips = PIPS[rank];
  if (pips) return pips.map(([x, y]) => pip(suit, x, y, pips.length > 8 ? 0.96 : 1.1, y > 70));
  const halves = [use(`court-${rank}`), use(`court-${rank}`, TURNED)];
  const signs = [pip(suit, 85, 36, 0.55), pip(suit, 15, 104, 0.55, true)];
  return [use("court-panel"), ...halves, use("court-belt"), pip(suit, 50, 70, 0.38), ...signs];
}

/** @param {string} rank @param {string} suit */
function compactPicture(rank, suit) {
  if (rank === "A" || PIPS[rank]) return pip(suit, 50, 94, 3);
  return use(`court-${rank}`, "translate(-15 46) scale(1.3)");
}
