/** Loads the dialogs and panels, which the first cards should not have to wait for. */

import { on } from "./connection.js";
import { say } from "./messages.js";
import { t } from "./texts.js";
import { transport } from "./transport/transport.js";

/** @typedef {typeof import("./dialogs-and-panels.js")} Parts */

let hasFailed = false;

/**
 * Some browsers remember a failed import for as long as the page lives, and only a reload fetches
 * it again. When a server is back, nothing is lost by that: the game is there, and no dialog can
 * have been open.
 */
export function mountDeferred() {
  let wasOffline = false;
  on("link", ({ status }) => {
    if (hasFailed && wasOffline && status === "online") location.reload();
    wasOffline = status === "offline";
  });
}

/** @returns {Promise<Parts | null>} Null if the host could not be reached. */
export function loadParts() {
  return import("./dialogs-and-panels.js").catch((error) => {
    if (!(error instanceof TypeError)) throw error;
    hasFailed = true;
    return null;
  });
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
