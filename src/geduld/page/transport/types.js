/** What a transport must offer. Only the type checker reads this file. */

/** @import { Message, Refusal } from "../protocol.js" */

/**
 * @typedef {object} Transport Its promises reject if the host cannot be reached.
 * @property {() => Promise<Session>} session
 * @property {(language: string) => Promise<Record<string, string>>} texts
 * @property {(language: string) => Promise<ManualPage[]>} manual
 * @property {(language: string, receiver: Receiver) => Channel} open Starts a visit. The host
 *   sends `hello` first. The page calls this again whenever a channel has closed.
 * @property {(file: Blob, tab: string, language: string) => Promise<Refusal | null>} importFile
 *   Puts a record's game on the table of the tab that `hello` named, or merges a backup into the
 *   player's games, of which the tab hears as a notice. Null means success.
 * @property {(credentials: object, language: string) => Promise<Refusal | null>} [signIn]
 *   Only a shared host has accounts.
 * @property {(credentials: object, language: string) => Promise<Refusal | null>} [editAccount]
 * @property {(language: string) => Promise<Refusal | null>} [signOut]
 * @property {() => unknown} [openAbout] Only the app has a dialog about itself.
 * @property {() => Promise<string | null>} [whyNotReload] What a reload would cost just now, as a
 *   sentence. With a server it costs nothing.
 */

/**
 * @typedef {object} Channel The way to the host.
 * @property {(message: Message) => void} send The page sends nothing before `hello`.
 * @property {() => void} close The receiver hears nothing after this, not even `closed`.
 * @property {boolean} [cannotBreak] Silence then only means that the host is still starting.
 */

/**
 * @typedef {object} Receiver The way from the host.
 * @property {(event: Message) => void} event Takes each event in order, also `done` and `refused`.
 * @property {(reason: "offline" | "signed-out") => void} closed
 */

/**
 * @typedef {{shared: boolean, name: string | null, registration: boolean, guests: boolean,
 *   phone?: string, clear?: {safe_url: string | null}}} Session `phone` is the link that lets a
 *   phone in. With `clear`, others could read the connection, so it takes no password.
 */

/** @typedef {{title: string, game: string | null, html: string, typed_html: string}} ManualPage */

export {};
