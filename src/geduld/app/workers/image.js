/**
 * Keeps an image of Python's memory, taken just after Geduld was imported. Starting from it skips
 * Python's own start and all imports. It is only a short cut: without it, the app starts as usual.
 *
 * Half of that memory is blank, and costs nothing as long as nobody writes to it. So the image
 * holds only Pyodide's own notes and the pieces that are in use, and is read straight into place.
 */

/** One cache for each copy of the app on a host, and in it one entry for this version. */
const CACHE = `image of ${new URL("../../../", import.meta.url).pathname}`;
const KEY = new URL("../../memory", import.meta.url).href;
/** With less room than this, all of it is left to the player's games. */
const LEAST_ROOM = 300e6;
const PIECE = 1 << 14;
const READ_AT_ONCE = 1 << 18;

/**
 * @typedef {object} Image
 * @property {Uint8Array} notes What Pyodide takes for its snapshot. `fill` fills this too.
 * @property {(memory: ArrayBuffer) => Promise<void>} fill
 */

/** @returns {Promise<Image | undefined>} */
export async function loadImage() {
  const stored = await globalThis.caches?.match(KEY, { cacheName: CACHE }).catch(() => {});
  if (!stored?.body) return undefined;
  const { body, headers } = stored;
  const [notes, used] = [new Uint8Array(Number(headers.get("Notes"))), headers.get("Used") ?? ""];
  const fill = async (/** @type {ArrayBuffer} */ memory) => {
    const pieces = piecesOf(memory);
    if (pieces.length < used.length) throw new Error("The image is too large.");
    for (const [n, piece] of pieces.entries()) if (used[n] !== "1" && isUsed(piece)) piece.fill(0);
    await pour(body, [notes, ...pieces.filter((_, n) => used[n] === "1")]);
  };
  return { notes, fill };
}

/** Takes the image at once, and stores it in the background. @param {any} pyodide */
export async function keepImage(pyodide) {
  try {
    const [notes, pieces] = [notesOf(pyodide), piecesOf(pyodide._module.HEAP8.buffer)];
    const used = pieces.map(isUsed);
    const image = new Response(new Blob([notes, ...pieces.filter((_, n) => used[n])]), {
      headers: { Notes: `${notes.length}`, Used: used.map(Number).join("") },
    });
    await dropImage();
    const { quota = 0, usage = 0 } = await navigator.storage.estimate();
    if (quota - usage > LEAST_ROOM) await (await caches.open(CACHE)).put(KEY, image);
  } catch {
    // The next start tries again.
  }
}

/**
 * This deletes the entries one by one, because a full disk has no room to note that a cache is gone.
 * @returns {Promise<boolean>} Whether there was an image.
 */
export async function dropImage() {
  try {
    const cache = await caches.open(CACHE);
    const deleted = await Promise.all((await cache.keys()).map((key) => cache.delete(key)));
    return deleted.includes(true);
  } catch {
    return false;
  }
}

/**
 * Pyodide's snapshot without the copy of the memory that it would end in.
 * @param {any} pyodide
 * @returns {Uint8Array<ArrayBuffer>}
 */
function notesOf(pyodide) {
  const memory = pyodide._module.HEAP8;
  pyodide._module.HEAP8 = new Int8Array();
  try {
    return pyodide.makeMemorySnapshot();
  } finally {
    pyodide._module.HEAP8 = memory;
  }
}

/** @param {ArrayBuffer} memory */
function piecesOf(memory) {
  const length = memory.byteLength / PIECE;
  return Array.from({ length }, (_, n) => new Uint8Array(memory, n * PIECE, PIECE));
}

/** @param {Uint8Array} piece */
function isUsed({ buffer, byteOffset }) {
  const words = new Int32Array(buffer, byteOffset, PIECE / 4);
  for (let n = 0; n < words.length; n++) if (words[n]) return true;
  return false;
}

/** Fill the targets in turn. @param {ReadableStream} body @param {Uint8Array[]} targets */
async function pour(body, targets) {
  const reader = readerOf(body);
  let chunk = new Uint8Array(READ_AT_ONCE).subarray(0, 0);
  for (let target of targets) {
    while (target.length) {
      if (!chunk.length) chunk = (await reader.read(new Uint8Array(chunk.buffer))).value;
      if (!chunk?.length) throw new Error("The image is cut short.");
      const count = Math.min(chunk.length, target.length);
      target.set(chunk.subarray(0, count));
      [target, chunk] = [target.subarray(count), chunk.subarray(count)];
    }
  }
}

/**
 * A reader that uses one buffer again and again. Older Safari has only the plain kind.
 * @param {ReadableStream} body
 * @returns {{read: (room: Uint8Array<ArrayBuffer>) => Promise<any>}}
 */
function readerOf(body) {
  try {
    return body.getReader({ mode: "byob" });
  } catch {
    return body.getReader();
  }
}
