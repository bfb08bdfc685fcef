/** The page's end of the host worker. app/host.py lists the letters that pass between them. */

import { newWorker, PYTHON_FOLDER, STORAGE_NAME } from "./places.js";
import { cancelSearch, search, stopSearches } from "./searches.js";

/** More than any file that the host accepts, so that it can still refuse a longer one by name. */
const MOST_BYTES = 2 ** 26;

/** @type {Worker | undefined} */
let worker;
/** @type {Map<number, (refusal: any) => void>} */
const uploads = new Map();
let lastUpload = 0;

/** @param {(letter: any) => void} hear Takes the letters that are not dealt with here. */
export function startHost(hear) {
  const total = Number(document.documentElement.dataset.pythonBytes);
  let downloaded = 0;
  worker = newWorker("host");
  // An error without a message means that the worker's own files did not load.
  worker.onerror = ({ message }) => hear({ kind: "failed", unloaded: !message, cause: message });
  worker.onmessage = ({ data: letters }) => {
    for (const letter of letters) {
      const { kind, id } = letter;
      if (kind === "search") search(id, letter.question, (news) => tellHost({ kind, id, ...news }));
      else if (kind === "cancel") cancelSearch(id);
      else if (kind === "answer") {
        uploads.get(id)?.(letter.refusal);
        uploads.delete(id);
      } else if (kind === "downloaded") {
        downloaded += letter.bytes;
        hear({ kind, share: downloaded / total });
      } else hear(letter);
    }
  };
  const showsProgress = !navigator.serviceWorker?.controller;
  tellHost({ start: { pythonFolder: PYTHON_FOLDER, storageName: STORAGE_NAME, showsProgress } });
}

export function stopHost() {
  worker?.terminate();
  stopSearches();
}

/** @param {object} letter */
export function tellHost(letter) {
  worker?.postMessage(letter);
}

/**
 * @param {"import" | "restore"} purpose
 * @param {Blob} file
 * @param {string} language
 * @returns {Promise<any>} The host's refusal, or null.
 */
export async function upload(purpose, file, language) {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  const id = ++lastUpload;
  tellHost({ kind: "upload", id, purpose, language, bytes });
  return new Promise((resolve) => uploads.set(id, resolve));
}
