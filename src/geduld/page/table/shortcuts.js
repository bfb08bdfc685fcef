/** The keys that work anywhere outside text fields and dialogs. */

/** @import { Name } from "./commands.js" */

import { pressKey } from "../board/keyboard.js";
import { part } from "../dom.js";
import { dismiss } from "../messages.js";
import { command } from "./commands.js";
import { board } from "./table.js";

/** @type {Record<string, Name>} */
const COMMAND_KEYS = {
  z: "undo",
  y: "redo",
  e: "rest",
  s: "shuffle",
  h: "hint",
  w: "winnable",
  m: "menu",
  n: "new",
  c: "chat",
  "/": "console",
  ":": "console",
  "?": "keys",
};

/** These keys belong to whichever control has the focus. */
const WALKING = /^(arrow|home|end)/;
const MAY_REPEAT = /^(arrow|z$|y$|tab$)/;
const OTHER_ALPHABET = /^(?!\p{Script=Latin})[\p{L}\p{M}]$/u;

export function mountShortcuts() {
  addEventListener("keydown", (event) => {
    const { target } = event;
    if (!board || !(target instanceof Element) || event.altKey || event.defaultPrevented) return;
    if (target.closest("dialog[open], textarea, input:not([type=range])")) return;
    const key = keyOf(event);
    const isOnBoard = target.closest("#board") !== null;
    if (key === "enter" && !isOnBoard) return;
    if (WALKING.test(key) && !isOnBoard && target !== document.body) return;
    if (event.repeat && !MAY_REPEAT.test(key)) return event.preventDefault();
    if (press(key)) event.preventDefault();
  });
}

/**
 * The key's name in lower case. Of the keys with Ctrl, only undo and redo are ours.
 * @param {KeyboardEvent} event
 */
function keyOf(event) {
  const key = latinKey(event).toLowerCase();
  if (!event.ctrlKey && !event.metaKey) return key === " " ? "enter" : key;
  if (key === "z") return event.shiftKey ? "y" : "z";
  return key === "y" ? "y" : "";
}

/**
 * A key counts by its place on the keyboard if the layout has no Latin letter there, as in
 * Russian, or needs Shift for its digits, as in French.
 * @param {KeyboardEvent} event
 */
function latinKey({ key, code, shiftKey }) {
  const isDigit = code.startsWith("Digit") && !shiftKey;
  return isDigit || (code.startsWith("Key") && OTHER_ALPHABET.test(key)) ? code.slice(-1) : key;
}

/** @param {string} key */
function press(key) {
  if (key === "escape" && !board.held) dismiss();
  if (key === "o") part("message").querySelector("button")?.focus();
  else if (key in COMMAND_KEYS) {
    const { offered, run } = command(COMMAND_KEYS[key]);
    board.cancelDrag();
    if (offered) run();
  } else return document.body.dataset.view === "table" && pressKey(board, key);
  return true;
}
