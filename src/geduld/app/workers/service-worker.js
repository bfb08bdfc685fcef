/**
 * Serves the app from one complete release that it has stored. A newer release is stored beside it,
 * and takes over only when no page is open or the playing page asks for that. The older one's files
 * stay until a page of the newer one plays, because an open page may still need them.
 *
 * The build puts the definition of `RELEASE` in front of this file.
 */

/** @type {{name: string, page: string, hashes: Record<string, string>}} */
// @ts-expect-error The build defines it.
const release = RELEASE;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const cacheName = `${scope} ${release.name}`;
const NAMED_BY_CONTENT = /^(geduld|python)-[0-9a-f]{12}\//;

worker.addEventListener("install", (event) => event.waitUntil(storeRelease()));

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
  const { data, ports } = event;
  if (data === "take over") worker.skipWaiting();
  else event.waitUntil(attend(data).then((isWhole) => ports[0].postMessage(isWhole)));
});

worker.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length).split(/[?#]/)[0];
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  if (["", "index.html"].includes(path)) event.respondWith(new Response(release.page, { headers }));
  else if (Object.hasOwn(release.hashes, path)) event.respondWith(stored(path));
  else if (NAMED_BY_CONTENT.test(path))
    event.respondWith(caches.match(url).then((kept) => kept ?? fetch(event.request)));
});

/**
 * @param {{task: "check" | "repair", folder: string}} request `folder` has the asking page's files.
 * @returns {Promise<boolean>} Whether every file is stored.
 */
async function attend({ task, folder }) {
  if (task === "repair") {
    await storeRelease().catch(giveWay);
    if (Object.keys(release.hashes).some((path) => (scope + path).startsWith(folder)))
      await dropOtherReleases().catch(() => {});
  }
  return missing().then(
    (paths) => paths.length === 0,
    () => false,
  );
}

async function missing() {
  const kept = new Set((await (await caches.open(cacheName)).keys()).map(({ url }) => url));
  return Object.keys(release.hashes).filter((path) => !kept.has(scope + path));
}

/** If one file cannot be had or differs from its hash, this fails, and with it an installation. */
async function storeRelease() {
  const cache = await caches.open(cacheName);
  const store = async (/** @type {string} */ path) => {
    const kept = NAMED_BY_CONTENT.test(path) && (await caches.match(scope + path));
    await cache.put(scope + path, kept || (await download(path)));
  };
  await Promise.all((await missing()).map(store));
}

async function dropOtherReleases() {
  const names = await caches.keys();
  if (worker.registration.installing || worker.registration.waiting) return;
  for (const name of names)
    if (name.startsWith(`${scope} `) && name !== cacheName) await caches.delete(name);
}

/** A release that has lost files cannot get them back once the host has a newer one. */
function giveWay() {
  worker.registration.waiting?.postMessage("take over");
}

/** A file that has gone from the cache is fetched and stored again. @param {string} path */
async function stored(path) {
  const kept = await caches.match(scope + path, { cacheName }).catch(() => undefined);
  if (kept) return kept;
  const response = await download(path).catch((error) => {
    giveWay();
    throw error;
  });
  const keep = (/** @type {Cache} */ cache) => cache.put(scope + path, response.clone());
  await caches
    .open(cacheName)
    .then(keep)
    .catch(() => {});
  return response;
}

/** @param {string} path */
function download(path) {
  const integrity = release.hashes[path];
  const get = (/** @type {RequestCache} */ cache) => fetch(scope + path, { integrity, cache });
  return get("force-cache").catch(() => get("reload"));
}
