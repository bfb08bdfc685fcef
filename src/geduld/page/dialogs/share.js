/** What a finished game gives to send: its result, and a challenge to the same deal. */

/** @import { Events } from "../protocol.js" */

import { ask } from "../actions.js";
import { on, request } from "../connection.js";
import { el, fill, set } from "../dom.js";
import { t } from "../texts.js";
import { followLanguage, openDialog } from "./dialog.js";
import { isOwnTable, linkTo, sendButtons } from "./sending.js";

const LONGEST_NAME = 24;

const result = el("p", { class: "to-send", id: "share-text" });
const legend = el("p", { class: "note", role: "status" });
const invitation = el("p", { class: "to-send", id: "challenge-text" });
/** @type {HTMLDialogElement | undefined} */
let dialog;
/** @type {Promise<unknown>} The latest request for the challenge's link. */
let making = Promise.resolve();
let awaited = 0;

export function mountShare() {
  on("result", (event) => {
    if (!event.complete) open(event);
    const link = event.link && !isOwnTable() ? [linkTo(event.link)] : [];
    fill(result, [...event.lines, ...link].join("\n"));
    set(result, { "aria-busy": !event.complete });
    fill(legend, event.complete ? event.legend : t("web.share.judging"));
  });
  on("challenge", ({ game_id, text, link }) => {
    fill(invitation, `${text}\n`, el("span", {}, linkTo(link)));
    if (!awaited) share(game_id); // It answers a typed command.
  });
}

/** @param {number} [gameId] The game on the table, or the last one, if left out. */
export function share(gameId) {
  void ask({ type: "share", game_id: gameId });
}

/** The rest of the result is filled in later, while a name may be being typed. */
function open(/** @type {Events["result"]} */ { game_id, name, obstacle }) {
  const labels = { id: "share-result", send: t("web.share.send"), copy: t("web.share.copy") };
  dialog = openDialog(
    "share",
    t("web.command.share"),
    result,
    el("div", { class: "buttons" }, ...sendButtons(result, labels)),
    legend,
    el(
      "section",
      { class: "apart" },
      el("h3", {}, t("web.share.challenge")),
      ...(obstacle ? [el("p", {}, obstacle)] : challenge(game_id, name)),
    ),
  );
  followLanguage(dialog, () => share(game_id));
}

/** @param {number} gameId @param {string} name */
function challenge(gameId, name) {
  const field = el("input", {
    id: "challenge-name",
    value: name,
    maxlength: LONGEST_NAME,
    autocomplete: "nickname",
  });
  const ready = () => making;
  const labels = { id: "share-challenge", send: t("web.share.send_link"), ready };
  const buttons = sendButtons(invitation, { ...labels, copy: t("web.share.copy_link") });
  const make = async (/** @type {string | undefined} */ name) => {
    awaited++;
    const refusal = await request({ type: "challenge", game_id: gameId, name });
    awaited--;
    if (refusal) fill(invitation, refusal.text);
    for (const each of buttons) set(each, { hidden: !!refusal });
  };
  fill(invitation);
  making = make(undefined);
  field.addEventListener("input", () => {
    making = make(field.value);
  });
  return [
    el("p", {}, t("web.share.note")),
    el("div", { class: "entry" }, el("label", { for: field.id }, t("web.share.name")), field),
    el("div", { class: "buttons" }, ...buttons),
    isOwnTable() && el("p", { class: "note" }, t("web.share.paste_it")),
    invitation,
  ];
}
