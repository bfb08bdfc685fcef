/** Getting games in and out: records, and the link to a deal. */

/** @import { Events, Subject } from "../protocol.js" */

import { on } from "../connection.js";
import { el, form, icon } from "../dom.js";
import { rulesInWords } from "../house-rules.js";
import { gameOnScreen, model } from "../model.js";
import { t } from "../texts.js";
import { followLanguage, openDialog } from "./dialog.js";
import { filePicker, saveLink, takeIn } from "./files.js";
import { copyButton, isOwnTable, linkTo } from "./sending.js";

export function mountRecords() {
  on("record", openRecord);
}

/** The link to the deal of the game on the screen. */
export function openLink() {
  const game = gameOnScreen();
  if (game) openLinkTo(game);
}

/**
 * A day's link names the day, so that the friend plays it as their deal of the day.
 * @param {Pick<Subject, "name" | "level" | "rules" | "deal" | "daily">} game
 */
export function openLinkTo(game) {
  const { name, deal, level, rules, daily } = game;
  const fields = Object.entries({
    game: name,
    ...(daily ? { day: daily } : { deal, level, rules }),
  });
  const query = new URLSearchParams(
    fields.flatMap(([key, value]) => (value ? [[key, `${value}`]] : [])),
  );
  const field = el("input", {
    readonly: true,
    value: linkTo(`?${query}`),
    "aria-label": t("web.command.link"),
  });
  const dialog = openDialog(
    "link",
    t("web.command.link"),
    el("p", {}, t(daily ? "web.records.day_note" : "web.records.link_note")),
    daily && deal && el("p", {}, t("web.deal_number", { deal })),
    game.rules &&
      el("p", {}, t("web.house.in_link", { rules: rulesInWords(game.name, game.rules) })),
    isOwnTable() && el("p", {}, t("web.share.paste_it")),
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
