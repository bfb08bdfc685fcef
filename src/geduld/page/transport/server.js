/** The transport to a Geduld server: a WebSocket for messages and events, and HTTP for the rest. */

/** @import { Transport } from "./types.js" */

const SIGN_IN_FIRST = 4401;
/** A shared server reads less than this of a file. To send on could hide its answer. */
const SHARED_BYTES = 2 ** 20;

/** @type {string | undefined} */
let phoneLink;
let isShared = false;

/** @type {Transport} */
export const transport = {
  async session() {
    const session = await get("session");
    phoneLink = session.phone;
    isShared = session.shared;
    return session;
  },
  texts: (language) => get(`texts/${language}.json`),
  manual: (language) => get(`manual/${language}.json`),
  importFile: (file, tab, lang) =>
    post(
      "import",
      { lang, tab, name: nameOf(file) },
      isShared ? file.slice(0, SHARED_BYTES) : file,
    ),
  signIn: (credentials, lang) => post("login", { lang }, credentials),
  editAccount: (credentials, lang) => post("account", { lang }, credentials),
  signOut: (lang) => post("logout", { lang }, {}),

  open(language, receiver) {
    if (phoneLink) reloadIfLinkIsOld().catch(() => {});
    const url = new URL(`ws?lang=${language}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    socket.onmessage = ({ data }) => receiver.event(JSON.parse(data));
    socket.onclose = ({ code }) =>
      receiver.closed(code === SIGN_IN_FIRST ? "signed-out" : "offline");
    return {
      send: (message) => socket.send(JSON.stringify(message)),
      close() {
        socket.onmessage = socket.onclose = null;
        socket.close();
      },
    };
  },
};

/** Each start of `geduld --phone` has a new link, and a phone may have been shut out. */
async function reloadIfLinkIsOld() {
  const response = await fetch("session");
  if (!response.ok || (await response.json()).phone !== phoneLink) location.reload();
}

/** @param {Blob} file */
function nameOf(file) {
  return file instanceof File ? file.name : "";
}

/** @param {string} route */
async function get(route) {
  const response = await fetch(route);
  if (!response.ok) throw new Error(`${route} answered ${response.status}`);
  return response.json();
}

/**
 * @param {string} route
 * @param {Record<string, string>} query
 * @param {Blob | object} body A file is sent as it is, and anything else as JSON.
 */
async function post(route, query, body) {
  const isFile = body instanceof Blob;
  const response = await fetch(`${route}?${new URLSearchParams(query)}`, {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  });
  return response.ok ? null : response.json();
}
