/** Getting games in and out: records, and the link to a deal. */

/** @import { Events, Subject } from "../protocol.js" */

import { on } from "../connection.js";
import { button, el, fill, form, icon } from "../dom.js";
import { rulesInWords } from "../house-rules.js";
import { say } from "../messages.js";
import { gameOnScreen, model } from "../model.js";
import { t } from "../texts.js";
import { followLanguage, openDialog } from "./dialog.js";
import { filePicker, saveLink, takeIn } from "./files.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function mountRecords() {
  on("record", openRecord);
}

/** The link to the deal of the game on the screen. */
export function openLink() {
  const game = gameOnScreen();
  if (game) openLinkTo(game);
}

/** @param {Pick<Subject, "name" | "level" | "rules" | "deal">} game */
export function openLinkTo(game) {
  const url = new URL(location.pathname, location.href);
  url.searchParams.set("game", game.name);
  url.searchParams.set("deal", game.deal ?? "");
  if (game.level) url.searchParams.set("level", `${game.level}`);
  if (game.rules) url.searchParams.set("rules", game.rules);
  const field = el("input", {
    readonly: true,
    value: url.href,
    "aria-label": t("web.command.link"),
  });
  const dialog = openDialog(
    "link",
    t("web.command.link"),
    el("p", {}, t("web.records.link_note")),
    game.rules &&
      el("p", {}, t("web.house.in_link", { rules: rulesInWords(game.name, game.rules) })),
    LOOPBACK.test(url.hostname) && el("p", {}, t("web.records.link_local")),
    el("div", { class: "entry" }, field, copyButton(field)),
  );
  followLanguage(dialog, () => openLinkTo(game));
}

export function openImport() {
  const text = el("textarea", { id: "record-text", rows: 6, required: true, spellcheck: "false" });
  const dialog = openDialog(
    "import",
    t("web.records.import"),
    el("p", {}, t("web.records.import_note")),
    !model.hello.shared && el("p", {}, t("web.records.import_backup")),
    ...filePicker(t("web.records.choose_file"), "button primary"),
    form(
      () => takeIn(new Blob([text.value])),
      { class: "apart" },
      el("label", { for: "record-text" }, t("web.records.paste")),
      text,
      el("div", { class: "buttons" }, el("button", { class: "button" }, t("web.records.load"))),
    ),
  );
  followLanguage(dialog, openImport);
}

/** @param {Events["record"]} record */
function openRecord(record) {
  const { filename, text } = record;
  const field = el(
    "textarea",
    { readonly: true, rows: 9, wrap: "off", "aria-label": filename },
    text,
  );
  const buttons = el("div", { class: "buttons" }, copyButton(field));
  const dialog = openDialog("record", t("web.records.export"), field, buttons);
  const label = [icon("export"), t("web.records.save")];
  buttons.append(saveLink(dialog, filename, text, { class: "button primary" }, ...label));
  followLanguage(dialog, () => openRecord(record));
}

/**
 * Without a clipboard, as over plain HTTP, the text is left selected.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
function copyButton(field) {
  const copy = button(t("web.records.copy"), async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      fill(copy, t("web.records.copied"));
    } catch {
      say(t("web.records.copy_by_hand"), { tone: "refusal" });
    }
  });
  return copy;
}
