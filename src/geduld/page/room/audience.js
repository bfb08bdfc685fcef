/** Who will hear what is typed into the chat box. It never becomes everyone by itself. */

import { el, refill, set } from "../dom.js";
import { model } from "../model.js";
import { t } from "../texts.js";

/** An audience is a player's name, or one of these, which no player can be called. */
export const EVERYONE = "*";
export const UNDECIDED = "?";

/** `tell NAME` and `teile NAME mit`, and what other chats have for them. */
const TELL =
  /^\s*(?:(?:\/?(?:tell|teile)|\/(?:w|whisper|msg))[,:]?\s+|@)([^\s,:*?]+)[,:]*(?:\s+mit[,:]?(?!\S))?\s*/i;

export class Audience {
  chosen = EVERYONE;
  element = el("select", { id: "chat-to" });
  #box;
  /** @type {string | undefined} The word after the draft's `tell`, if the player says it is no name. */
  #noName;
  /** @type {string[]} */
  #names = [];

  /** @param {HTMLInputElement} box @param {() => void} onChoice */
  constructor(box, onChoice) {
    this.#box = box;
    box.addEventListener("input", () => {
      if (TELL.exec(box.value)?.[1] !== this.#noName) this.#noName = undefined;
      this.draw();
    });
    this.element.addEventListener("change", () => {
      this.chosen = this.element.value;
      this.#noName = TELL.exec(box.value)?.[1];
      onChoice();
    });
  }

  /** What sending the box's content would say, and to whom. */
  get message() {
    const told = this.#noName ? null : TELL.exec(this.#box.value);
    return { to: told?.[1] ?? this.chosen, text: this.#box.value.slice(told?.[0].length) };
  }

  /**
   * Take up a private conversation. If that interrupts a draft or another conversation, the next
   * line could be meant for either, and the player has to choose.
   * @param {string} name
   */
  turnTo(name) {
    if (name === this.chosen) return;
    this.chosen = this.chosen === EVERYONE && !this.#box.value.trim() ? name : UNDECIDED;
  }

  /** "Everyone" means other people at another table, so a draft needs a new choice. */
  changeTable() {
    if (this.chosen === EVERYONE && this.#box.value.trim()) this.chosen = UNDECIDED;
  }

  /** Empty the box. The next line goes where this one went. */
  clear() {
    this.chosen = this.message.to;
    this.#box.value = "";
    this.#noName = undefined;
  }

  /** @param {string[]} names While the list may be open, it only grows at its end. */
  offer(names) {
    const shown = document.activeElement === this.element ? this.#names : [];
    this.#names = [...new Set([...shown, ...names])];
    this.draw();
  }

  draw() {
    const { to } = this.message;
    const options = [...new Set([EVERYONE, ...this.#names, to])].map((value) =>
      el("option", { value, disabled: value === UNDECIDED }, label(value)),
    );
    refill(this.element, ...options);
    if (this.element.value !== to) this.element.value = to;
    set(this.element, { "data-private": to !== EVERYONE, "aria-invalid": to === UNDECIDED });
  }
}

/** @param {string} audience */
function label(audience) {
  const { table } = model.state;
  if (audience === UNDECIDED) return t("web.chat.choose");
  if (audience !== EVERYONE) return t("web.chat.only", { name: audience });
  return table === null ? t("web.chat.lobby") : t("web.chat.table", { number: table });
}
