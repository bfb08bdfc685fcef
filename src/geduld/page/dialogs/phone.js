/** The QR code that lets a phone in the same network play at this table, and the way to end that. */

import { button, el } from "../dom.js";
import { say } from "../messages.js";
import { model } from "../model.js";
import { t } from "../texts.js";
import { transport } from "../transport/transport.js";
import { confirmed, followLanguage, openDialog } from "./dialog.js";

/** A browser would show the picture that it has, unless the address differs. */
let codesShown = 0;

export async function openPhone() {
  await refresh();
  draw();
}

/** @param {boolean} [isAfterShuttingOut] */
function draw(isAfterShuttingOut) {
  const dialog = openDialog(
    "phone",
    t("web.command.phone"),
    el("p", {}, t("web.phone.how")),
    el("img", { class: "qr-code", src: `phone.svg?${codesShown++}`, alt: t("web.phone.code") }),
    el("p", { class: "note address" }, model.session.phone),
    el("p", { class: "note" }, t("web.phone.secret")),
    el(
      "div",
      { class: "buttons" },
      button(t("web.phone.shut_out"), shutOut, { id: "shut-out", "aria-describedby": "shut" }),
    ),
    el("p", { id: "shut", hidden: !isAfterShuttingOut }, isAfterShuttingOut && t("web.phone.shut")),
  );
  dialog.querySelector("#shut:not([hidden])")?.scrollIntoView({ block: "nearest" });
  followLanguage(dialog, draw);
}

async function shutOut() {
  if (!(await confirmed(t("web.phone.question"), t("web.phone.shut_out")))) return;
  const refusal = await fetch(`forget-phones?lang=${model.language}`, { method: "POST" })
    .then((response) => (response.ok ? null : response.json()))
    .catch(() => ({ text: t("web.link.not_sent") }));
  if (refusal) return say(refusal.text, { tone: "refusal" });
  await refresh();
  draw(true);
}

/** The link changes when the phones are shut out, which a terminal can do as well. */
async function refresh() {
  model.session = await transport.session().catch(() => model.session);
}
