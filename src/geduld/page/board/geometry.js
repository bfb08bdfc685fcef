/** How large the cards are and where each one lies. Pure arithmetic, in CSS pixels. */

/** @import { Print } from "../deck/face.js" */
/** @import { Layout } from "../protocol.js" */
/** @import { Zone } from "./zones.js" */

import { ASPECT, INDEX_STRIP, INDEX_WIDTH } from "../deck/face.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Box */

/**
 * @typedef {object} Geometry
 * @property {number} width Of a card.
 * @property {number} height
 * @property {Print} print How the cards' faces are drawn.
 * @property {number} pitch From one column to the next.
 * @property {number} floor Where the row of a stock below the piles begins, or else the bottom.
 * @property {number} bottom Where the board ends.
 * @property {Map<string, Point>} homes The first card of each zone.
 * @property {Box | null} dealButton The stock's button, if it has one.
 */

/**
 * @typedef {object} Place
 * @property {string} zone
 * @property {number} depth From the bottom of the zone, face-down cards included.
 * @property {number} index As in a Spot; negative if face down.
 * @property {string | null} code
 * @property {number} x
 * @property {number} y
 * @property {number} level Cards of a higher level cover those of a lower one.
 * @property {number} squeeze The scale at which its index fits the strip that shows.
 * @property {"open" | "stacked" | "buried"} lie
 */

const COMPACT_BELOW = 68;
const LARGE_PRINT_BELOW = 36;
const READABLE_STEP = 12;
/** The step of a column that has room, as a multiple of the strip that its index needs. */
const ROOMY_STEP = { full: 1.02, compact: 1.35, large: 1.2 };
/** The least step of a column that has room, so that a finger can pick a card from it. */
const FINGER_STEP = 22;
/** The step after a face-down card, as a share of the step after a face-up one. */
const CLOSED_STEP = 0.4;
/** The share of a card's width that must show for its back to be recognised. */
const BACK_STRIP = 0.11;
const NUMBER_ROW = 18;
const STOCK_ROW = 64;
const BUTTON_GAP = 8;
const BUTTON_LENGTH = 228;
/** How many columns the big pile takes with its face-up cards. */
const BIG_PILE_COLUMNS = 3;
const WASTE_SHOWN = 3;
const WASTE_STEP = 0.47;
const STOCK_SHOWN = 16;
const FANNED_LEVEL = 150;

/**
 * @param {Layout} layout
 * @param {number} cardCount Decides how long the columns are likely to grow.
 * @param {{width: number, height: number}} room
 * @param {{leftHanded: boolean, largePrint: boolean}} options
 * @returns {Geometry}
 */
