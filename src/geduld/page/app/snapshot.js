/**
 * The last table, kept so that it can be drawn while Python starts. Moves made on it wait in the
 * host's inbox. Each names its revision, so none is played on cards that lie differently.
 */

/** @import { Receiver } from "../transport/types.js" */

import { announce } from "../messages.js";
import { RELEASE, recall, remember } from "./places.js";

const KINDS = ["hello", "settings", "state"];

/** @type {Record<string, any>} The last event of each kind, and all layouts as one. */
const events = { layouts: { type: "layouts", games: [] } };
/** @type {string | undefined} */
let shownRevision;
let isKept = true;

/** @param {Receiver} receiver @returns {boolean} Whether there was a table to show. */
export function showSnapshot(receiver) {
  const { release, hello, layouts, settings, state } = recall("table") ?? {};
  if (release !== RELEASE.href || !state?.game) return false;
  const atRest = { ...state, cause: "sync", moves: [], text: "" };
  shownRevision = state.revision;
  for (const event of [hello, layouts, settings, atRest]) receiver.event(event);
  return true;
}

/**
 * If the host's first state is the one on show, it is no news. Otherwise the table would drop the
 * card that the player has chosen meanwhile.
 * @param {any} event
 */
export function afterSnapshot(event) {
  if (event.type !== "state") return event;
  const isOnShow = event.revision === shownRevision;
  shownRevision = undefined;
  if (!isOnShow) return event;
  announce(event.text);
  return { ...event, cause: "sync" };
}

/** Whether a table has ever been saved on this device, by any version. */
export function hasSavedTable() {
  return recall("table") !== null;
}

/** @param {any} event */
export function noteForSnapshot(event) {
  if (event.type === "layouts") events.layouts.games.push(...event.games);
  if (!KINDS.includes(event.type)) return;
  events[event.type] = event;
  isKept = false;
}

/** Call this when all that has been noted is saved. */
export function keepSnapshot() {
  if (isKept || !events.state) return;
  isKept = true;
  remember("table", { release: RELEASE.href, ...events });
}
