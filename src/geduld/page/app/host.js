/** The page's end of the host worker. app/host.py lists the letters that pass between them. */

import { t } from "../texts.js";
import { newWorker, PYTHON_FOLDER, STORAGE_NAME } from "./places.js";
import { cancelSearch, search, stopSearches } from "./searches.js";

/** A file is handed over whole, and a phone closes a page that takes too much memory. */
const MOST_BYTES = 200e6;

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

/** @param {object} letter @param {Transferable[]} handedOver */
export function tellHost(letter, handedOver = []) {
  worker?.postMessage(letter, handedOver);
}

/**
 * @param {Blob} file
 * @param {string} language
 * @returns {Promise<any>} The host's refusal, or null.
 */
export async function upload(file, language) {
  if (file.size > MOST_BYTES) {
    const text = t("web.app.too_large", { megabytes: MOST_BYTES / 1e6 });
    return { code: "backup_too_large", text };
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const id = ++lastUpload;
  const name = file instanceof File ? file.name : "";
  tellHost({ kind: "upload", id, language, name, bytes }, [bytes.buffer]);
  return new Promise((resolve) => uploads.set(id, resolve));
}
