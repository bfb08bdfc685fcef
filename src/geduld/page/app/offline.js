/** Has the service worker store the app, keeps trying until that is done, and says if it is not. */

import { setStanding } from "../messages.js";
import { t } from "../texts.js";
import { HOME, RELEASE } from "./places.js";
import { followUpdates, registration } from "./updates.js";

/** @typedef {"stored" | "storing" | "unstored" | "unstorable"} Storing */

const RETRY_MS = { first: 5000, longest: 600_000 };
/** A browser may end the service worker before it has answered. */
const PATIENCE_MS = { check: 10_000, repair: 300_000 };
/** With these, the browser says that it will not store this page, however often it is asked. */
const REFUSALS = ["SecurityError", "NotSupportedError"];

/** @type {Storing} How the last attempt ended. */
let outcome = "storing";
let isTrying = false;
let retryMs = RETRY_MS.first;
let retry = 0;

/** Called once the table is up, so that storing the app does not compete with the first start. */
export function mountOffline() {
  addEventListener("online", keepStored);
  document.addEventListener("visibilitychange", () => document.hidden || keepStored());
  keepStored();
}

/** Looks at the stored files, because a browser can delete them at any time. */
export async function howStored() {
  if (await askWorker("check")) return "stored";
  if (outcome !== "stored") return outcome;
  keepStored();
  return "unstored";
}

/** Whether the page would come back if it were loaded anew. */
export async function canStartAgain() {
  if (await askWorker("check")) return true;
  const answer = await fetch(HOME, { method: "HEAD", cache: "no-store" }).catch(() => undefined);
  return answer?.ok === true;
}

async function keepStored() {
  if (isTrying) return;
  isTrying = true;
  clearTimeout(retry);
  const before = outcome;
  outcome = await store().catch(({ name }) =>
    REFUSALS.includes(name) ? "unstorable" : "unstored",
  );
  isTrying = false;
  if (outcome !== "unstored") {
    retryMs = RETRY_MS.first;
    return setStanding("offline", null);
  }
  if (before !== outcome) setStanding("offline", { text: t("web.app.unstored") });
  retry = setTimeout(keepStored, retryMs);
  retryMs = Math.min(retryMs * 2, RETRY_MS.longest);
}

/** @returns {Promise<Storing>} */
async function store() {
  const known = await registration();
  const registered = known?.active
    ? known
    : await navigator.serviceWorker?.register(new URL("service-worker.js", HOME));
  if (!registered) return "unstorable";
  if (!registered.active) await settled(registered.installing ?? registered.waiting);
  if (!registered.active) return "unstored";
  followUpdates(registered);
  return (await askWorker("repair")) ? "stored" : "unstored";
}

/** Wait until a new worker is in office, or has failed. @param {ServiceWorker | null} worker */
async function settled(worker) {
  while (worker && !["activated", "redundant"].includes(worker.state))
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
}

/**
 * @param {"check" | "repair"} task
 * @returns {Promise<boolean>} Whether every file of the app is stored afterwards.
 */
async function askWorker(task) {
  const active = (await registration())?.active;
  if (!active) return false;
  const { port1, port2 } = new MessageChannel();
  active.postMessage({ task, folder: RELEASE.href }, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, PATIENCE_MS[task], false);
  });
}
