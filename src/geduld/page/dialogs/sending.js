/** Hands a text to other people: through the phone's share sheet, or through the clipboard. */

import { button, fill } from "../dom.js";
import { say } from "../messages.js";
import { model } from "../model.js";
import { t } from "../texts.js";
import { transport } from "../transport/transport.js";

const COPIED_MS = 2500;

/** @param {string} rest What follows Geduld's address. */
export function linkTo(rest) {
  return new URL(location.pathname, location.href).href + rest;
}

/** Whether this is the table of somebody's own computer, which nobody else can reach. */
export function isOwnTable() {
  return !model.hello.shared && !transport.openAbout;
}

/**
 * The buttons that pass an element's text on. The first opens the share sheet, if there is one.
 * @param {HTMLElement} source
 * @param {{id: string, send: string, copy: string, ready?: () => Promise<unknown>}} how `ready`
 *   settles once the element has its latest text.
 */
export function sendButtons(source, { id, send, copy, ready }) {
  const primary = { class: "button primary", id };
  if (!("share" in navigator)) return [copyButton(source, copy, primary, ready)];
  const share = async () => {
    await ready?.();
    await navigator.share({ text: textOf(source) }).catch((error) => {
      if (error.name !== "AbortError") other.click();
    });
  };
  const other = copyButton(source, t("web.records.copy"), { id: `${id}-copy` }, ready);
  return [other, button(send, share, primary)];
}

/**
 * If the browser allows no copying, the text is left selected.
 * @param {HTMLElement} source
 * @param {import("../dom.js").Attributes} attributes
 * @param {() => Promise<unknown>} [ready]
 */
export function copyButton(source, label = t("web.records.copy"), attributes = {}, ready) {
  const copy = button(
    label,
    async () => {
      await ready?.();
      if (!(await copied(source))) return say(t("web.records.copy_by_hand"), { tone: "refusal" });
      fill(copy, t("web.records.copied"));
      setTimeout(() => fill(copy, label), COPIED_MS);
    },
    attributes,
  );
  return copy;
}

/** Over plain HTTP there is no `clipboard`, but the selection can be copied. */
async function copied(/** @type {HTMLElement} */ source) {
  try {
    await navigator.clipboard.writeText(textOf(source));
    return true;
  } catch {
    if (isField(source)) source.select();
    else getSelection()?.selectAllChildren(source);
    return document.execCommand("copy");
  }
}

/** @param {HTMLElement} source */
function textOf(source) {
  return isField(source) ? source.value : (source.textContent ?? "");
}

/** @param {HTMLElement} source @returns {source is HTMLInputElement | HTMLTextAreaElement} */
function isField(source) {
  return "select" in source;
}
