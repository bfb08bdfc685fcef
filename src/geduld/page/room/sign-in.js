/** The first screen of a shared server: sign in, make an account, or come in as a guest. */

import { connect, signIn } from "../connection.js";
import { looseCard } from "../deck/face.js";
import { button, el, fill, part, set } from "../dom.js";
import { model } from "../model.js";
import { t } from "../texts.js";
import { credentialsForm } from "./credentials.js";
import { reloadFor } from "./over-reload.js";

/** @param {string} [reason] Why the last sign-in has ended. */
export function showSignIn(reason, register = false) {
  const { clear, guests } = model.session;
  const plaque = el(
    "div",
    { class: "plaque" },
    el(
      "div",
      { class: "fan", "aria-hidden": true },
      ...["JC", "QH", "KS"].map((code) => looseCard(code)),
    ),
    el("h1", {}, "Geduld"),
    reason
      ? el("p", { class: "reason", role: "alert" }, reason)
      : el("p", {}, t("web.sign_in.motto")),
    ...(clear ? withoutPassword(clear.safe_url) : withPassword(register)),
    guests && el("p", { class: "note" }, t("web.sign_in.guest_note")),
  );
  const name = plaque.querySelector("input");
  if (name) name.value = part("sign-in").querySelector("input")?.value ?? "";
  set(document.body, { "data-view": "sign-in" });
  part("sign-in").inert = false;
  fill(part("sign-in"), plaque);
  (name ?? plaque.querySelector("button"))?.focus();
}

/** @param {boolean} register */
function withPassword(register) {
  const { registration, guests } = model.session;
  const other = t(register ? "web.sign_in.have_account" : "web.sign_in.new_account");
  return [
    credentialsForm(
      register ? ["new_name", "new_password"] : ["name", "password"],
      t(register ? "web.sign_in.register" : "web.sign_in.enter"),
      (credentials) => enter({ ...credentials, register }),
    ),
    el(
      "div",
      { class: "buttons" },
      registration && button(other, () => showSignIn(undefined, !register)),
      guests && button(t("web.sign_in.guest"), enterAsGuest),
    ),
  ];
}

/** @param {string | null} safeUrl Where the same server is reached with TLS. */
function withoutPassword(safeUrl) {
  const asGuest = { class: safeUrl ? "button" : "button primary", "aria-describedby": "in-clear" };
  return [
    el("p", { class: "reason", id: "in-clear" }, t("web.sign_in.clear")),
    el("p", { class: "complaint", role: "alert" }),
    el(
      "div",
      { class: "buttons" },
      safeUrl && el("a", { class: "button primary", href: safeUrl }, t("web.sign_in.safely")),
      model.session.guests && button(t("web.sign_in.guest"), enterAsGuest, asGuest),
    ),
  ];
}

async function enterAsGuest() {
  const refusal = await enter({ guest: true });
  for (const place of part("sign-in").querySelectorAll(".complaint")) fill(place, refusal?.text);
}

/** @param {object} credentials */
async function enter(credentials) {
  if (part("sign-in").inert) return null;
  const refusal = await signIn(credentials);
  if (refusal?.code === "signed_in_already") reloadFor(refusal);
  if (refusal || part("sign-in").inert) return refusal;
  part("sign-in").inert = true; // A second press must not open a second channel.
  connect();
  return null;
}
