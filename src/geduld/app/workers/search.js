/** The worker that searches. It is given one question at a time. */

import { startPython } from "./python.js";

const LOOK_EVERY_MS = 40;

/** @type {Promise<any> | undefined} */
let python;

self.onmessage = async ({ data: { pythonFolder, question, signal } }) => {
  try {
    python ??= startPython(pythonFolder);
    const pyodide = await python;
    const watch = watchFor(signal);
    const onProgress = (/** @type {number} */ progress) => postMessage({ progress });
    const result = pyodide
      .pyimport("geduld.app.searching")
      .answer(question, watch.look, onProgress);
    postMessage({ result, stopped: watch.stopped(), heapBytes: pyodide._module.HEAPU8.length });
  } catch (error) {
    postMessage({ failed: `${error}` });
  }
};

/**
 * A busy worker hears no messages, and memory can be shared only on hosts that send special headers.
 * But it can try to read a blob's address, and the page revokes that address to say "stop".
 * @param {string | undefined} signal
 */
function watchFor(signal) {
  let [stopped, lastLook] = [false, performance.now()];
  return {
    stopped: () => stopped,
    look() {
      if (signal && !stopped && performance.now() - lastLook > LOOK_EVERY_MS) {
        stopped = !canRead(signal);
        lastLook = performance.now();
      }
      return stopped;
    },
  };
}

/** @param {string} address */
function canRead(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}
