/**
 * Lets a newer version in: at the start, or between two games if the player agrees. The page is
 * never reloaded under a game, or with moves that are not saved.
 */

import { setStanding } from "../messages.js";
import { model, onNewPosition } from "../model.js";
import { t } from "../texts.js";
import { hasUnsavedMoves } from "./keeping.js";
import { HOME } from "./places.js";

const TAKE_OVER_MS = 3000;

/** @type {ServiceWorkerRegistration | undefined} */
let followed;
let isOffered = false;

/**
 * Change to a version that has arrived since the last start. In that case this never returns. If
 * the new version is too slow to take over, this visit stays with the old one.
 */
export async function takeWaitingUpdate() {
  const waiting = (await registration())?.waiting;
  if (!waiting || !navigator.serviceWorker.controller) return;
  const hasTakenOver = await new Promise((resolve) => {
    setTimeout(resolve, TAKE_OVER_MS, false);
    navigator.serviceWorker.oncontrollerchange = () => resolve(true);
    waiting.postMessage("take over");
  });
  if (hasTakenOver) await new Promise(() => location.reload());
}

export function mountUpdates() {
  onNewPosition(offer);
  // A phone keeps an app open for weeks, and the browser itself looks only when a page loads.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) followed?.update().catch(() => {});
  });
}

/** @param {ServiceWorkerRegistration} registered One that has stored a version already. */
export function followUpdates(registered) {
  followed = registered;
  const follow = () => registered.installing?.addEventListener("statechange", offer);
  registered.onupdatefound = follow;
  follow();
  offer();
}

/** Whether a newer version is stored, and a new start would lose nothing. */
export function isUpdateReady() {
  return Boolean(followed?.waiting) && !hasUnsavedMoves();
}

/** @returns {[string, () => unknown][]} The offer to update, if this is a moment for it. */
export function updateOffers() {
  const isDue = isUpdateReady() && !model.state.game?.under_way;
  return isDue ? [[t("web.app.update"), () => location.reload()]] : [];
}

export async function registration() {
  const found = await navigator.serviceWorker?.getRegistration(HOME).catch(() => undefined);
  return found?.scope === HOME.href ? found : undefined;
}

function offer() {
  const offers = updateOffers();
  const isDue = offers.length > 0;
  if (isDue === isOffered) return;
  isOffered = isDue;
  setStanding("update", isDue ? { text: t("web.app.update_ready"), offers } : null);
}
