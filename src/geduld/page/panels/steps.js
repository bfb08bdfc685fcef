/** The buttons for stepping through a game, or along the ways that part at a mistake. */

/** @import { Reach, Way } from "../protocol.js" */
/** @import { Places } from "./places.js" */

import { choice } from "../dialogs/dialog.js";
import { el, iconButton, refill } from "../dom.js";
import { t } from "../texts.js";

/** @typedef {{played: Reach, better?: Reach | null, guess?: Reach | null}} Ways */

/** A guess is long, and only its end matters. */
const PAUSE_MS = { played: 900, better: 900, guess: 550 };
/** A guess begins with some words, which need time to be read. */
const FIRST_PAUSE_MS = 2200;

export class Steps {
  /** @type {Ways} */
  #ways = { played: [0, 0] };
  #name;
  #places;
  #onStep;
  #toggle = el("span");
  #timer = 0;

  /**
   * @param {string} name The controls' ids begin with it.
   * @param {Places} places
   * @param {(isStepping: boolean) => void} onStep The player has stepped, or chosen a way.
   */
  constructor(name, places, onStep) {
    this.#name = name;
    this.#onStep = onStep;
    this.#places = places;
  }

  get isPlaying() {
    return this.#timer !== 0;
  }

  /** @param {Ways} ways The first and the last position of each. */
  limit(ways) {
    this.#ways = ways;
    this.pause();
  }

  /** The choice between the ways. @param {string} better What to call the coach's. */
  choice(better) {
    if (!this.#ways.better) return null;
    /** @type {[Way, string][]} */
    const ways = [
      ["played", t("web.ways.played")],
      ["better", better],
      ["guess", t("web.ways.guess")],
    ];
    return choice(
      `${this.#name}-way`,
      t("web.ways.legend"),
      ways.filter(([way]) => this.#ways[way]),
      this.#places.wanted?.way ?? "played",
      (way) => this.follow(/** @type {Way} */ (way)),
    );
  }

  buttons() {
    const stepper = (/** @type {string} */ icon, /** @type {string} */ label, by = 1) =>
      iconButton(icon, label, () => this.step(by), {
        id: `${this.#name}-${icon}`,
        "data-repeats": true,
      });
    const isMistake = !!this.#ways.better;
    return [
      stepper("previous", t("web.step_back"), -1),
      isMistake && this.#toggle,
      stepper("next", t("web.step_on")),
      isMistake && stepper("finish", t("web.ways.to_end"), Number.POSITIVE_INFINITY),
    ];
  }

  /** @param {number} by */
  step(by) {
    this.pause();
    if (by > 0) this.#leaveStandstill();
    this.#goTo((this.#places.wanted?.after ?? 0) + by);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#drawToggle();
  }

  /**
   * A guess plays by itself. From the end of one of the other ways the table goes to the end of
   * the second, so that they can be compared.
   * @param {Way} way
   */
  follow(way) {
    const { wanted } = this.#places;
    this.pause();
    const [first, last] = this.#reach();
    const isPair = way !== "guess" && wanted?.way !== "guess";
    const wasAtEnd = isPair && wanted?.after === last && last > first;
    this.#places.go({ way, after: this.#reach(way)[wasAtEnd ? 1 : 0] });
    this.#onStep(way !== "played");
    if (way === "guess") this.#playIn(FIRST_PAUSE_MS);
  }

  /** A mistake that is only a deal has no step to show, so going on means the better plan. */
  #leaveStandstill() {
    const { played, better } = this.#ways;
    const radio = document.getElementById(`${this.#name}-way-better`);
    const isStill = this.#places.wanted?.way === "played" && played[0] === played[1];
    if (!isStill || !better || !(radio instanceof HTMLInputElement)) return;
    radio.checked = true;
    this.#places.wanted = { way: "better", after: better[0] - Number(better[0] > played[0]) };
  }

  #play() {
    this.#leaveStandstill();
    const [first, last] = this.#reach();
    const { way = "played", after = 0 } = this.#places.wanted ?? {};
    this.#goTo(after === last ? first : after + 1);
    if (this.#places.wanted?.after === last || document.hidden) this.pause();
    else this.#playIn(PAUSE_MS[way]);
  }

  /** @param {number} delay */
  #playIn(delay) {
    this.#timer = setTimeout(() => this.#play(), delay);
    this.#drawToggle();
  }

  #drawToggle() {
    const name = this.#timer ? "pause" : "play";
    const press = () => (this.#timer ? this.pause() : this.#play());
    const label = t(`web.solution.${name}`);
    refill(this.#toggle, iconButton(name, label, press, { id: `${this.#name}-play` }));
  }

  /** @param {number} after */
  #goTo(after) {
    const { wanted } = this.#places;
    const [first, last] = this.#reach();
    if (wanted) this.#places.go({ ...wanted, after: Math.max(first, Math.min(last, after)) });
    this.#onStep(true);
  }

  /** @returns {Reach} */
  #reach(way = this.#places.wanted?.way ?? "played") {
    return this.#ways[way] ?? this.#ways.played;
  }
}
