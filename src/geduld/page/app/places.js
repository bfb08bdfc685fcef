/** Where the app's files and its stored data are. */

/** The folder that holds index.html. Its path keeps two copies of the app on one host apart. */
export const HOME = new URL(".", location.href);

/** The folder of this version's own files. */
export const RELEASE = new URL("../../", import.meta.url);

export const PYTHON_FOLDER = new URL(document.documentElement.dataset.python ?? "", HOME).href;

export const STORAGE_NAME = `geduld ${HOME.pathname}`;

/** @param {string} path A JSON file. */
export async function fileOfRelease(path) {
  const response = await fetch(new URL(path, RELEASE));
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.json();
}

/** @param {"host" | "search"} name */
export function newWorker(name) {
  return new Worker(new URL(`app/workers/${name}.js`, RELEASE), { type: "module", name });
}

/**
 * What `remember` was given, or null. Nothing that a player would miss is kept this way.
 * @param {string} key
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`${STORAGE_NAME} ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Whether the browser's settings forbid this page to store anything. */
export function isStorageBlocked() {
  try {
    return !localStorage;
  } catch {
    return true;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`${STORAGE_NAME} ${key}`, JSON.stringify(value));
  } catch {
    // Storage that is refused or full is reported when the host fails to save.
  }
}
