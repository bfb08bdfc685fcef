/**
 * Playing a card with one tap.
 *
 * That tap looks just like the first of "a card and then its target". So it takes the card in hand,
 * and the card leaves by itself only if no target follows while an arrow grows towards its place.
 */

/** @import { Move } from "../protocol.js" */
/** @import { Board } from "./board.js" */
/** @import { Aim } from "./hand.js" */

import { pace } from "../appearance.js";
import { fill, svg } from "../dom.js";
import { moveTo, plainMove } from "./choice.js";
import { play, runOf, tap } from "./hand.js";
import { curve } from "./marks.js";

/** The pause is short for a player who let the last one run out, and so plays by single taps. */
const PAUSE_MS = { long: 1400, short: 700 };
/** A finger that comes down this soon after the card has left was on its way to a target. */
const REACTION_MS = 400;
/** For so long after the cards have shifted, a tap may be meant for the card that lay there. */
const SHIFT_MS = 1500;

export class OneTap {
  element = svg("svg", { class: "course", "aria-hidden": true });
  #board;
  #shifted = Number.NEGATIVE_INFINITY;
  #pauseMs = PAUSE_MS.long;
  /** @type {Animation | null} */
  #pause = null;
  /** @type {{move: Move, time: number} | null} The move that a tap has just made. */
  #made = null;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => this.stop(), true);
  }

  /**
   * @param {Aim | null} aim
   * @param {boolean} atOnce Whether the player has chosen to do without the pause.
   */
  tap(aim, atOnce) {
    const board = this.#board;
    const late = this.#made && performance.now() - this.#made.time < REACTION_MS && this.#made.move;
    this.#made = null;
    if (aim && late && moveTo([late], board.zone(aim.zone))) {
      this.#pauseMs = PAUSE_MS.long;
      return;
    }
    const isSure = (atOnce || !late) && performance.now() - this.#shifted >= SHIFT_MS;
    const run = aim && !board.held && isSure && runOf(board, aim);
    const move = run && plainMove(board.scene, run);
    if (move && atOnce) return this.#play(move);
    const done = tap(board, aim);
    if (move) this.#wait(move);
    return done;
  }

  noteShift() {
    this.#shifted = performance.now();
  }

  /** Leave the card in hand. */
  stop() {
    this.#pause?.cancel();
    this.#pause = null;
    fill(this.element);
  }

  /** @param {Move} move */
  #wait(move) {
    const path = { d: curve(this.#board, move), pathLength: 1 };
    fill(this.element, svg("path", { ...path, class: "edge" }), svg("path", path));
    const growth = pace() ? { strokeDashoffset: [1, 0] } : null;
    const pause = this.element.animate(growth, { id: "one-tap", duration: this.#pauseMs });
    [this.#pause, this.#pauseMs] = [pause, PAUSE_MS.long];
    pause.onfinish = () => this.#board.host.inTurn(() => this.#pause === pause && this.#play(move));
  }

  /** @param {Move} move */
  #play(move) {
    this.#pauseMs = PAUSE_MS.short;
    this.#made = { move, time: performance.now() };
    return play(this.#board, move);
  }
}
