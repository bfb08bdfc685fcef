/**
 * The invisible buttons over the cards, for pointer, keyboard and screen reader. They never animate,
 * so input always meets the current position, even while the cards' pictures are still in flight.
 */

/** @import { Position } from "../protocol.js" */
/** @import { Board } from "./board.js" */
/** @import { Box } from "./geometry.js" */
/** @import { Spot, Zone } from "./zones.js" */

import { el, fill, icon, set } from "../dom.js";
import { floorOf, homeOf } from "./geometry.js";
import { spotLabel, stockWords, zoneSummary } from "./labels.js";
import { topOf } from "./zones.js";

/** How far below a pile a tap still means that pile, as a share of a card's height. */
const REACH = 0.25;

export class Spots {
  element = el("div", { class: "spots" });
  /**
   * The one spot that Tab stops at.
   * @type {Spot}
   */
  cursor = { zone: "p1", index: Number.POSITIVE_INFINITY };
  /** @type {Map<string, HTMLElement>} */
  #groups = new Map();

  /** @param {Board} board */
  draw(board) {
    const hadFocus = this.element.contains(document.activeElement);
    if (board.zones.map(({ id }) => id).join() !== [...this.#groups.keys()].join()) {
      const group = (/** @type {Zone} */ { id, kind }) =>
        el("div", { class: `zone ${kind}`, role: "group", "data-zone": id });
      this.#groups = new Map(board.zones.map((zone) => [zone.id, group(zone)]));
      fill(this.element, ...this.#groups.values());
    }
    for (const zone of board.zones) this.#drawZone(board, zone);
    this.moveCursor(this.cursor, hadFocus);
  }

  /**
   * Put the cursor on a spot, or on its zone's top card if there is no such spot.
   * @param {Spot} spot
   * @param {boolean} focus
   */
  moveCursor({ zone, index }, focus) {
    const group = this.#groups.get(zone) ?? this.#groups.get("p1");
    const buttons = [...(group?.querySelectorAll("button") ?? [])];
    const button = buttons.find(({ dataset }) => dataset.index === `${index}`) ?? buttons.at(-1);
    if (!button) return;
    this.element.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    button.tabIndex = 0;
    const onTop = button === buttons.at(-1);
    this.cursor = {
      zone: group?.dataset.zone ?? zone,
      index: onTop ? Number.POSITIVE_INFINITY : index,
    };
    if (focus) button.focus({ preventScroll: true });
  }

  /** @param {Board} board @param {Zone} zone */
  #drawZone(board, zone) {
    const group = this.#groups.get(zone.id);
    if (!group) return;
    const area = tapAreaOf(board, zone);
    position(group, area);
    set(group, { "aria-label": zoneSummary(board, zone), "data-fanned": board.fanned === zone.id });

    const top = zone.cards.length - 1;
    const indices = zone.kind === "pile" && top >= 0 ? [...zone.cards.keys()] : [top];
    while (group.children.length > indices.length) group.lastElementChild?.remove();
    while (group.children.length < indices.length) {
      group.append(el("button", { type: "button", class: "spot", tabindex: -1 }));
    }
    for (const [n, button] of group.querySelectorAll("button").entries()) {
      const index = indices[n];
      const { x, y } = board.pointOf({ zone: zone.id, index });
      const next = index < top && board.pointOf({ zone: zone.id, index: index + 1 });
      const { width, height, bottom } = board.geometry;
      const end = next ? next.y : Math.min(y + height, bottom);
      position(button, { x: x - area.x, y: y - area.y, width, height: Math.max(1, end - y) });
      const canBeHeld = index >= 0 && board.givesCards(zone);
      set(button, {
        "data-index": index,
        "data-card": zone.cards[index],
        "aria-label": spotLabel(board, zone, index),
        "aria-pressed": canBeHeld
          ? board.held?.zone === zone.id && board.held.index === index
          : null,
      });
      if (zone.kind === "stock") drawStockLabel(board, zone, button);
    }
  }
}

/**
 * The spot that an event happened on. The felt close to a zone's cards is that zone, but no card.
 * @param {Event} event
 * @returns {Spot | null}
 */
export function spotOf({ target }) {
  if (!(target instanceof Element)) return null;
  const zone = target.closest("[data-zone]")?.getAttribute("data-zone");
  const index = target.closest("[data-index]")?.getAttribute("data-index");
  return zone ? { zone, index: Number(index ?? -1) } : null;
}

/**
 * Where a tap means a zone: on its cards, or close beside them. The rest is bare felt.
 * @param {Board} board
 * @param {Zone} zone
 * @returns {Box}
 */
function tapAreaOf(board, zone) {
  const area = areaOf(board, zone);
  const end = board.pointOf(topOf(zone)).y + (1 + REACH) * board.geometry.height;
  return { ...area, height: Math.min(area.height, end - area.y) };
}

/**
 * All the felt that belongs to a zone. Dragged cards may be dropped anywhere on it.
 * @param {Board} board
 * @param {Zone} zone
 * @returns {Box}
 */
export function areaOf({ geometry, fanned }, zone) {
  const { x, y } = homeOf(geometry, zone);
  const { width, height, pitch, bottom } = geometry;
  const floor = floorOf(geometry, zone);
  const box = { x: x - (pitch - width) / 2, y, width: pitch, height };
  if (zone.kind === "waste") return { ...box, width: pitch + 0.8 * width };
  if (zone.kind !== "pile") return box;
  return fanned === zone.id ? { ...box, y: 0, height: bottom } : { ...box, height: floor - y };
}

/**
 * A big pile shows how many of its cards are face down, and how often they may still be turned
 * back over. Where the stock has a button, that says in words what it does and what is left.
 * @param {Board} board
 * @param {Zone} zone
 * @param {HTMLElement} button
 */
function drawStockLabel(board, zone, button) {
  const { dealButton } = board.geometry;
  const { layout, legal, position: table } = board.scene;
  const [action, ...facts] = stockWords(board, zone).filter(Boolean);
  const key = JSON.stringify([action, facts, !dealButton]);
  if (button.dataset.drawn !== key) {
    const words = [el("b", {}, action), " ", el("small", {}, facts.at(-1))];
    fill(
      button,
      layout.big_pile && zone.hidden > 0 && badge("count", `${zone.hidden}`),
      dealButton ? el("span", { class: "deal-label" }, ...words) : passesBadge(table),
    );
    set(button, { "data-drawn": key, title: !dealButton && facts.join(", ") });
  }
  set(button, { "aria-disabled": !legal.some(({ kind }) => kind === "draw") });
  const label = button.querySelector(".deal-label");
  if (!dealButton || !(label instanceof HTMLElement)) return;
  const { x, y } = board.pointOf({ zone: zone.id, index: -1 });
  position(label, { ...dealButton, x: dealButton.x - x, y: dealButton.y - y });
}

/** @param {Position} table */
function passesBadge({ passes_left: left, piles: [{ hidden, cards }] }) {
  if (left === null || !(hidden || (left && cards.length))) return null;
  return badge("count passes", icon("again"), `${left}`);
}

/** @param {string} classes @param {(Node | string)[]} content */
function badge(classes, ...content) {
  return el("span", { class: classes, "aria-hidden": true }, ...content);
}

/** @param {HTMLElement} element @param {Box} box A height of 0 leaves it to the content. */
function position({ style }, { x, y, width, height }) {
  style.left = `${x}px`;
  style.top = `${y}px`;
  style.width = `${width}px`;
  style.height = height ? `${height}px` : "";
}
