/**
 * The worker that hosts the table. It hands the page's letters to `geduld.app.host`, and holds
 * back whatever Python sends until all that Python has stored by then is on the disk.
 *
 * To Python's letters it adds `downloaded`, `storage` with the outcome of each save, and
 * `unreadable`, after which it waits until the page sends `startEmpty`.
 */

import { dropImage } from "./image.js";
import { startPython } from "./python.js";
import { FolderStorage } from "./storage.js";

const MODULE = "geduld.app.host";
const HOME = "/data";
const SAVE_AGAIN_MS = 3000;

/** @type {Promise<any> | undefined} */
let host;
let goOnWithoutGames = () => {};

self.onmessage = async ({ data: { start, startEmpty, bytes, ...letter } }) => {
  if (start) host = startHost(start).catch(reportFailure);
  else if (startEmpty) goOnWithoutGames();
  else (await host)?.receive(JSON.stringify(letter), bytes);
};

/** @param {{pythonFolder: string, storageName: string, showsProgress: boolean}} settings */
async function startHost({ pythonFolder, storageName, showsProgress }) {
  const storage = new FolderStorage(storageName);
  const onBytes = (/** @type {number} */ bytes) => postMessage([{ kind: "downloaded", bytes }]);
  const options = { onBytes: showsProgress ? onBytes : undefined, imageOf: MODULE };
  const [pyodide, files] = await Promise.all([
    startPython(pythonFolder, options).catch((error) => reportFailure(error, { unloaded: true })),
    storage.load().catch(askToStartEmpty),
  ]);
  if (!pyodide) return undefined;
  storage.mount(pyodide.FS, HOME, files);
  return pyodide.pyimport(MODULE).AppHost(HOME, outbox(storage));
}

/** @param {Error} error @returns {Promise<Map<string, Uint8Array>>} */
function askToStartEmpty(error) {
  postMessage([
    { kind: "unreadable", blocked: error?.name === "SecurityError", cause: `${error}` },
  ]);
  return new Promise((resolve) => {
    goOnWithoutGames = () => resolve(new Map());
  });
}

/**
 * A tab that finds another's save gives way. But if it has shown moves that it could not save, it
 * plays on `apart` from what is stored, so that the player can still make a backup of them.
 * @param {FolderStorage} storage
 * @returns {(letter: string) => void}
 */
function outbox(storage) {
  /** @type {object[]} */
  const waiting = [];
  let sending = Promise.resolve();
  let isAhead = !storage.isRead;
  let retry = 0;
  const send = async () => {
    const letters = waiting.splice(0);
    const saved = await save(storage);
    const outcome = saved === "displaced" && isAhead ? "apart" : saved;
    postMessage([{ kind: "storage", outcome }, ...(outcome === "displaced" ? [] : letters)]);
    isAhead = outcome !== "saved" && outcome !== "displaced";
    clearTimeout(retry);
    if (outcome === "full" || outcome === "refused") retry = setTimeout(sendSoon, SAVE_AGAIN_MS);
  };
  // A promise's callback runs only once Python has returned, so never within a transaction.
  const sendSoon = () => {
    sending = sending.then(send);
  };
  return (letter) => {
    if (waiting.push(JSON.parse(letter)) === 1) sendSoon();
  };
}

/** The games need the room more than Python's image does. @param {FolderStorage} storage */
async function save(storage) {
  const outcome = await storage.save();
  return outcome === "full" && (await dropImage()) ? storage.save() : outcome;
}

/** @param {unknown} error @param {{unloaded?: boolean}} [facts] */
function reportFailure(error, facts) {
  const unfit = error instanceof WebAssembly.CompileError;
  postMessage([{ kind: "failed", unfit, ...facts, cause: `${error}`.trim().split("\n").at(-1) }]);
  console.error(error);
}