export function measure(layout, cardCount, room, { leftHanded, largePrint }) {
  const fitsAbove = layout.big_pile && layout.foundations.length + BIG_PILE_COLUMNS <= layout.piles;
  // On an upright screen, a stock that would make the table wider lies below the piles.
  const stockBelow = !fitsAbove && room.height > room.width * 1.05;
  const talonBeside = !layout.big_pile && !stockBelow;
  const above = layout.foundations.length + (layout.big_pile && !stockBelow ? BIG_PILE_COLUMNS : 0);
  const columns = Math.max(layout.piles, above);
  const span = columns + (talonBeside ? 1.4 : 0);
  const margin = Math.min(room.width, room.height) < 500 ? 5 : Math.round(room.height / 56);

  const longest = 10 + cardCount / 7;
  const tall = room.height - 2 * margin - NUMBER_ROW;
  const byHeight = Math.max(tall / (2 * ASPECT + 0.17 * longest), Math.min(tall / 5.2, 60));
  const byWidth = (room.width - margin) / span / (room.width < 500 ? 1.07 : 1.12);
  const width = Math.max(20, Math.floor(Math.min(byHeight, byWidth)));
  const height = Math.round(width * ASPECT);
  const pitch = Math.min((room.width - margin) / span, width * 1.3);

  const left = (room.width - span * pitch + pitch - width) / 2;
  const at = (/** @type {number} */ column) => Math.round(left + column * pitch);
  const first = leftHanded ? span - layout.piles : 0;
  const firstFoundation = leftHanded ? span - layout.foundations.length : 0;
  const pilesY = margin + height + Math.max(NUMBER_ROW, Math.round(width / 5));
  const bottom = room.height - margin;

  /** @type {Map<string, Point>} */
  const homes = new Map();
  for (let n = 0; n < layout.foundations.length; n++) {
    homes.set(`f${n + 1}`, { x: at(firstFoundation + n), y: margin });
  }
  for (let n = 0; n < layout.piles; n++) homes.set(`p${n + 1}`, { x: at(first + n), y: pilesY });

  const inset = talonBeside ? 0.12 : 0;
  const stock = {
    x: at(leftHanded ? inset : span - 1 - inset),
    y: stockBelow ? bottom - height : margin,
  };
  homes.set("stock", stock);
  /** @type {Box | null} */
  let dealButton = null;
  let waste = { x: at(leftHanded ? 1.1 : span - 2.9), y: margin };
  if (talonBeside) {
    const length = pitch * 1.2;
    dealButton = { x: stock.x + (width - length) / 2, y: pilesY, width: length, height: 0 };
  } else if (stockBelow) {
    const fan = layout.big_pile ? width * (1 + (WASTE_SHOWN - 1) * WASTE_STEP) + BUTTON_GAP : 0;
    const length = Math.min(BUTTON_LENGTH, span * pitch - pitch - BUTTON_GAP - fan);
    dealButton = beside({ ...stock, width, height }, length, leftHanded);
    waste = { x: leftHanded ? dealButton.x + length + BUTTON_GAP : dealButton.x - fan, y: stock.y };
  }
  homes.set("p0", { ...waste, x: Math.round(waste.x) });

  const floor = stockBelow ? bottom - Math.max(STOCK_ROW, height + margin) : bottom;
  const usual = width < COMPACT_BELOW ? "compact" : "full";
  const print = largePrint || width < LARGE_PRINT_BELOW ? "large" : usual;
  return { width, height, print, pitch, floor, bottom, homes, dealButton };
}

/**
 * On a table that is only there to be looked at, a talon below the piles needs no button. If a
 * column is short of room, the button goes, and the columns beside the talon reach into its row.
 * @param {Geometry} geometry
 * @param {Zone[]} zones
 * @returns {Geometry}
 */
export function forLooking(geometry, zones) {
  const isTight = (/** @type {Zone} */ zone) =>
    zone.kind === "pile" && spread(geometry, zone, false).open < stripOf(geometry);
  const isTalon = zones.every(({ kind }) => kind !== "waste");
  const gives = isTalon && geometry.floor < geometry.bottom && zones.some(isTight);
  return gives ? { ...geometry, dealButton: null } : geometry;
}

/** Where a column must end. @param {Geometry} geometry @param {Zone} zone */
export function floorOf(geometry, zone) {
  const { dealButton, homes, width, floor, bottom } = geometry;
  const isOverStock = Math.abs(homeOf(geometry, zone).x - (homes.get("stock")?.x ?? 0)) < width;
  return dealButton || isOverStock ? floor : bottom;
}

/** @param {Box} stock @param {number} length @param {boolean} leftHanded */
function beside({ x, y, width, height }, length, leftHanded) {
  const tall = Math.min(height, STOCK_ROW);
  const left = leftHanded ? x + width + BUTTON_GAP : x - length - BUTTON_GAP;
  return { x: left, y: y + height - tall, width: length, height: tall };
}

/** @param {Geometry} geometry @param {Zone} zone */
export function homeOf(geometry, zone) {
  return geometry.homes.get(zone.id) ?? { x: 0, y: 0 };
}

/**
 * Whether a column is too tight to read, and so fans out when touched.
 * @param {Geometry} geometry
 * @param {Zone} zone
 */
export function isCrowded(geometry, zone) {
  return zone.kind === "pile" && spread(geometry, zone, false).open < READABLE_STEP;
}

