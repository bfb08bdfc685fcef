/** Fetches the position that a panel points at, on the player's way or on another. */

/** @import { Way } from "../protocol.js" */

/**
 * @typedef {object} Place
 * @property {Way} way
 * @property {number} after How many moves have been made.
 */

/** Dragging over the chart must stay within a shared server's message rate. */
const FETCH_GAP_MS = 50;

export class Places {
  /** @type {Place | null} */
  wanted = null;
  /** Whether the next position answers this panel, and not a typed command. */
  isAwaiting = false;
  #isFetching = false;
  #fetch;

  /** @param {(place: Place) => Promise<unknown>} fetch */
  constructor(fetch) {
    this.#fetch = fetch;
  }

  /**
   * Ask for a place, and again for as long as another has been wanted meanwhile.
   * @param {Place} place
   */
  async go(place) {
    this.wanted = place;
    if (this.#isFetching) return;
    this.#isFetching = true;
    /** @type {Place | null} */
    let last = null;
    while (this.wanted && this.wanted !== last) {
      last = this.wanted;
      this.isAwaiting = true;
      await this.#fetch(last);
      this.isAwaiting = false;
      await new Promise((resolve) => setTimeout(resolve, FETCH_GAP_MS));
    }
    this.#isFetching = false;
  }
}
