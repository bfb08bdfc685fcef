/**
 * One tab plays at a time. A browser without Web Locks starts every tab, and the storage itself
 * turns away those that are out of date.
 */

import { STORAGE_NAME } from "./places.js";

/** The page that a reload replaces may hold the lock a moment longer. */
const RELOAD_MS = 700;
/** A tab holds this lock while it has moves that it is still trying to save. */
const UNSAVED = `${STORAGE_NAME} unsaved`;

/** @type {(() => void) | undefined} */
let releaseUnsaved;

/**
 * @param {() => void} onLost Called when another tab takes over.
 * @returns {Promise<boolean>} False if another tab is playing.
 */
export function claimTable(onLost) {
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve(true);
    let isHeld = false;
    const hold = () => {
      isHeld = true;
      resolve(true);
      return new Promise(() => {});
    };
    const patience = new AbortController();
    setTimeout(() => isHeld || patience.abort(), RELOAD_MS);
    navigator.locks
      .request(STORAGE_NAME, { ifAvailable: true }, (lock) => lock && hold())
      .then(() => navigator.locks.request(STORAGE_NAME, { signal: patience.signal }, hold))
      // With storage blocked there are no locks either, and nothing to overwrite.
      .catch(({ name }) => (isHeld ? onLost() : resolve(name === "SecurityError")));
  });
}

/** Let other tabs know whether this one has moves left to save. @param {boolean} isUnsaved */
export function tellTabs(isUnsaved) {
  releaseUnsaved?.();
  if (!isUnsaved) return;
  const saved = new Promise((resolve) => {
    releaseUnsaved = () => resolve(undefined);
  });
  navigator.locks?.request(UNSAVED, { mode: "shared" }, () => saved).catch(() => {});
}

export async function isUnsavedElsewhere() {
  const locks = await navigator.locks?.query().catch(() => undefined);
  return locks?.held?.some(({ name }) => name === UNSAVED) === true;
}

/** Stop the tab that is playing, and start afresh from what it has saved. */
export async function takeOver() {
  await navigator.locks?.request(STORAGE_NAME, { steal: true }, () => {});
  location.reload();
}
