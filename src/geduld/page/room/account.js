/** The account's dialog: making an account as a guest, changing a password, and signing out. */

import { editAccount, signOut } from "../connection.js";
import { confirmed, followLanguage, openDialog } from "../dialogs/dialog.js";
import { button, el } from "../dom.js";
import { say } from "../messages.js";
import { model } from "../model.js";
import { t } from "../texts.js";
import { credentialsForm } from "./credentials.js";
import { isReloading, reloadFor } from "./over-reload.js";

/** No field gets the focus, because a phone's keyboard would cover half of the dialog. */
export function openAccount() {
  const { guest, name } = model.hello;
  const close = () => dialog.close();
  const dialog = openDialog(
    "account",
    t("web.account.title"),
    el("p", {}, t(guest ? "web.account.guest" : "web.account.signed_in", { name: name ?? "" })),
    el(
      "div",
      { class: "buttons" },
      button(t("web.account.sign_out"), askToSignOut, { icon: "leave", id: "sign-out" }),
    ),
    (!guest || model.session.registration) && editor(close),
  );
  followLanguage(dialog, openAccount);
  return dialog;
}

/** Open the dialog for someone who is about to type a name or a password. */
export function openAccountForm() {
  openAccount().querySelector("input")?.focus();
}

/** @param {() => void} close */
function editor(close) {
  const { guest } = model.hello;
  const action = t(guest ? "web.sign_in.register" : "web.account.change_password");
  const fields = credentialsForm(
    [guest ? "new_name" : "old_password", "new_password"],
    action,
    async (credentials) => {
      const refusal = await editAccount(credentials);
      if (isReloading()) return null; // A new account's page loads anew, under its new name.
      if (refusal) return refusal;
      close();
      if (!guest) say(t("web.account.password_changed"));
      return null;
    },
  );
  const about = t(guest ? "web.account.make_account" : "web.account.password");
  return el("section", { class: "apart" }, el("h3", {}, action), el("p", {}, about), fields);
}

/** A guest cannot sign in again, and so is asked first. */
async function askToSignOut() {
  const question = () =>
    confirmed(t("web.account.lose_games"), t("web.account.sign_out_anyway"), {
      name: "sign-out",
      title: t("web.account.sign_out"),
      other: model.session.registration ? [t("web.sign_in.register"), openAccountForm] : undefined,
    });
  if (model.hello.guest && !(await question())) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  await leave();
}

async function leave() {
  if (!(await signOut())) reloadFor({ code: "signed_out", text: t("web.account.signed_out") });
  if (isReloading()) return;
  const retry = /** @type {[string, () => unknown]} */ ([t("web.account.try_again"), leave]);
  say(t("web.account.still_signed_in"), { tone: "refusal", offers: [retry] });
}
