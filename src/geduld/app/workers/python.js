/** Starts Python in a worker, with Geduld on its path. */

import { dropImage, keepImage, loadImage } from "./image.js";

const BUNDLE = new URL("../../geduld.bin", import.meta.url);

/**
 * @param {string} folder The address of Pyodide's files.
 * @param {object} [options]
 * @param {(bytes: number) => void} [options.onBytes] Hears of each piece of the large downloads.
 * @param {string} [options.imageOf] A module to import and to keep an image with, if there is none.
 * @returns {Promise<any>} Pyodide.
 */
export async function startPython(folder, { onBytes, imageOf } = {}) {
  const failure = watchLoading(onBytes);
  const [{ pyodide, isRestored }, bundle] = await Promise.race([
    Promise.all([loadRuntime(folder, imageOf !== undefined), loadBundle()]),
    failure,
  ]);
  unpack(bundle, pyodide.FS, "/app");
  if (isRestored) {
    pyodide.runPython("import random; random.seed()");
    return pyodide;
  }
  // The usual threshold spends a tenth of the start on looking for garbage among new classes.
  pyodide.runPython("import gc, sys; gc.set_threshold(50_000); sys.path.insert(0, '/app')");
  if (imageOf) {
    pyodide.runPython(`import ${imageOf}`);
    keepImage(pyodide);
  }
  return pyodide;
}

/** @param {string} folder @param {boolean} makesImage */
async function loadRuntime(folder, makesImage) {
  const [{ loadPyodide }, image] = await Promise.all([import(`${folder}pyodide.js`), loadImage()]);
  /** @param {object} options @param {(memory: ArrayBuffer) => Promise<void>} [fill] */
  const load = (options, fill) =>
    loadPyodide({
      ...options,
      indexURL: folder,
      createPyodideModule: async (/** @type {object} */ settings) => {
        const module = await (await import(`${folder}pyodide.asm.js`)).default(settings);
        await fill?.(module.HEAP8.buffer);
        return module;
      },
    });
  const restored =
    image && (await load({ _loadSnapshot: image.notes }, image.fill).catch(() => undefined));
  if (image && !restored) await dropImage();
  const pyodide = restored || (await load({ _makeSnapshot: makesImage }));
  return { pyodide, isRestored: Boolean(restored) };
}

async function loadBundle() {
  const stream = (await fetch(BUNDLE)).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {Uint8Array} bundle A line of JSON with each file's path and size, and then the files.
 * @param {any} FS Emscripten's file system.
 * @param {string} root
 */
function unpack(bundle, FS, root) {
  let start = bundle.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, start)))) {
    FS.mkdirTree(`${root}/${path.slice(0, path.lastIndexOf("/"))}`);
    FS.writeFile(`${root}/${path}`, bundle.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}

/**
 * Pyodide reports no progress, needs its host to know the type of `.wasm` files, and waits for ever
 * if they fail to load. So this worker's own `fetch` and `instantiateStreaming` see to all three.
 * @param {((bytes: number) => void) | undefined} onBytes
 * @returns {Promise<never>} Rejects with the first failure.
 */
function watchLoading(onBytes) {
  const [fetchPlainly, instantiate] = [fetch, WebAssembly.instantiateStreaming];
  return new Promise((_, reject) => {
    /** @param {unknown} error @returns {never} */
    const fail = (error) => {
      reject(error);
      throw error;
    };
    globalThis.fetch = async (...request) => {
      const response = await fetchPlainly(...request).catch(fail);
      if (!response.ok) fail(new Error(`${response.url}: ${response.status}`));
      if (onBytes) count(response.clone(), onBytes).catch(reject);
      return response;
    };
    WebAssembly.instantiateStreaming = async (source, imports) => {
      const [response, type] = [await source, "application/wasm"];
      const typed =
        response.headers.get("Content-Type") === type
          ? response
          : new Response(response.body, { headers: { "Content-Type": type } });
      return instantiate(typed, imports).catch(fail);
    };
  });
}

/** @param {Response} response @param {(bytes: number) => void} onBytes */
async function count(response, onBytes) {
  const reader = response.body?.getReader();
  for (let piece = await reader?.read(); piece?.value; piece = await reader?.read())
    onBytes(piece.value.length);
}
