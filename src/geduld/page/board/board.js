/**
 * The board. It knows no rule and no transport: it draws the scene that it is given, and tells its
 * host which move the player means.
 */

/** @import { Layout, Move, Position } from "../protocol.js" */
/** @import { Motion } from "./cards.js" */
/** @import { Run, Spot, Zone } from "./zones.js" */

import { pace } from "../appearance.js";
import { fill, set, svg } from "../dom.js";
import { Cards } from "./cards.js";
import { celebrate } from "./celebration.js";
import { movesOf } from "./choice.js";
import { forLooking, homeOf, measure, placesIn } from "./geometry.js";
import { bindFocus } from "./keyboard.js";
import { drawMarks } from "./marks.js";
import { OneTap } from "./one-tap.js";
import { bindPointer } from "./pointer.js";
import { Slots } from "./slots.js";
import { Spots } from "./spots.js";
import { destination, zonesOf } from "./zones.js";

/**
 * @typedef {object} Scene
 * @property {Layout} layout
 * @property {Position} position
 * @property {Move[]} legal
 * @property {Move[]} last
 * @property {boolean} movable
 * @property {boolean} [isStudied] Whether it is not the table's own, and only there to be looked at.
 */

/**
 * @typedef {object} Host
 * @property {(job: () => unknown) => void} inTurn Runs a job once earlier moves are answered.
 * @property {(notation: string) => Promise<boolean>} play Says why, if the move is refused.
 * @property {() => void} locked The player reached for cards that are only there to look at.
 * @property {(text: string, options?: {holds: () => boolean}) => void} say
 * @property {(text: string) => void} announce For screen readers only.
 * @property {() => void} redrawn The cards or their marks have changed.
 */

export class Board {
  options = { leftHanded: false, largePrint: false, pointing: true, oneTap: "auto" };
  /**
   * The highest of the cards in hand.
   * @type {Spot | null}
   */
  held = null;
  /** @type {Spot | null} */
  pointed = null;
  /**
   * The id of the column that is fanned out.
   * @type {string | null}
   */
  fanned = null;
  /**
   * What the coach or a review points at: a pile, a move, and perhaps a better move or some cards.
   * Those are given by their pile and their height in it, with the face-down cards.
   * @type {{pile: number | null, move: Move | null, draws?: number, better?: Move | null,
   *   places?: [pile: number, height: number][]} | null}
   */
  hint = null;
  dragging = false;

  slots = new Slots();
  cards = new Cards();
  spots = new Spots();
  arrow = svg("svg", { class: "arrow", "aria-hidden": true });
  oneTap = new OneTap(this);

  #room;
  #arrival = 0;
  /** @type {Animation[]} */
  #celebration = [];

  /** @param {HTMLElement} element @param {Scene} scene @param {Host} host */
  constructor(element, scene, host) {
    this.element = element;
    this.scene = scene;
    this.host = host;
    this.zones = zonesOf(scene.layout, scene.position);
    this.#room = { width: element.clientWidth, height: element.clientHeight };
    this.geometry = this.#measure();
    const { slots, cards, arrow, oneTap, spots } = this;
    fill(element, slots.element, cards.element, arrow, oneTap.element, spots.element);
    bindPointer(this);
    bindFocus(this);
    new ResizeObserver(() => this.fit()).observe(element);
  }

