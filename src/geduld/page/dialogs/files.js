/** The controls with which a dialog hands a file over, or takes one in. */

/** @import { Attributes, Child } from "../dom.js" */

import { importFile } from "../connection.js";
import { el, fill, icon } from "../dom.js";
import { say } from "../messages.js";
import { t } from "../texts.js";

/**
 * A link that saves a file. It works for as long as the dialog is open.
 * @param {HTMLDialogElement} dialog
 * @param {string} filename
 * @param {BlobPart} content
 * @param {Attributes} attributes
 * @param {Child[]} label
 */
export function saveLink(dialog, filename, content, attributes, ...label) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  dialog.addEventListener("close", () => URL.revokeObjectURL(href));
  // Over plain HTTP, as on a phone at the private table, Chrome blocks all but a few extensions.
  const download = isSecureContext ? filename : `${filename}.txt`;
  return el("a", { ...attributes, href, download }, ...label);
}

/**
 * Hand a record or a backup to the host. If that works, the dialogs make way for the table.
 * @param {Blob} file
 */
export async function takeIn(file) {
  const refusal = await importFile(file);
  if (refusal) say(refusal.text, { tone: "refusal" });
  else for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * A button that lets the player choose a record or a backup, and a line for while that is checked.
 * It ignores clicks until then.
 * @param {string} label
 * @param {string} classes
 */
export function filePicker(label, classes) {
  const picker = el("input", { type: "file", class: "unseen" });
  const status = el("p", { class: "note file-status", role: "status" });
  picker.addEventListener("click", (event) => status.hasChildNodes() && event.preventDefault());
  picker.addEventListener("change", async () => {
    fill(status, t("web.records.checking"));
    try {
      if (picker.files?.length) await takeIn(picker.files[0]);
    } finally {
      fill(status);
      picker.value = "";
    }
  });
  return [el("label", { class: classes }, picker, icon("import"), label), status];
}
