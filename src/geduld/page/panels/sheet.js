/**
 * A panel whose words are about the cards on the board. On an upright phone it is low, so that
 * the board keeps its room, and opens over the board for as long as the player wants to read.
 */

import { button, el, fill, set } from "../dom.js";
import { t, unbroken } from "../texts.js";
import { Panel } from "./panel.js";

const WORDS = ".finding, .caption";
const SWIPE_PX = 24;

export class Sheet extends Panel {
  #isRaised = false;
  #more = button("", () => this.raise(!this.#isRaised), { icon: "next", class: "more" });
  /** Words that fit need no button, unless there is a chart whose topics it would bring. */
  #watcher = new ResizeObserver(([{ target }]) => {
    const fits = target.scrollHeight <= target.clientHeight;
    set(this.element, { "data-whole": fits && !this.element.querySelector(".topics") });
  });

  /** @param {string} name @param {() => void} onClose */
  constructor(name, onClose = () => {}) {
    super(name, () => {
      this.raise(false);
      this.showSteps(false);
      onClose();
    });
    this.element.classList.add("sheet");
    this.#more.id = `${name}-more`;
    const isOnWords = (/** @type {Event} */ { target }) =>
      isShown(this.#more) && target instanceof Element && target.closest(WORDS) !== null;
    let pressedAt = 0;
    this.element.addEventListener("pointerdown", ({ clientY }) => {
      pressedAt = clientY;
    });
    this.element.addEventListener("pointerup", (event) => {
      const moved = event.clientY - pressedAt;
      if (isOnWords(event) && Math.abs(moved) >= SWIPE_PX) this.raise(moved < 0);
    });
    this.element.addEventListener("click", (event) => {
      const isTap = Math.abs(event.clientY - pressedAt) < SWIPE_PX;
      if (isOnWords(event) && isTap) this.raise(!this.#isRaised);
    });
  }

  /**
   * The sheet's words, with the button that shows them whole.
   * @param {string[]} paragraphs
   */
  words(paragraphs) {
    const told = paragraphs.filter(Boolean).map((text) => el("p", {}, unbroken(text)));
    const label = t("web.sheet.words");
    this.raise(this.#isRaised);
    const attributes = { class: "finding", tabindex: 0, role: "group", "aria-label": label };
    const finding = el("div", attributes, ...told);
    this.#watcher.disconnect();
    this.#watcher.observe(finding);
    return [finding, this.#more];
  }

  /** @param {boolean} is */
  raise(is) {
    this.#isRaised = is;
    set(this.element, { "data-raised": is });
    set(this.#more, { "aria-expanded": is });
    const label = this.#more.lastElementChild;
    if (label) fill(label, t(is ? "web.sheet.less" : "web.sheet.more"));
    if (!is) this.element.querySelector(".finding")?.scrollTo(0, 0);
  }

  /**
   * The low sheet has room for its words or for the move in view, not for both.
   * @param {boolean} is
   */
  showSteps(is) {
    set(this.element, { "data-stepping": is });
    this.raise(false);
  }
}

/** @param {HTMLElement} element */
function isShown(element) {
  return element.offsetWidth > 0 && getComputedStyle(element).visibility === "visible";
}
