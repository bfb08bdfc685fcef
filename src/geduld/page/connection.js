/** The conversation with the host: requests out, events in, and a new channel when one breaks. */

/** @import { Events, Message, Refusal } from "./protocol.js" */
/** @import { Channel } from "./transport/types.js" */

import { absorb, model } from "./model.js";
import { browserLanguage, language, t, useCatalogue } from "./texts.js";
import { transport } from "./transport/transport.js";

/** @typedef {Events & {link: {status: "online" | "offline" | "signed-out"}}} Signals */

/** A move never waits for a search, so this much silence means that the channel is dead. */
const SILENCE_MS = 15_000;
const RETRY_MS = { first: 250, longest: 3000 };

/** @type {Map<string, ((event: any) => void)[]>} */
const listeners = new Map();
/** @type {Map<number, (refusal: Refusal | null) => void>} */
const waiting = new Map();
/** @type {Channel | undefined} */
let channel;
let online = false;
let lastId = 0;
let retryMs = RETRY_MS.first;
let inbox = Promise.resolve();

/**
 * Listen for an event. The model has taken it in before any listener is called.
 * @template {keyof Signals} Type
 * @param {Type} type
 * @param {(event: Signals[Type]) => void} listener
 */
export function on(type, listener) {
  listeners.set(type, [...(listeners.get(type) ?? []), listener]);
}

/**
 * Send a message. Its events have been handled by the time that the promise settles.
 * @param {Message} message
 * @returns {Promise<Refusal | null>} Null if the host did it.
 */
export function request(message) {
  if (!online) return Promise.resolve(offline());
  const id = ++lastId;
  channel?.send({ ...message, id });
  if ("revision" in message && !channel?.cannotBreak)
    setTimeout(() => waiting.has(id) && abandon(), SILENCE_MS);
  return new Promise((resolve) => waiting.set(id, resolve));
}

/** @param {Blob} file A record, a definition or a backup. */
export async function importFile(file) {
  return transport.importFile(file, model.hello.tab, language).catch(offline);
}

/** @param {object} credentials */
export async function signIn(credentials) {
  return (await transport.signIn?.(credentials, language).catch(offline)) ?? null;
}

/** @param {object} credentials */
export async function editAccount(credentials) {
  return (await transport.editAccount?.(credentials, language).catch(offline)) ?? null;
}

export async function signOut() {
  return (await transport.signOut?.(language).catch(offline)) ?? null;
}

/** The manual's pages, or null if the host cannot be reached. */
export function loadManual() {
  return transport.manual(language).catch(() => null);
}

/** @param {string} wanted A language. */
export async function loadTexts(wanted) {
  useCatalogue(wanted, await transport.texts(wanted));
}

export function connect() {
  channel = transport.open(browserLanguage, {
    event: (event) => inOrder(() => receive(event)),
    closed: (reason) => inOrder(() => closed(reason)),
  });
}

function abandon() {
  channel?.close();
  closed("offline");
}

/**
 * Events wait while a catalogue loads, so that none is drawn in the wrong language.
 * @param {() => unknown} job
 */
function inOrder(job) {
  inbox = inbox.then(job).then(() => {}, reportError);
}

/** @param {any} event */
async function receive(event) {
  if (event.type === "done" || event.type === "refused") {
    const id = event.id ?? lastId; // The host cannot name a message that was too large to read.
    waiting.get(id)?.(event.type === "done" ? null : event);
    waiting.delete(id);
    return;
  }
  const needsTexts = () => event.type === "settings" && event.language !== language;
  if (needsTexts()) await loadTexts(event.language).catch(() => {});
  if (event.type === "hello") {
    online = true;
    retryMs = RETRY_MS.first;
    emit("link", { status: "online" });
  }
  absorb(event);
  emit(event.type, event);
  if (needsTexts()) emit("notice", { code: "no_texts", text: t("web.unloaded.language") });
}

/** @param {"offline" | "signed-out"} status */
function closed(status) {
  online = false;
  for (const resolve of waiting.values()) resolve(unconfirmed());
  waiting.clear();
  emit("link", { status });
  if (status === "signed-out") return;
  setTimeout(connect, retryMs);
  retryMs = Math.min(retryMs * 2, RETRY_MS.longest);
}

/** @param {string} type @param {unknown} event */
function emit(type, event) {
  for (const listener of listeners.get(type) ?? []) listener(event);
}

/** @returns {Refusal} The message was sent, so the host may yet act on it. */
function unconfirmed() {
  return { code: "unconfirmed", text: t("web.link.unconfirmed") };
}

/** @returns {Refusal} */
function offline() {
  return { code: "offline", text: t("web.link.not_sent") };
}
