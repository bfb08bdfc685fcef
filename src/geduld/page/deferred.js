/** Loads the dialogs and panels, which the first cards should not have to wait for. */

import { on } from "./connection.js";
import { el, part } from "./dom.js";
import { say } from "./messages.js";
import { t } from "./texts.js";
import { transport } from "./transport/transport.js";

/** @typedef {typeof import("./dialogs-and-panels.js")} Parts */

let hasFailed = false;
/** @type {Promise<unknown> | undefined} */
let styles;

/**
 * Fetch the dialogs and panels as soon as the player has touched the page.
 *
 * Some browsers remember a failed import for as long as the page lives, and only a reload fetches
 * it again. When a server is back, nothing is lost by that: the game is there, and no dialog can
 * have been open.
 */
export function mountDeferred() {
  for (const type of ["pointerup", "keyup"]) addEventListener(type, loadParts, { once: true });
  let wasOffline = false;
  on("link", ({ status }) => {
    if (hasFailed && wasOffline && status === "online") location.reload();
    wasOffline = status === "offline";
  });
}

/** @returns {Promise<Parts | null>} Null if the host could not be reached. */
export async function loadParts() {
  try {
    return (await Promise.all([import("./dialogs-and-panels.js"), loadStyles()]))[0];
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    hasFailed = true;
    return null;
  }
}

/** Load the style sheets of the dialogs and panels. As in `fetch`, a failure is a TypeError. */
export function loadStyles() {
  styles ??= new Promise((resolve, reject) => {
    const href = new URL("styles/deferred.css", import.meta.url).href;
    const link = el("link", { rel: "stylesheet", href });
    link.onload = resolve;
    link.onerror = () => reject(new TypeError(`${href} did not load.`));
    part("last-styles").before(link);
  });
  return styles;
}

/**
 * Make an action that needs the dialogs and panels, if only to show the host's answer.
 * @param {(parts: Parts) => unknown} use
 */
export const withParts = (use) => async () => {
  const parts = await loadParts();
  if (parts) return use(parts);
  const isOnline = document.body.dataset.link === "online";
  const obstacle = isOnline ? await transport.whyNotReload?.() : t("web.link.not_sent");
  if (obstacle) return say(obstacle, { tone: "refusal" });
  return say(t("web.unloaded.part"), {
    tone: "refusal",
    offers: [[t("web.unloaded.reload"), () => location.reload()]],
  });
};
