/** The controls with which a dialog hands a file over, or takes one in. */

/** @import { Attributes, Child } from "../dom.js" */

import { el, icon } from "../dom.js";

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
 * A button that lets the player choose a file. It ignores clicks until `take` has finished.
 * @param {string} label
 * @param {string} classes
 * @param {(file: File) => Promise<unknown>} take
 */
export function filePicker(label, classes, take) {
  const picker = el("input", { type: "file", class: "unseen" });
  let isBusy = false;
  picker.addEventListener("click", (event) => isBusy && event.preventDefault());
  picker.addEventListener("change", async () => {
    isBusy = true;
    try {
      if (picker.files?.length) await take(picker.files[0]);
    } finally {
      isBusy = false;
      picker.value = "";
    }
  });
  return el("label", { class: classes }, picker, icon("import"), label);
}