/**
 * A zone's cards from the bottom.
 * @param {Geometry} geometry
 * @param {Zone} zone
 * @param {boolean} fanned
 * @returns {Place[]}
 */
export function placesIn(geometry, zone, fanned) {
  const codes = [...Array.from({ length: zone.hidden }, () => null), ...zone.cards];
  const home = homeOf(geometry, zone);
  const arrange = ARRANGEMENTS[zone.kind](geometry, zone, fanned);
  return codes.map((code, depth) => ({
    zone: zone.id,
    depth,
    index: depth - zone.hidden,
    code,
    ...home,
    level: depth + (fanned ? FANNED_LEVEL : 1),
    squeeze: 1,
    lie: depth ? "stacked" : "open",
    ...arrange(depth, codes.length - 1 - depth),
  }));
}

/**
 * For each kind of zone, how a card's place differs from that of the zone's first card.
 * @type {Record<Zone["kind"], (geometry: Geometry, zone: Zone, fanned: boolean) =>
 *   (depth: number, above: number) => Partial<Place>>}
 */
const ARRANGEMENTS = {
  foundation: () => () => ({}),

  stock: (geometry, zone) => (depth, above) => {
    const { x, y } = homeOf(geometry, zone);
    const layer = Math.floor(depth / Math.max(3, zone.hidden / 4));
    const edge = layer * Math.max(1, Math.round(geometry.width / 80));
    return { x: x - edge, y: y - edge, ...(above >= STOCK_SHOWN && { lie: "buried" }) };
  },

  waste: (geometry, zone) => (_, above) => {
    const place = Math.max(0, Math.min(zone.cards.length, WASTE_SHOWN) - 1 - above);
    const step = geometry.width * WASTE_STEP;
    const x = Math.round(homeOf(geometry, zone).x + place * step);
    const squeeze = above ? WASTE_STEP / INDEX_WIDTH[geometry.print] : 1;
    return { x, ...(place && { lie: "open" }), squeeze };
  },

  pile: (geometry, zone, fanned) => {
    const { top, open, closed } = spread(geometry, zone, fanned);
    const squeeze = Math.min(1, open / stripOf(geometry));
    return (depth, above) => ({
      y: Math.round(
        top + Math.min(depth, zone.hidden) * closed + Math.max(0, depth - zone.hidden) * open,
      ),
      squeeze: above ? Math.floor(squeeze * 20) / 20 : 1,
      lie: "open",
    });
  },
};

/** @param {Geometry} geometry */
function stripOf({ width, print }) {
  return width * INDEX_STRIP[print];
}

/**
 * Where a column starts, and the steps after its face-up and face-down cards. Where room is
 * short, the face-down cards close up first. A fanned column takes the board's whole height and
 * lets its last card hang over the edge.
 * @param {Geometry} geometry
 * @param {Zone} zone
 * @param {boolean} fanned
 */
function spread(geometry, zone, fanned) {
  const top = fanned ? 2 : homeOf(geometry, zone).y;
  const end = fanned
    ? geometry.bottom - stripOf(geometry)
    : floorOf(geometry, zone) - geometry.height;
  const covered = Math.max(0, zone.cards.length - 1);
  const roomy = Math.max(FINGER_STEP, stripOf(geometry) * ROOMY_STEP[geometry.print]);
  const spare = (end - top - covered * roomy) / Math.max(1, zone.hidden);
  const even = (end - top) / Math.max(1, zone.hidden * CLOSED_STEP + covered);
  const least = Math.min(geometry.width * BACK_STRIP, even * CLOSED_STEP);
  const closed = Math.max(least, Math.min(roomy * CLOSED_STEP, spare));
  const open = covered ? (end - top - zone.hidden * closed) / covered : roomy;
  return { top, open: Math.max(1, Math.min(roomy, open)), closed };
}

/**
 * The area that two boxes share.
 * @param {Box} a
 * @param {Box} b
 */
export function overlap(a, b) {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, across) * Math.max(0, down);
}
