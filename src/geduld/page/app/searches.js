/** Runs the host's questions in the search worker, one at a time, and stops those that are cancelled. */

import { newWorker, PYTHON_FOLDER } from "./places.js";

/**
 * @typedef {object} Search
 * @property {number} id
 * @property {string} question
 * @property {(news: {progress?: number, result?: string, failed?: string}) => void} report
 * @property {string} [signal] A blob's address, which is revoked to stop the search.
 * @property {boolean} [cancelled]
 */

/** A worker that takes longer than this to heed a signal is replaced. */
const PATIENCE_MS = 3000;
/** WebAssembly never gives memory back, so a worker that has grown beyond this is replaced. */
const MOST_HEAP_BYTES = 80e6;

/** @type {Search[]} The first is running. */
const queue = [];
/** @type {Worker | undefined} */
let worker;
let signalsWork = true;
let isWarm = false;
let impatience = 0;

/** @param {number} id @param {string} question @param {Search["report"]} report */
export function search(id, question, report) {
  if (queue.push({ id, question, report }) === 1) begin();
}

/** @param {number} id */
export function cancelSearch(id) {
  const place = queue.findIndex((search) => search.id === id);
  if (place > 0) queue.splice(place, 1);
  if (place !== 0) return;
  queue[0].cancelled = true;
  URL.revokeObjectURL(queue[0].signal ?? "");
  if (isWarm) losePatienceSoon();
}

export function stopSearches() {
  queue.length = 0;
  dropWorker();
}

function begin() {
  const [search] = queue;
  if (!worker) {
    worker = newWorker("search");
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = ({ message }) => hear({ failed: message ?? "The worker did not load." });
  }
  search.signal = signalsWork ? URL.createObjectURL(new Blob(["go on"])) : undefined;
  worker.postMessage({
    pythonFolder: PYTHON_FOLDER,
    question: search.question,
    signal: search.signal,
  });
}

/** @param {any} news */
function hear({ progress, result, failed, stopped, heapBytes }) {
  const [search] = queue;
  if (progress !== undefined) {
    if (!isWarm && search.cancelled) losePatienceSoon();
    isWarm = true;
    return search.report({ progress });
  }
  if (stopped && !search.cancelled) {
    signalsWork = false; // This browser cannot read the address at all, so search once more.
    return begin();
  }
  search.report({ result, failed });
  if (failed) console.error(failed);
  if (failed || heapBytes > MOST_HEAP_BYTES) dropWorker();
  next();
}

function losePatienceSoon() {
  impatience = setTimeout(
    () => {
      dropWorker();
      next();
    },
    signalsWork ? PATIENCE_MS : 0,
  );
}

function next() {
  clearTimeout(impatience);
  URL.revokeObjectURL(queue.shift()?.signal ?? "");
  if (queue.length) begin();
}

function dropWorker() {
  if (worker) worker.onmessage = null;
  worker?.terminate();
  worker = undefined;
  isWarm = false;
}
