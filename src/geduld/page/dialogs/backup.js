/** Saving all games and settings as one file, and restoring them from one. */

/** @import { Events, Message } from "../protocol.js" */

import { on, request } from "../connection.js";
import { button, el, fill } from "../dom.js";
import { say } from "../messages.js";
import { t } from "../texts.js";
import { followLanguage, openDialog } from "./dialog.js";
import { filePicker, saveLink } from "./files.js";

/** @type {Events["backup"] & Events["damaged_file"]} The piece that the host has sent last. */
let piece;
/** @type {string[]} */
let damagedFiles = [];
let isFetching = false;

export function mountBackup() {
  for (const type of /** @type {const} */ (["backup", "damaged_file"]))
    on(type, (event) => {
      piece = { ...piece, ...event };
    });
  on("damaged_files", ({ names }) => {
    damagedFiles = names;
  });
}

export function openBackup() {
  const saving = el("p", { id: "backup-status", class: "note", role: "status" });
  const save = async () => {
    fill(saving, t("web.backup.saving"));
    const file = await fetchFile(dialog, { type: "backup" }, () => piece.text);
    fill(saving);
    if (!file) return;
    const link = saveLink(dialog, piece.filename, file, {});
    link.append(link.download);
    fill(saving, t("web.backup.made"), " ", link);
    link.click();
    if (piece.complaint) say(piece.complaint, { tone: "refusal" });
  };
  const damaged = el("div", { class: "apart", hidden: true });
  const dialog = openDialog(
    "backup",
    t("web.command.backup"),
    el("p", {}, t("web.backup.save_note")),
    button(t("web.backup.save"), () => isFetching || save(), {
      icon: "export",
      class: "button primary",
    }),
    saving,
    el(
      "div",
      { class: "apart" },
      el("p", {}, t("web.backup.restore_note")),
      ...filePicker(t("web.backup.restore"), "button"),
    ),
    damaged,
  );
  followLanguage(dialog, openBackup);
  offerDamagedFiles(dialog, damaged);
}

/** @param {HTMLDialogElement} dialog @param {HTMLElement} place */
async function offerDamagedFiles(dialog, place) {
  if ((await request({ type: "damaged_files" })) || damagedFiles.length === 0) return;
  /** @param {string} name */
  const save = async (name) => {
    const bytes = () => Uint8Array.from(atob(piece.base64), (byte) => byte.charCodeAt(0));
    const file = await fetchFile(dialog, { type: "damaged_file", name }, bytes);
    if (file) saveLink(dialog, name, file, {}).click();
  };
  const buttons = damagedFiles.map((name) =>
    button(name, () => isFetching || save(name), { icon: "export", class: "button" }),
  );
  fill(place, el("p", {}, t("web.backup.damaged_note")), ...buttons).hidden = false;
}

/**
 * Ask the host for one piece of a file after the other, for as long as the dialog is open.
 * @param {HTMLDialogElement} dialog
 * @param {Message} message
 * @param {() => BlobPart} content That of the last piece.
 */
async function fetchFile(dialog, message, content) {
  /** @type {Blob[]} */
  const pieces = [];
  isFetching = true;
  try {
    while (dialog.open) {
      const refusal = await request({ ...message, piece: pieces.length });
      if (refusal) return say(refusal.text, { tone: "refusal" });
      pieces.push(new Blob([content()]));
      if (!piece.more) return new Blob(pieces);
    }
  } finally {
    isFetching = false;
  }
}