  /**
   * @param {Scene} scene
   * @param {{deal?: boolean, moves?: Move[], still?: boolean}} motion
   */
  show(scene, { deal = false, ...motion }) {
    const changed = deal || fingerprint(scene) !== fingerprint(this.scene);
    this.scene = scene;
    this.zones = zonesOf(scene.layout, scene.position);
    if (changed) {
      this.#stopCelebrating();
      this.hint = this.pointed = this.fanned = null;
      this.oneTap.stop();
      if (!this.dragging) this.held = null;
    }
    this.geometry = this.#measure();
    this.#draw({
      ...motion,
      dealFrom: deal ? homeOf(this.geometry, this.zone("stock")) : undefined,
    });
    if (changed && !this.dragging) this.cards.release();
  }

  /**
   * Pick up the cards from `spot` on, or let go if it is null.
   * @param {Spot | null} spot
   */
  hold(spot) {
    this.held = spot;
    this.oneTap.stop();
    if (!this.dragging) this.cards.release();
    if (this.fanned !== spot?.zone) this.fan(null);
    this.spots.draw(this);
    drawMarks(this);
    this.host.redrawn();
  }

  /** Let the cards of a drag slide back. Releasing the button or finger then does nothing. */
  cancelDrag() {
    if (!this.dragging) return;
    this.dragging = false;
    this.hold(null);
  }

  /** @param {Spot | null} spot */
  point(spot) {
    this.pointed = spot;
    drawMarks(this);
  }

  /** @param {string | null} zone */
  fan(zone) {
    if (zone === this.fanned) return;
    this.fanned = zone;
    this.#draw({});
  }

  /** @param {Board["hint"]} hint */
  suggest(hint) {
    this.hint = hint;
    drawMarks(this);
  }

  /** @returns {number} The milliseconds until the last card is up and the celebration starts. */
  celebrate() {
    if (!pace()) return 0;
    const delay = Math.max(0, this.#arrival - performance.now());
    this.#celebration = celebrate(this, delay);
    return delay;
  }

  /** Lay the cards out anew if the board's size has changed, and return whether it has. */
  fit({ still = true } = {}) {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!width || (width === this.#room.width && height === this.#room.height)) return false;
    this.#room = { width, height };
    this.#stopCelebrating();
    this.show(this.scene, { still });
    return true;
  }

  /** @param {string} id */
  zone(id) {
    return this.zones.find((zone) => zone.id === id) ?? this.zones[0];
  }

  /** @param {Zone} zone */
  givesCards({ kind }) {
    return kind !== "foundation" || this.scene.position.cards_come_back;
  }

  /**
   * The cards from `spot` on, if that is a card which can be picked up.
   * @param {Spot | null} spot
   * @returns {Run | null}
   */
  runAt(spot) {
    if (!spot) return null;
    const zone = this.zone(spot.zone);
    if (!this.givesCards(zone) || !zone.cards[spot.index]) return null;
    return { zone, count: zone.cards.length - spot.index };
  }

  /**
   * The zones that take the cards in hand.
   * @returns {Zone[]}
   */
  get targets() {
    const run = this.runAt(this.held);
    return run ? movesOf(this.scene.legal, run).map((move) => this.zone(destination(move))) : [];
  }

  /** @param {Spot} spot */
  pointOf(spot) {
    return this.cards.at(spot)?.place ?? homeOf(this.geometry, this.zone(spot.zone));
  }

  #measure() {
    const { layout } = this.scene;
    const cardCount = Object.keys(layout.goes_on).length * (layout.twins ? 2 : 1);
    const geometry = measure(layout, cardCount, this.#room, this.options);
    return this.scene.isStudied ? forLooking(geometry, this.zones) : geometry;
  }

  #stopCelebrating() {
    for (const animation of this.#celebration.splice(0)) animation.cancel();
  }

  /** @param {Motion} motion */
  #draw(motion) {
    const { geometry, element } = this;
    element.style.setProperty("--card", `${geometry.width}px`);
    element.style.setProperty("--card-height", `${geometry.height}px`);
    const places = this.zones.flatMap((zone) => placesIn(geometry, zone, zone.id === this.fanned));
    this.slots.draw(this);
    this.#arrival = performance.now() + this.cards.arrange(places, geometry.print, motion);
    this.spots.draw(this);
    drawMarks(this);
    set(element, {
      "data-stock-below": geometry.floor < geometry.bottom,
      "data-fanning": this.fanned !== null,
      "data-movable": this.scene.movable,
    });
    this.host.redrawn();
  }
}

/** @param {Scene} scene */
function fingerprint({ position: { piles, foundations }, movable }) {
  return JSON.stringify([piles, foundations, movable]);
}
