/**
 * Finds out whether the device is almost full, by writing something and deleting it again. The
 * quota that a browser reports says nothing about that: it is the same on a full device.
 */

import { STORAGE_NAME } from "./places.js";

const CACHE = `trial of ${STORAGE_NAME}`;
const TRIAL_BYTES = 2 ** 21;
/** The most that `getRandomValues` fills at once. */
const PART_BYTES = 2 ** 16;
/** Chromium gives the second if the disk itself is full. */
const NO_ROOM = ["QuotaExceededError", "UnknownError"];

export async function isAlmostFull() {
  try {
    await (await caches.open(CACHE)).put("trial", new Response(noise()));
    return false;
  } catch (error) {
    return error instanceof DOMException && NO_ROOM.includes(error.name);
  } finally {
    await globalThis.caches?.delete(CACHE).catch(() => {});
  }
}

/** Bytes that no browser can compress. */
function noise() {
  const part = () => crypto.getRandomValues(new Uint8Array(PART_BYTES));
  return new Blob(Array.from({ length: TRIAL_BYTES / PART_BYTES }, part));
}
